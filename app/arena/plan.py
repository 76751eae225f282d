"""Which matches a run plays, and the result of each.

Matches come in pairs: each set of deals is played from both sides, so that luck counts for less.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple, TypeVar

T = TypeVar("T")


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
    """How one match ended."""

    fixture: Fixture
    winner: int
    """The winning bot's place in `Plan.bots`."""
    forfeit: str | None = None
    """Why the other bot forfeited, if it did."""
    records: bytes = b""

    @property
    def loser(self) -> int:
        return self.fixture.first + self.fixture.second - self.winner


@dataclass(frozen=True)
class Plan:
    """The options of one run of `pato arena`."""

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


def key_of(seed: int, pair: int) -> str:
    """The `key` of `play_match` for both matches of a pair."""
    return f"{seed}/{pair}"


def sides_of(pair: int, matches: int) -> range:
    """The teams that the first bot plays for with this pair's deals: both, or one at the end of an odd run."""
    return range(min(2, matches - 2 * pair))


def seated(first: T, second: T, side: int, players: int) -> Sequence[T]:
    """By seat, with the first bot in every seat of the team `side`."""
    return [first if seat % 2 == side else second for seat in range(players)]
