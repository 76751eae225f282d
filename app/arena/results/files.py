"""The standings as a spreadsheet, and as one web page that needs no other file."""

import csv
import io
from html import escape
from importlib.resources import files
from string import Template

from ...protocol.names import cell_text
from ...rules.records import recorded_rules
from .standings import Standings
from .win_count import WinCount


def heading(standings: Standings) -> str:
    """The terms of the run, and how many matches count."""
    plan, game, played = standings.plan, standings.plan.game, standings.played
    rules = {**recorded_rules(game), **({"target": game.target} if game.target != game.variant.targets[0] else {})}
    chosen = "".join(f", {name} {_spelt(value)}" for name, value in rules.items())
    chosen += f", {plan.signals} signals" * (plan.signals != "off")
    matches = f"{played:,} match{'es' * (played != 1)}{' between each two bots' * plan.is_league}"
    return f"{plan.variant}, {plan.players} seats{chosen}, seed {plan.seed}: {matches}"


def _spelt(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "-".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def span(count: WinCount) -> str:
    return "{:.1%} to {:.1%}".format(*count.interval)


def as_csv(standings: Standings) -> bytes:
    """A row for each bot, best first, and those that a league dropped last."""
    text = io.StringIO()
    rows = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(["place", "bot", "matches", "wins", "win_rate", "low", "high", "forfeits", "dropped"])
    why = {each.bot: _cell(each.why) for each in standings.dropped}
    for bot in standings.ranking():
        count, name = standings.overall[bot], _cell(standings.name(bot))
        rates = [round(rate, 4) for rate in (count.win_rate, *count.interval)]
        figures = [count.matches, count.wins, *rates, standings.forfeits_of(bot)]
        rows.writerow([standings.place(bot), name, *figures, why.pop(bot, "")])
    rows.writerows(["", _cell(standings.name(bot)), *[""] * 6, cause] for bot, cause in why.items())
    # Excel needs the byte-order mark to read UTF-8.
    return text.getvalue().encode("utf-8-sig")


def _cell(text: str) -> str:
    return cell_text(" ".join(text.split()))


def as_html(standings: Standings) -> bytes:
    ranking = standings.ranking()
    dropped = "".join(
        f"<dt>{escape(standings.name(each.bot))}</dt><dd><pre>{escape(each.why)}</pre></dd>\n"
        for each in standings.dropped
    )
    page = Template(files(__package__).joinpath("page.html").read_text(encoding="utf-8"))
    return page.substitute(
        heading=escape(heading(standings)),
        standings="\n".join(_standing(standings, bot) for bot in ranking),
        columns="".join(f'<th scope="col"><span>{escape(standings.name(bot))}</span></th>' for bot in ranking),
        grid="\n".join(_duels(standings, bot, ranking) for bot in ranking),
        dropped=dropped and f"<h2>Dropped</h2>\n<dl>\n{dropped}</dl>",
    ).encode()


def _standing(standings: Standings, bot: int) -> str:
    count = standings.overall[bot]
    low, high = count.interval
    bar = f'<i style="left:{low:.1%};width:{high - low:.1%}"></i><b style="left:{count.win_rate:.1%}"></b>'
    figures = (f"{count.wins:,}", f"{count.win_rate:.1%}", span(count), f"{standings.forfeits_of(bot):,}")
    return (
        f'<tr><td>{standings.place(bot)}</td><th scope="row">{escape(standings.name(bot))}</th>'
        f'{"".join(f"<td>{figure}</td>" for figure in figures)}<td><div class="bar">{bar}</div></td></tr>'
    )


def _duels(standings: Standings, bot: int, ranking: list[int]) -> str:
    def cell(other: int) -> str:
        if other == bot:
            return "<td></td>"
        count = standings.against(bot, other)
        low, high = count.interval
        kind = "won" if low > 0.5 else "lost" if high < 0.5 else "close"
        title = f"{standings.name(bot)} against {standings.name(other)}: {count.wins:,} wins, {span(count)}"
        return f'<td class="{kind}" title="{escape(title)}">{100 * count.win_rate:.0f}</td>'

    return f'<tr><th scope="row">{escape(standings.name(bot))}</th>{"".join(map(cell, ranking))}</tr>'
