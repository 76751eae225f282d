"""Builds the frame of a chosen position by playing up to it on the real rules."""

from random import Random

from app.arena.frames import room_of
from app.rules import actions
from app.rules.catalog import game_for
from app.rules.options import HouseRules
from app.rules.setup import checked_deal

DECISIONS = {"play_final": actions.DECIDE[0], "decline": actions.DECIDE[1]}


def frame_of(game, match, seat):
    return {"room": room_of(game), **game.public_view(match), **game.private_view(match, seat)}


def position(hands, moves="", *, seat=None, variant="paulista", vira="Jd", score=(0, 0), leader=0, **rules):
    """The frame of the seat that is asked after `moves`. With the default vira, the kings are the manilhas.

    `hands` is like "4c 5c 6c | 4h 5h 6h". A move is a card, a card after "~" to play it face-down, or an action's
    name; the lowest seat that is waited for makes it.
    """
    dealt = [cards.split() for cards in hands.split("|")]
    game = game_for(variant, len(dealt), HouseRules(**rules))
    match = game.start(checked_deal(game, dealt, vira if game.variant.has_vira else None), leader, score)
    for move in moves.split():
        actor, card = game.waiting_for(match)[0], move.lstrip("~")
        if card in game.variant.deck:
            action = (actions.PLAY if card == move else actions.PLAY_FACE_DOWN)[dealt[actor].index(card)]
        else:
            action = DECISIONS.get(move, {"type": move})
        match = game.apply(match, actor, action)
    return frame_of(game, match, game.waiting_for(match)[0] if seat is None else seat)


def name_of(action, state):
    """As `position` writes moves."""
    if "slot" in action:
        card = next(held["card"] for held in state["cards"] if held["slot"] == action["slot"])
        return card if action["type"] == "play" else f"~{card}"
    return next((name for name, decision in DECISIONS.items() if decision == action), action["type"])


def choices(bot, state, tries=60):
    """The name of each move that the bot makes here, over many seeds."""
    return [name_of(bot(state, Random(seed)), state) for seed in range(tries)]


def wander(game, rng, hands):
    """Yields each `(match, seat)` that is waited for, in hands played at random from random scores."""
    unit = game.variant.ladder[0]
    match = None
    for _ in range(hands):
        deal = game.deal_from(rng.sample(game.variant.deck, game.cards_dealt))
        if match is None or match.winner is not None:
            score = [rng.choice([game.target - unit, rng.randrange(0, game.target, unit)]) for _ in range(2)]
            match = game.start(deal, rng.randrange(game.players), tuple(score))
        else:
            match = game.deal(match, deal)
        while match.hand is not None:
            waiting = game.waiting_for(match)
            yield from ((match, seat) for seat in waiting)
            seat = rng.choice(waiting)
            legal = game.legal(match, seat)
            # Left alone, most hands would end before their later rounds.
            weights = [0.2 if action["type"] in ("fold", "concede", "falta_envido") else 1 for action in legal]
            match = game.apply(match, seat, rng.choices(legal, weights)[0], auto=rng.random() < 0.1)
