"""The Spanish deck: its order, and what its cards count for envido."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from ..variant import Variant

SUITS = "eboc"
_ALL = {number: tuple(f"{number}{suit}" for suit in SUITS) for number in (2, 3, 4, 5, 6, 10, 11, 12)}

ORDER = (
    *(_ALL[number] for number in (4, 5, 6)),
    ("7b", "7c"),
    *(_ALL[number] for number in (10, 11, 12)),
    ("1o", "1c"),
    _ALL[2],
    _ALL[3],
    *((card,) for card in ("7o", "7e", "1b", "1e")),
)
"""Weakest first. The cards of one group tie."""
_STRENGTHS = {card: strength for strength, group in enumerate(ORDER, 1) for card in group}
_PIPS = {card: int(card[:-1]) if len(card) == 2 else 0 for card in _STRENGTHS}


def _count(cards: Sequence[str]) -> int:
    """Of one card, or of two of a suit."""
    return 20 + _PIPS[cards[0]] + _PIPS[cards[1]] if len(cards) == 2 else _PIPS[cards[0]]


def counting_cards(cards: Sequence[str]) -> tuple[str, ...]:
    """The one or two cards that make the best count. Among equals, those that come first."""
    pairs: list[tuple[str, ...]] = [pair for pair in combinations(cards, 2) if pair[0][-1] == pair[1][-1]]
    return max(pairs or [(card,) for card in cards], key=_count)


def envido_count(cards: Sequence[str]) -> int:
    """The count of a seat's dealt cards.

    >>> envido_count(["7o", "6o", "1e"]), envido_count(["12b", "5b", "4c"]), envido_count(["12b", "5o", "4c"])
    (33, 25, 5)
    """
    return _count(counting_cards(cards))


@dataclass(frozen=True, eq=False, kw_only=True)
class Argentine(Variant):
    def strengths(self, vira: str | None) -> Mapping[str, int]:
        return _STRENGTHS

    def envido_count(self, cards: Sequence[str], vira: str | None) -> int:
        """The count of a seat's dealt cards. A variant whose turned card changes counts overrides this."""
        return envido_count(cards)

    def counting_cards(self, cards: Sequence[str], vira: str | None) -> tuple[str, ...]:
        """The cards that make `envido_count`."""
        return counting_cards(cards)


ARGENTINO = Argentine(name="argentino", deck=tuple(_STRENGTHS), ladder=(1, 2, 3, 4), targets=(30, 15), concede=True)
