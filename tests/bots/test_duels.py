"""What the Duck, the coach and the library make of a duel of a pica-pica."""

from random import Random

import pytest

from app.bots.coach import advise
from app.bots.duck import weigh
from app.bots.duck.certainty import has_best_count
from app.bots.duck.situation import Situation
from app.client.cards import unseen
from app.rules.catalog import game_for
from app.rules.options import HouseRules
from app.rules.sampling import sample_match
from app.rules.state import Deal
from tests.bots.frames import frame_of
from tests.rules.duels import GAME, SPANISH, second_duel
from tests.rules.random_play import random_deal, random_move


def test_the_cards_that_earlier_duels_showed_are_known_to_be_gone():
    state = frame_of(GAME, second_duel(), 1)
    assert state["hand"]["spent"] == ["1e", "6e", "7e"]
    assert len(unseen(state)) == len(Situation(state).unseen) == 34
    assert advise(state)["reason"] and Situation(state).stronger(GAME.strengths(None)["1b"]) == 0
    rng = Random(1)
    drawn = {card for _ in range(50) for cards in sample_match(GAME, state, rng).hand.held for card in cards}
    assert drawn == set(GAME.deck) - {"1e", "6e", "7e"}


def test_a_count_is_the_best_once_the_cards_that_would_beat_it_are_gone():
    state = frame_of(GAME, second_duel(), 1) | {"envido_count": 32}
    assert not has_best_count(Situation(state))
    state["hand"]["spent"] += ["7b", "7c"]
    assert has_best_count(Situation(state))


@pytest.mark.parametrize("variant", SPANISH)
def test_the_duck_plays_a_first_duel_as_it_plays_heads_up(variant):
    rng, six, two = Random(variant), game_for(variant, 6, HouseRules(pica_pica=True)), game_for(variant, 2)
    for leader in [*range(6)] * 3:
        deal, seats = random_deal(six, rng), sorted([leader, (leader + 3) % 6], key=lambda seat: seat % 2)
        match = six.start(deal, leader, (7, 5))
        alone = two.start(Deal(tuple(deal.hands[seat] for seat in seats), deal.vira), leader % 2, (7, 5))
        while match.hand:
            seat, action = random_move(six, match, rng)
            assert weigh(frame_of(six, match, seat)) == weigh(frame_of(two, alone, seat % 2))
            match, alone = six.apply(match, seat, action), two.apply(alone, seat % 2, action)
