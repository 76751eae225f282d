"""`pato arena`: measures bots against each other."""

import json
import sys
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated, BinaryIO

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from ..arena.loading.errors import LoadError
from ..arena.plan import Plan, Result
from ..arena.results.standings import Standings
from ..arena.workers.pool import results_of, usable_cores
from ..arena.workers.worker import WorkerDied
from ..rules.catalog import VARIANTS, game_for
from ..rules.errors import ImpossibleSetup
from .arena_report import print_report
from .output import fail

FORFEITS_SHOWN = 3
"""For each bot. The first is shown in full, with its state."""


def arena(
    bots: Annotated[list[str], typer.Argument(metavar="BOT", hidden=True)],
    variant: Annotated[str, typer.Option(metavar="NAME", help=f"One of {', '.join(VARIANTS)}.")] = Plan.variant,
    players: Annotated[
        int, typer.Option(metavar="N", help="4 or 2. A bot takes both seats of its team.")
    ] = Plan.players,
    matches: Annotated[int, typer.Option(min=1, metavar="N", help="How many between each two bots.")] = Plan.matches,
    seed: Annotated[int, typer.Option(metavar="N", help="Fixes the deals and the bots' chance.")] = Plan.seed,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")] = False,
    records: Annotated[
        Path | None,
        typer.Option(dir_okay=False, metavar="FILE", help="Write every hand to this file, for pato replay."),
    ] = None,
    cores: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="How many processes play. By default, one for each core.")
    ] = None,
    turn_seconds: Annotated[
        float, typer.Option(min=0.1, metavar="N", help="A bot that thinks longer forfeits the match.")
    ] = Plan.turn_seconds,
) -> None:
    """Play bots against each other and report the win rates.

    Each BOT is duck, steady, random, file.py:name or module:name, as in: pato arena mine.py:bot duck. Three or more
    play a league. It needs no server.
    """
    if len(bots) < 2:
        fail("arena", "name two bots or more, as in: pato arena mine.py:bot duck")
    plan = Plan(tuple(bots), variant.strip().lower(), players, matches, seed, turn_seconds, records is not None)
    standings, status = Standings(plan), 0
    try:
        game_for(plan.variant, players)
        _play(standings, cores or usable_cores(), records)
    except (ImpossibleSetup, LoadError) as error:
        fail("arena", str(error))
    except WorkerDied as error:
        fail("arena", str(error), 1)
    except OSError as error:
        fail("arena", f"cannot write {error.filename}: {error.strerror}" if error.filename else str(error), 1)
    except KeyboardInterrupt:
        status = 130
        print(f"Stopped after {standings.played:,} of {matches:,} matches.", file=sys.stderr)
    if standings.played and as_json:
        print(json.dumps(standings.summary()))
    elif standings.played:
        print_report(standings)
    raise typer.Exit(status)


def _play(standings: Standings, cores: int, records: Path | None) -> None:
    plan, console = standings.plan, Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    forfeits: Counter[int] = Counter()
    file: BinaryIO | None = None
    with ExitStack() as stack:
        bar = stack.enter_context(Progress(*columns, console=console, transient=True, disable=not console.is_terminal))
        task = bar.add_task("matches", total=plan.total)
        for result in stack.enter_context(closing(results_of(plan, cores))):
            standings.add(result)
            bar.advance(task)
            if records:
                # Opened only now, so that a bot that does not load costs nobody the records of their last run.
                file = file or stack.enter_context(records.open("wb"))
                file.write(result.records)
            if result.forfeit:
                forfeits[result.loser] += 1
                if forfeits[result.loser] <= FORFEITS_SHOWN:
                    console.print(_forfeit_notice(plan, result, forfeits[result.loser]))


def _forfeit_notice(plan: Plan, result: Result, nth: int) -> str:
    cause = str(result.forfeit) if nth == 1 else str(result.forfeit).splitlines()[0]
    more = "\nIts further forfeits are only counted." if nth == FORFEITS_SHOWN else ""
    return f"{plan.bots[result.loser]} forfeits match {result.fixture.number + 1}: {cause}{more}"
