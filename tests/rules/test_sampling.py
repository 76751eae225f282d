"""A match drawn from a frame shows that same frame, and differs in what the frame hides."""

from random import Random

import pytest
from hypothesis import given, settings

from app.rules.catalog import VARIANTS, game_for
from app.rules.errors import ImpossibleSetup
from app.rules.sampling import sample_match
from tests.rules.random_play import games, random_deal, random_move, random_score, rngs, short_and_long
from tests.rules.scene import Scene


def frame(game, match, seat):
    return game.public_view(match) | game.private_view(match, seat)


@pytest.mark.parametrize("examples", short_and_long(20, 300))
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_drawn_match_shows_the_frame_that_it_was_drawn_from(variant, examples):
    @settings(max_examples=examples)
    @given(games(variant), rngs)
    def check(game, rng):
        match = game.start(random_deal(game, rng), rng.randrange(game.players), random_score(game, rng))
        while match.hand:
            for seat in (rng.randrange(game.players), None):
                drawn = sample_match(game, frame(game, match, seat), rng)
                assert frame(game, drawn, seat) == frame(game, match, seat)
                cards = [card for held in drawn.hand.held for card in held] + [drawn.hand.vira]
                cards = [*filter(None, cards + [event.get("card") for event in drawn.hand.events])]
                assert len(set(cards)) == len(cards)
            match = game.apply(match, *random_move(game, match, rng), auto=rng.random() < 0.1)
        assert sample_match(game, frame(game, match, 0), rng) == match

    check()


def test_every_unseen_card_is_drawn():
    scene, rng = Scene("paulista", "4c Qh 3d / Kd 6s 2h", vira="7d").play("0 4c, 1 Kd"), Random(1)
    draws = [sample_match(scene.game, frame(scene.game, scene.match, 0), rng) for _ in range(300)]
    drawn = {card for match in draws for card in match.hand.held[1] if card}
    assert drawn == set(scene.game.variant.deck) - {"4c", "Qh", "3d", "Kd", "7d"}


def test_a_frame_that_no_match_shows_is_refused():
    with pytest.raises(ImpossibleSetup, match="no match"):
        sample_match(game_for("paulista"), frame(game_for("paulista"), None, 0), Random(1))
    scene = Scene("argentino", "7o 6o 1e / 4e 5b 6c").play("0 envido, 1 accept")
    seen = frame(scene.game, scene.match, 1)
    seen["hand"]["envido"]["said"][0] = {"seat": 0, "count": 19}
    with pytest.raises(ImpossibleSetup, match="counts said"):
        sample_match(scene.game, seen, Random(1))
