"""A bot that looks ahead on the real rules, in any variant. Try: pato arena examples/look_ahead.py:bot steady"""

import random

import pato

GUESSES = 20


def bot(state: pato.State) -> pato.Action:
    """Guesses the hidden cards, tries each action on every guess, and takes the one that gains most."""
    game, you = pato.Game.of(state), state["you"]
    assert you is not None
    actions = [action for action in state["legal"] if action["type"] not in ("concede", "play_face_down")]
    if len(actions) == 1:
        return actions[0]
    guesses = [game.sample(state) for _ in range(GUESSES)]

    def lead_after(action: pato.Action) -> int:
        scores = [play_out(game, game.apply(guess, you, action)).score for guess in guesses]
        return sum(min(score[you % 2], target) - min(score[1 - you % 2], target) for score in scores)

    target = game.rules["target"]
    return max(actions, key=lead_after)


def play_out(game: pato.Game, match: pato.Match) -> pato.Match:
    """To the end of the hand, with every call accepted and the cards played at random."""
    while seats := game.waiting_for(match):
        legal = game.legal(match, seats[0])
        plain = [action for action in legal if action["type"] in ("play", "accept")]
        match = game.apply(match, seats[0], random.choice(plain) if plain else legal[0])
    return match
