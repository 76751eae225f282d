"""Reads a list of teams, one a line, as people type it or copy it from a spreadsheet."""

import csv
import re
import unicodedata
from typing import NamedTuple, get_args

from ..protocol.errors import Refusal
from ..protocol.names import checked_name, look
from ..protocol.requests import MAX_NAME_LENGTH
from ..protocol.server_frames import BotName

LONGEST_LINE = 400
LINES_NAMED = 5
_MARK = re.compile(r"(?:[-*•·–—]|#?\d{1,3} ?[.)º°–-]+)\s+|\d{1,3}[.)](?=[^\W\d])")
"""A bullet or a number at the start of a line."""
_BETWEEN = (r"\s*[,/&+]\s*|\s+[-–—]\s+", r"\s*[,/&+]\s*|\s+(?:[-–—]|e|y|and|com|con)\s+")
"""Words part names only if marks did not, since a name may hold one: "Souza e Silva, Bia"."""
_NAMED = re.compile(r"(.+?)\s*(?::\s*(.+)|\((.+)\))|(.+?)\s+[-–—]\s+(.+)")
_HEADING = re.compile(
    r"(?:(?:team|pair|player|name|time|equipe|dupla|jogador|nome|equipo|pareja|jugador|nombre)(?:a|as|s|es)?"
    r"|n[º°o]?|d[aeo]l?|la|[\dabc])"
)
"""A word of a heading, in any of the three languages."""


class ListedPlayer(NamedTuple):
    name: str
    bot: BotName | None


class ListedTeam(NamedTuple):
    name: str
    players: list[ListedPlayer]


def read_teams(text: str, team_size: int, most: int) -> list[ListedTeam]:
    """Raises `Refusal`, naming the lines that are unclear."""
    lines = unicodedata.normalize("NFC", text).replace("\ufeff", "").replace("\xa0", " ").splitlines()
    filled = [(number, line) for number, line in enumerate(lines, 1) if look(line).strip(",;\t")]
    if len(filled) > most + 1:
        raise Refusal("room_full", f"a tournament here has at most {most} teams")
    rows = [(number, line.strip(), _cells(line[:LONGEST_LINE])) for number, line in filled]
    if len(rows) > 1 and _is_heading(rows[0][1]) and not _is_heading(rows[1][1]):  # Not "Team 1", "Team 2".
        rows = rows[1:]
    if not rows:
        raise Refusal("invalid_message", "the list has no teams")
    only_names = all(len(cells) == 1 and ":" not in cells[0] and len(_split(cells[0], 2)) == 1 for *_, cells in rows)
    teams, faults, seen = [], [], {}
    for number, line, cells in rows:
        try:
            if len(line) > LONGEST_LINE:
                raise ValueError("it is too long")
            team = _team(cells, team_size, only_names)
            if (earlier := seen.setdefault(look(team.name), number)) != number:
                raise ValueError(f"line {earlier} has the same team")
            teams.append(team)
        except ValueError as error:
            faults.append(f"line {number} ({line[:40]!r}): {error}")
    if faults:
        more = f"; and {len(faults) - LINES_NAMED} more" * (len(faults) > LINES_NAMED)
        raise Refusal("invalid_message", "; ".join(faults[:LINES_NAMED]) + more)
    return teams


def _is_heading(line: str) -> bool:
    words = re.findall(r"\w+", line[:LONGEST_LINE].casefold())
    return any(len(word) > 2 for word in words) and all(map(_HEADING.fullmatch, words))


def _cells(line: str) -> list[str]:
    """A spreadsheet's cells, without a column of numbers. A typed line is one cell."""
    line = line.replace("\0", "\x01")
    is_csv = '"' in line or re.match(r"\s*\d{1,3},", line) or line.rstrip().endswith(",")
    delimiter = next((mark for mark in "\t;|" if mark in line), "," if is_csv else "\t")
    cells = [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
    cells = [cell for cell in cells if cell]
    if len(cells) > 1 and re.fullmatch(r"\d{1,3}[.)º°]?|[-*•]", cells[0]):
        return cells[1:]
    return [
        _MARK.sub("", cell, count=1) if _MARK.match(cell) and not place else cell for place, cell in enumerate(cells)
    ]


def _team(cells: list[str], size: int, only_names: bool) -> ListedTeam:
    name, names = _name_and_players(cells, size)
    if only_names and len(names) == 1 and size > 1 and _player(names[0]).bot is None:
        name, names = names[0], [f"{names[0][: MAX_NAME_LENGTH - 2]} {number + 1}" for number in range(size)]
    if len(names) != size:
        example = ", ".join(["Ana", "Bia", "Caio"][:size])
        raise ValueError(
            f"expected {size} player{'s' * (size > 1)} and found {len(names)}; write: Team name: {example}"
        )
    players = [_player(_checked(player)) for player in names]
    return ListedTeam(_checked(name or " / ".join(player.name for player in players)[:MAX_NAME_LENGTH]), players)


def _name_and_players(cells: list[str], size: int) -> tuple[str | None, list[str]]:
    if len(cells) == 1:
        if (named := _NAMED.fullmatch(cells[0])) and len(players := _split(named[named.lastindex or 0], size)) == size:
            return named[1] or named[4], players
        if ":" in cells[0]:
            return None, _split(cells[0].partition(":")[2], size)
        parts = _split(cells[0], size)
        # With one name too many, the first is the team's only in a row of a CSV file, which has no spaces.
        is_row = len(parts) == size + 1 and cells[0] == ",".join(parts)
        return (parts[0], parts[1:]) if is_row else (None, parts)
    if len(cells) == 2 and len(players := _split(cells[1], size)) == size:
        return cells[0], players
    return (cells[0], cells[1:]) if len(cells) == size + 1 else (None, cells)


def _split(text: str, size: int) -> list[str]:
    for between in _BETWEEN:
        parts = [part for part in re.split(between, text.strip(), flags=re.IGNORECASE) if part]
        if len(parts) >= size:
            break
    return parts


def _player(name: str) -> ListedPlayer:
    """`@duck` is a house bot."""
    for bot in get_args(BotName):
        if name.lower() == f"@{bot}":
            return ListedPlayer(bot.capitalize(), bot)
    return ListedPlayer(name, None)


def _checked(name: str) -> str:
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(f"a name has at most {MAX_NAME_LENGTH} characters")
    return checked_name(name)
