"""Checks a score, leader or deal that came from outside: a practice table's, or a hand record's."""

from collections.abc import Sequence
from math import gcd

from .errors import ImpossibleSetup
from .game import Game
from .state import Deal, Score


def checked_score(game: Game, score: Sequence[int]) -> Score:
    if len(score) != 2:
        raise ImpossibleSetup("a score is two numbers, one for each team")
    if not all(0 <= points < game.target for points in score):
        raise ImpossibleSetup(f"a score before a hand is from 0 to {game.target - 1}: the target is {game.target}")
    unit = gcd(*game.variant.ladder)
    if any(points % unit for points in score):
        raise ImpossibleSetup(f"that score cannot occur: points in {game.variant.name} come in multiples of {unit}")
    return (score[0], score[1])


def checked_leader(game: Game, leader: int) -> int:
    if not 0 <= leader < game.players:
        raise ImpossibleSetup(f"the leader is a seat, from 0 to {game.players - 1}")
    return leader


def checked_deal(game: Game, hands: Sequence[Sequence[str]], vira: str | None) -> Deal:
    name = game.variant.name
    deck = f"clean {name}" if game.rules.deck == "clean" else name
    if len(hands) != game.players or any(len(cards) != 3 for cards in hands):
        raise ImpossibleSetup(f"a deal for this table is {game.players} hands of three cards")
    if game.variant.has_vira != (vira is not None):
        raise ImpossibleSetup(f"a deal of {name} {'needs a' if game.variant.has_vira else 'has no'} vira")
    dealt = [card for cards in hands for card in cards] + ([] if vira is None else [vira])
    in_deck, seen = game.variant.strengths(None), set()
    for card in dealt:
        if card not in in_deck:
            raise ImpossibleSetup(f"{card[:12]!r} is not a card of the {deck} deck")
        if card in seen:
            raise ImpossibleSetup(f"the card {card} is repeated: it is dealt more than once")
        seen.add(card)
    return Deal(tuple(tuple(cards) for cards in hands), vira)
