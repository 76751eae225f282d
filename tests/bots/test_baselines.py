"""Each clause of `random` and `steady`. With the default vira, the kings are the manilhas."""

from collections import Counter
from random import Random

import pytest

from app.bots.baselines import random_bot, steady
from app.rules.catalog import VARIANTS, game_for
from app.rules.options import HouseRules
from tests.bots.frames import choices, frame_of, position, wander

OTHERS = "4h 5h 6h | 4s 5s 6s | 4d 5d 6d"


def move(state):
    (only,) = set(choices(steady, state, tries=3))
    return only


def test_random_is_uniform_over_legal_without_concede():
    state = position("4c 5c 6c | 4h 5h 7h", "6c 4h", concede=True)
    assert {"type": "concede"} in state["legal"]
    counts = Counter(choices(random_bot, state, tries=2000))
    assert set(counts) == {"4c", "5c", "~4c", "~5c", "truco"}
    assert all(340 < count < 460 for count in counts.values())


@pytest.mark.parametrize("variant", VARIANTS)
def test_steady_never_calls_raises_concedes_hides_or_bets(variant):
    game, rng = game_for(variant, rules=HouseRules(concede=True)), Random(1)
    kinds = {steady(frame_of(game, match, seat), rng)["type"] for match, seat in wander(game, rng, 100)}
    assert {"play", "accept", "fold"} <= kinds <= {"play", "accept", "fold", "decide", "flor"}


def test_steady_leads_its_strongest_card():
    assert move(position(f"3c Kd 7c | {OTHERS}")) == "Kd"


def test_steady_plays_its_weakest_card_when_its_partner_is_winning():
    assert move(position("Ac 4c 5c | 4h 5h 6h | 3s 7s 2s | 4d 5d 6d", "Ac 4h")) == "7s"


def test_steady_does_not_take_a_tie_for_its_partner_winning():
    assert move(position("Ac 4c 5c | Ah 5h 6h | 3s 7s 2s | 4d 5d 6d", "Ac Ah")) == "2s"


def test_steady_plays_its_weakest_card_that_beats_the_table_and_not_one_that_ties():
    assert move(position("Ac 4c 5c | 3h Ah 2h", "Ac")) == "2h"


def test_steady_plays_its_weakest_card_when_none_beats_the_table():
    assert move(position("3c 4c 5c | 3h 7h 2h", "3c")) == "7h"


def test_steady_beats_a_face_down_card_with_its_weakest():
    assert move(position("3c 4c 5c | 4h 7h 2h", "3c 4h ~4c")) == "7h"


@pytest.mark.parametrize(("cards", "answer"), [("3h 4h 5h", "accept"), ("Kd 4h 5h", "accept"), ("2h 2s 2d", "fold")])
def test_steady_accepts_a_call_only_with_a_three_or_a_manilha(cards, answer):
    assert move(position(f"4c 5c 6c | {cards}", "truco")) == answer


def test_steady_counts_a_good_card_that_it_has_already_played():
    assert move(position("2c 5c 6c | 3h 4h 5h", "2c 3h 5h truco")) == "accept"


def test_steady_does_not_count_the_good_cards_of_others():
    assert move(position("3c 5c 6c | 2h 4h 5h", "3c 4h truco")) == "fold"


@pytest.mark.parametrize(
    ("own", "partners", "decision"),
    [
        ("3c Kd 4c", "4s 5s 6s", "play_final"),
        ("3c 2c 4c", "Ks 5s 6s", "play_final"),
        ("7c 5c 4c", "3s 3d 6s", "play_final"),
        ("Kc 2c 2d", "2s 2h As", "decline"),
    ],
)
def test_steady_plays_the_final_hand_if_the_pair_holds_two_good_cards(own, partners, decision):
    assert move(position(f"{own} | 4h 5h 6h | {partners} | 4d 5d 6d", score=(11, 0))) == decision


def test_steady_plays_its_lowest_slot_when_blind():
    assert steady(position("4c Kc 5c | 7h 5h 6h", score=(11, 11)), Random(0)) == {"type": "play", "slot": 0}
    later = position("3c 4c Kc | 7h 5h 6h", "3c 7h", score=(11, 11))
    assert steady(later, Random(0)) == {"type": "play", "slot": 1}


@pytest.mark.parametrize(("cards", "answer"), [("3o 4b 5c", "accept"), ("7o 4b 5c", "accept"), ("2o 2b 1c", "fold")])
def test_steady_takes_an_argentine_three_or_anything_stronger_as_good(cards, answer):
    assert move(position(f"4e 5e 6e | {cards}", "truco", variant="argentino")) == answer


@pytest.mark.parametrize(("cards", "answer"), [("7o 10o 4b", "accept"), ("7o 6o 4b", "accept"), ("6o 10o 1e", "fold")])
@pytest.mark.parametrize("call", ["envido", "real_envido", "falta_envido"])
def test_steady_accepts_an_envido_with_27_or_more(call, cards, answer):
    assert move(position(f"4e 5e 6e | {cards}", call, variant="argentino")) == answer
