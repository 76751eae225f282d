"""A hand that is played again from its public record shows what its spectators saw."""

from random import Random

import pytest

from app.rules.catalog import every_game
from app.rules.retelling import retold
from tests.rules.random_play import random_deal, random_move, random_score, short_and_long


@pytest.mark.parametrize("hands", short_and_long(8, 200))
def test_retold_hand_gives_every_view_that_was_shown_live(hands):
    rng = Random(1)
    for game in every_game():
        for _ in range(hands):
            match = game.start(random_deal(game, rng), rng.randrange(game.players), random_score(game, rng))
            live = []
            while match.hand:
                live.append(game.public_view(match))
                match = game.apply(match, *random_move(game, match, rng), auto=rng.random() < 0.2)
            assert retold(game, match.last_hand) == live
