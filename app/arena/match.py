"""One seeded match."""

from collections.abc import Callable, Sequence
from random import Random

from ..bots.house import HouseBot
from ..protocol.frames.server import Signals
from ..rules.actions import Action
from ..rules.game import Game
from ..rules.signals import MadeSignal, at_the_deal
from ..rules.state import Deal, Match
from .frames import question, room_of
from .loading.bots import house_bot, is_duck
from .plan import Fixture, Plan, seat_seed

Step = Callable[[Deal, Match, int, Action, Match], None]
"""Told of every action: the hand's deal, the match before, the seat, the action and the match after."""


def play_match(
    game: Game,
    seats: Sequence[HouseBot],
    key: str,
    step: Step | None = None,
    signals: Signals = "off",
    signalling: Sequence[int] = (),
    match_id: str | None = None,
) -> int:
    """Returns the team that won. Whatever a bot raises passes through.

    `key` fixes the first leader and the cards of every hand, whoever sits where and however they play. Where `signals`
    are on, each seat of `signalling` makes one at the deal, as a Duck does.
    """
    dealer = Random(f"{key} deals")
    chance = [Random(seat_seed(key, seat)) for seat in range(game.players)]
    catching = Random(f"{key} signals").random if signals == "risky" else None

    def signal(match: Match) -> tuple[MadeSignal, ...]:
        return at_the_deal(game, match.hand, signalling, catching) if match.hand and signals != "off" else ()

    def shuffle() -> Deal:
        return game.deal_from(dealer.sample(game.variant.deck, game.cards_dealt))

    deal = shuffle()
    match, turn = game.start(deal, dealer.randrange(game.players)), 1
    room, made = room_of(game, match, signals), signal(match)
    room["match_id"] = match_id
    while match.winner is None:
        if match.hand is None:
            deal = deal if match.kept else shuffle()
            match = game.deal(match, deal)
            made = signal(match)
        seat, state = question(game, match, room, turn, made)
        action = seats[seat](state, chance[seat])
        before, match = match, game.apply(match, seat, action)
        if step:
            step(deal, before, seat, action, match)
        turn += 1
    return match.winner


def signalling_seats(plan: Plan, fixture: Fixture) -> list[int]:
    """An author's bot has its signal made for it. A house bot signals if it does at a live table."""
    specs = [plan.bots[fixture.bot_of(seat % 2)].spec for seat in range(plan.players)]
    return [seat for seat, spec in enumerate(specs) if is_duck(spec) or not house_bot(spec)]
