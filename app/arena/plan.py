"""Which matches a run plays, and the result of each.

Matches come in pairs: each set of deals is played from both sides, so that luck counts for less.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from ..protocol.frames.server import Signals
from ..rules.catalog import game_for
from ..rules.game import Game
from ..rules.options import HouseRules

ROUND = 100
"""Matches of one duel in a row. Each change of duel starts new processes, which fewer matches would not pay for."""


class Entrant(NamedTuple):
    """A bot in a run."""

    name: str
    """What results call it."""
    spec: str
    """What loads it: a house bot's name, `file.py:name`, `module:name` or `cmd:` and a command."""
    folder: Path | None = None
    """Where it runs, if it was found in a folder."""


class Fixture(NamedTuple):
    """One match. Bots go by their place in `Plan.bots`."""

    first: int
    second: int
    number: int
    """Among these two bots' matches, from 0. Matches 2n and 2n + 1 are a pair, with the same deals."""

    @property
    def pair(self) -> int:
        return self.number // 2

    @property
    def side(self) -> int:
        """The first bot's team."""
        return self.number % 2

    @property
    def match_id(self) -> str:
        """As long as a live table's. It tells a bot that a match has begun, and says nothing of the seed."""
        return f"{self.number + 1:020}"

    def bot_of(self, team: int) -> int:
        return self.first if team == self.side else self.second


class Result(NamedTuple):
    """How one match ended."""

    fixture: Fixture
    winner: int
    """The winning bot's place in `Plan.bots`."""
    forfeit: str | None = None
    """Why the other bot forfeited, if it did."""
    overran: bool = False
    """Whether that was for taking too long."""
    records: bytes = b""

    @property
    def loser(self) -> int:
        return self.fixture.first + self.fixture.second - self.winner


class Dropped(NamedTuple):
    """A bot that takes no further part."""

    bot: int
    why: str
    for_overruns: bool = False
    """Otherwise it did not load."""


@dataclass(frozen=True)
class Plan:
    """The options of one run of `pato arena`."""

    bots: tuple[Entrant, ...]
    variant: str = "paulista"
    players: int = 4
    rules: HouseRules = field(default_factory=HouseRules)
    matches: int = 1000
    """Between each two bots."""
    seed: int = 0
    turn_seconds: float = 10
    """How long an author's bot may think before it forfeits."""
    load_seconds: float = 60
    records: bool = False
    signals: Signals = "off"

    @property
    def game(self) -> Game:
        return game_for(self.variant, self.players, self.rules)

    @property
    def is_league(self) -> bool:
        """A league goes on without a bot that fails. A duel is two bots that were named one by one."""
        return len(self.bots) > 2 or any(bot.folder for bot in self.bots)

    def duels(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.bots)), 2))

    def fixtures(self) -> Iterator[Fixture]:
        """A `ROUND` of every duel at a time, so that a league that is cut short is still even."""
        for start in range(0, self.matches, ROUND):
            for first, second in self.duels():
                for number in range(start, min(start + ROUND, self.matches)):
                    yield Fixture(first, second, number)

    def label(self, fixture: Fixture, seat: int) -> str:
        """Marks what the bot in this seat prints."""
        bot, other = (self.bots[fixture.bot_of(team)].name for team in (seat % 2, 1 - seat % 2))
        return f"{bot}{f' against {other}' if self.is_league else ''}, match {fixture.number + 1}, seat {seat}"


def key_of(seed: int, pair: int) -> str:
    """The `key` of `play_match` for both matches of a pair."""
    return f"{seed}/{pair}"


def seat_seed(key: str, seat: int) -> str:
    """Seeds one seat's generators for a match, so that no seat's draws depend on another's."""
    return f"{key} seat {seat}"
