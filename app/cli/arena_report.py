"""The arena's results, for a person to read."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..arena.standings import Standings
from ..arena.tally import Tally


def print_report(standings: Standings) -> None:
    plan, console = standings.plan, Console(highlight=False, markup=False, emoji=False)
    played = standings.played
    matches = f"{played:,} match{'es' * (played != 1)}"
    each = " between each two bots" if len(plan.bots) > 2 else ""
    console.print(f"{plan.variant}, {plan.players} seats, seed {plan.seed}: {matches}{each}", soft_wrap=True)
    console.print(_ranking(standings))
    if len(plan.bots) > 2:
        console.print()
    for (first, second), tally in standings.duels.items():
        console.print(_verdict(plan.bots[first], plan.bots[second], tally), soft_wrap=True)
    if played % 2:
        console.print("The number of matches is odd, so the last deals were played from one side only.", soft_wrap=True)


def _ranking(standings: Standings) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column("bot", overflow="fold")
    for heading in ("wins", "win rate", "95% interval", "forfeits"):
        table.add_column(heading, justify="right", no_wrap=True)
    for bot in standings.ranking():
        tally, forfeits = standings.overall[bot], standings.forfeits_of(bot)
        figures = (f"{tally.wins:,}", f"{tally.win_rate:.1%}", _span(tally), f"{forfeits:,}")
        table.add_row(Text(standings.plan.bots[bot]), *figures)
    return table


def _verdict(first: str, second: str, tally: Tally) -> str:
    low, high = tally.interval
    if high < 0.5:
        return _verdict(second, first, tally.reversed())
    rate = f"{tally.win_rate:.1%} ({_span(tally)})"
    return (
        f"{first} beats {second}: {rate}"
        if low > 0.5
        else f"{first} against {second} needs more matches to call: {rate}"
    )


def _span(tally: Tally) -> str:
    return "{:.1%} to {:.1%}".format(*tally.interval)
