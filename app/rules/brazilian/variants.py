"""The Brazilian decks, card orders and ladders."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from ..variant import Variant

SUITS = "dshc"
"""Weakest first, as they rank among manilhas."""
RANKS = "4567QJKA23"
"""Weakest first."""


def _deck(ranks: str) -> tuple[str, ...]:
    return tuple(rank + suit for rank in ranks for suit in SUITS)


@dataclass(frozen=True, eq=False, kw_only=True)
class Brazilian(Variant):
    concede: bool = False
    fixed_manilhas: tuple[str, ...] = ()
    """The manilhas of a variant that turns no vira."""

    def manilhas(self, vira: str | None) -> tuple[str, ...]:
        return self._manilhas[vira]

    def strengths(self, vira: str | None) -> Mapping[str, int]:
        return self._strengths[vira]

    @cached_property
    def _manilhas(self) -> dict[str | None, tuple[str, ...]]:
        """By vira. With no vira turned, only the fixed ones."""
        ranks = [card[0] for card in self.deck[:: len(SUITS)]]
        after = dict(zip(ranks, ranks[1:] + ranks[:1], strict=True))
        turned = self.deck if self.has_vira else ()
        return {None: self.fixed_manilhas, **{vira: _deck(after[vira[0]]) for vira in turned}}

    @cached_property
    def _strengths(self) -> dict[str | None, dict[str, int]]:
        plain = {card: RANKS.index(card[0]) + 1 for card in self.deck}
        return {
            vira: plain | {card: strength for strength, card in enumerate(manilhas, len(RANKS) + 1)}
            for vira, manilhas in self._manilhas.items()
        }


PAULISTA = Brazilian(
    name="paulista", deck=_deck(RANKS), has_vira=True, ladder=(1, 3, 6, 9, 12), targets=(12,), final_at=11
)
MINEIRO = Brazilian(
    name="mineiro",
    deck=_deck(RANKS),
    fixed_manilhas=("7d", "As", "7h", "4c"),
    ladder=(2, 4, 6, 8, 10, 12),
    targets=(12,),
    final_at=10,
)
SIMPLIFICADO = Brazilian(name="simplificado", deck=_deck("QJKA23"), has_vira=True, ladder=(1, 3, 6), targets=(6,))
