"""A bot's wins, its win rate and that rate's 95% interval."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import sqrt

Z = 1.959964
"""The normal quantile of a 95% interval."""


@dataclass
class WinCount:
    """The first bot's results. Counts add up with `+`."""

    pairs: Counter[tuple[int, int]] = field(default_factory=Counter)
    """How many sets of deals ended in each `(won, played)`. Each is played twice, except the last of an odd run."""

    @classmethod
    def of(cls, pairs: Iterable[tuple[int, int]]) -> "WinCount":
        return cls(Counter(pairs))

    def __add__(self, other: "WinCount") -> "WinCount":
        return WinCount(self.pairs + other.pairs)

    def reversed(self) -> "WinCount":
        """The same results, as the second bot's."""
        return WinCount(Counter({(played - won, played): count for (won, played), count in self.pairs.items()}))

    @property
    def matches(self) -> int:
        return sum(played * count for (_, played), count in self.pairs.items())

    @property
    def wins(self) -> int:
        return sum(won * count for (won, _), count in self.pairs.items())

    @property
    def win_rate(self) -> float:
        return self.wins / self.matches

    @property
    def interval(self) -> tuple[float, float]:
        """At 95%. The two matches of a pair share their cards, so the pair is the unit that is counted.

        One pair won and one lost are added first (Bonett and Price, 2012). Without them a short or one-sided run
        would claim an interval of no width.
        """
        padded = self + WinCount.of([(0, 2), (2, 2)])
        rate = padded.win_rate
        squares = sum(count * (won - rate * played) ** 2 for (won, played), count in sorted(padded.pairs.items()))
        margin = Z * sqrt(squares) / padded.matches
        return max(0.0, rate - margin), min(1.0, rate + margin)
