"""One seeded match."""

from collections.abc import Callable, Sequence
from random import Random

from ..bots.house import HouseBot
from ..rules.actions import Action
from ..rules.game import Game
from ..rules.state import Deal, Match
from .frames import question, room_of

Step = Callable[[Deal, Match, int, Action, Match], None]
"""Told of every action: the hand's deal, the match before, the seat, the action and the match after."""


def play_match(game: Game, seats: Sequence[HouseBot], key: str, step: Step | None = None) -> int:
    """Returns the team that won. Whatever a bot raises passes through.

    `key` fixes the first leader and the cards of every hand, whoever sits where and however they play.
    """
    dealer = Random(f"{key} deals")
    chance = [Random(f"{key} seat {seat}") for seat in range(game.players)]

    def shuffle() -> Deal:
        return game.deal_from(dealer.sample(game.variant.deck, game.cards_dealt))

    deal = shuffle()
    match, turn = game.start(deal, dealer.randrange(game.players)), 1
    room = room_of(game, match)
    while match.winner is None:
        if match.hand is None:
            deal = shuffle()
            match = game.deal(match, deal)
        seat, state = question(game, match, room, turn)
        action = seats[seat](state, chance[seat])
        before, match = match, game.apply(match, seat, action)
        if step:
            step(deal, before, seat, action, match)
        turn += 1
    return match.winner
