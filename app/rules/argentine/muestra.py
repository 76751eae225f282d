"""Uruguayan truco: the turned card, the muestra, makes piezas of five cards of its suit."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..views import Pieza, Signal
from .cards import ARGENTINO, ORDER, PIPS, STRENGTHS, Argentine

PIEZAS = tuple(Pieza(number=number, count=count) for number, count in ((10, 7), (11, 7), (5, 8), (4, 9), (2, 10)))
"""Weakest first."""


def _piezas(muestra: str) -> tuple[str, ...]:
    """The suit's 12 stands in for a pieza that is itself the muestra."""
    suit = muestra[-1]
    cards = (f"{pieza['number']}{suit}" for pieza in PIEZAS)
    return tuple(f"12{suit}" if card == muestra else card for card in cards)


_CARDS: dict[str | None, tuple[str, ...]] = {None: (), **{muestra: _piezas(muestra) for muestra in STRENGTHS}}
_STRENGTHS = {
    muestra: STRENGTHS | {card: strength for strength, card in enumerate(cards, len(ORDER) + 1)}
    for muestra, cards in _CARDS.items()
}
_PIPS = {
    muestra: PIPS | {card: PIEZAS[place]["count"] for place, card in enumerate(cards)}
    for muestra, cards in _CARDS.items()
}


@dataclass(frozen=True, eq=False, kw_only=True)
class Uruguayan(Argentine):
    signals: tuple[Signal, ...] = ("pieza_2", "pieza_4", "pieza_5", "pieza_11", "pieza_10", *ARGENTINO.signals)

    def manilhas(self, vira: str | None) -> tuple[str, ...]:
        return _CARDS[vira]

    def strengths(self, vira: str | None) -> Mapping[str, int]:
        return _STRENGTHS[vira]

    def pips(self, vira: str | None) -> Mapping[str, int]:
        return _PIPS[vira]


URUGUAYO = Uruguayan(name="uruguayo", targets=(40, 30, 20), flor=True, has_vira=True, piezas=PIEZAS)
