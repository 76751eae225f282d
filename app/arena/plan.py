"""What an arena run is to play, and what comes of each match."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple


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

    def bot_of(self, team: int) -> int:
        return self.first if team == self.side else self.second


class Result(NamedTuple):
    fixture: Fixture
    winner: int
    """A bot."""
    forfeit: str | None = None
    """Why the other bot forfeited, if it did."""
    records: bytes = b""

    @property
    def loser(self) -> int:
        return self.fixture.first + self.fixture.second - self.winner


@dataclass(frozen=True)
class Plan:
    bots: tuple[str, ...]
    """As the command line names them."""
    variant: str = "paulista"
    players: int = 4
    matches: int = 1000
    """Between each two bots."""
    seed: int = 0
    turn_seconds: float = 10
    """How long an author's bot may think before it forfeits."""
    records: bool = False

    def duels(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.bots)), 2))

    @property
    def total(self) -> int:
        return self.matches * len(self.duels())

    def fixtures(self) -> Iterator[Fixture]:
        """Pair by pair through every duel, so that a league that is cut short is still even."""
        for start in range(0, self.matches, 2):
            for first, second in self.duels():
                for number in range(start, min(start + 2, self.matches)):
                    yield Fixture(first, second, number)
