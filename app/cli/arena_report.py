"""The arena's results, for a person to read."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..arena.results.standings import Standings
from ..arena.results.win_count import WinCount


def print_report(standings: Standings) -> None:
    plan, console = standings.plan, Console(highlight=False, markup=False, emoji=False)
    played = standings.played
    matches = f"{played:,} match{'es' * (played != 1)}"
    each = " between each two bots" if len(plan.bots) > 2 else ""
    console.print(f"{plan.variant}, {plan.players} seats, seed {plan.seed}: {matches}{each}", soft_wrap=True)
    console.print(_ranking(standings))
    if len(plan.bots) > 2:
        console.print()
    for (first, second), count in standings.duels.items():
        console.print(_verdict(plan.bots[first], plan.bots[second], count), soft_wrap=True)
    if played % 2:
        console.print("The number of matches is odd, so the last deals were played from one side only.", soft_wrap=True)


def _ranking(standings: Standings) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column("bot", overflow="fold")
    for heading in ("wins", "win rate", "95% interval", "forfeits"):
        table.add_column(heading, justify="right", no_wrap=True)
    for bot in standings.ranking():
        count, forfeits = standings.overall[bot], standings.forfeits_of(bot)
        figures = (f"{count.wins:,}", f"{count.win_rate:.1%}", _span(count), f"{forfeits:,}")
        table.add_row(Text(standings.plan.bots[bot]), *figures)
    return table


def _verdict(first: str, second: str, count: WinCount) -> str:
    low, high = count.interval
    if high < 0.5:
        return _verdict(second, first, count.reversed())
    rate = f"{count.win_rate:.1%} ({_span(count)})"
    return (
        f"{first} beats {second}: {rate}"
        if low > 0.5
        else f"{first} against {second} needs more matches to call: {rate}"
    )


def _span(count: WinCount) -> str:
    return "{:.1%} to {:.1%}".format(*count.interval)
