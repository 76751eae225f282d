"""The move made for a person who is late. With the default vira, the kings are the manilhas."""

from random import Random

import pytest

from app.bots.cautious import cautious
from app.rules.catalog import game_for
from app.rules.options import HouseRules
from tests.bots.frames import choices, frame_of, position, wander
from tests.rules.random_play import EVERY_TABLE


def move(*args, **terms):
    (only,) = set(choices(cautious, position(*args, **terms), tries=3))
    return only


@pytest.mark.parametrize(("variant", "players"), EVERY_TABLE)
def test_it_is_legal_and_never_calls_raises_concedes_or_hides(variant, players):
    game, rng = game_for(variant, players, HouseRules(concede=True)), Random(1)
    for match, seat in wander(game, rng, 12):
        action = cautious(frame_of(game, match, seat), rng)
        assert action in game.legal(match, seat)
        assert action["type"] in ("play", "accept", "fold", "decide", "flor")


def test_it_takes_a_round_with_the_cheapest_card_that_will_do():
    assert move("Ac 4c 5c | Kh 7h 2h", "Ac") == "2h"


@pytest.mark.parametrize(
    ("cards", "score", "answer"),
    [("Kc 3h 3s", (0, 0), "fold"), ("Kc Kh 4h", (0, 0), "accept"), ("4h 5h 6h", (9, 0), "fold")],
)
def test_it_accepts_a_truco_only_if_it_cannot_lose(cards, score, answer):
    assert move(f"4c 5c 6c | {cards}", "truco", score=score) == answer


def test_it_accepts_a_raise_if_folding_loses_the_match():
    assert move("4c 5c 6c | 4h 5h 6h", "truco raise", score=(0, 9)) == "accept"
    assert move("4c 5c 6c | 4h 5h 6h", "truco raise", score=(0, 8)) == "fold"


@pytest.mark.parametrize(("cards", "decision"), [("Kc 3h 3s", "decline"), ("Kc Kh 4h", "play_final")])
def test_it_plays_a_final_hand_only_if_it_cannot_lose(cards, decision):
    assert move(f"{cards} | 4c 5c 6c", score=(11, 0)) == decision


@pytest.mark.parametrize(
    ("moves", "score", "answer"),
    [("falta_envido", (0, 0), "fold"), ("falta_envido", (29, 0), "accept"), ("envido falta_envido", (0, 0), "accept")],
)
def test_it_accepts_an_envido_only_with_a_sure_count_or_to_stay_in_the_match(moves, score, answer):
    assert move("7e 6e 4b | 7o 6o 4c", moves, variant="argentino", score=score) == answer


def test_a_late_move_says_so_in_its_event():
    game = game_for("paulista", 2)
    match = game.apply(game.start(game.deal_from(game.variant.deck), 0), 0, {"type": "truco"}, auto=True, late=True)
    assert match.hand.events == ({"seat": 0, "type": "truco", "auto": True, "late": True},)


def test_it_sings_its_flor_and_accepts_another_to_stay_in_the_match():
    hands = "7e 6e 5e | 1b 2b 3b"
    assert move(hands, variant="gaucho") == "flor"
    assert [move(hands, "flor flor", variant="gaucho", score=(points, 0)) for points in (20, 21)] == ["fold", "accept"]


@pytest.mark.parametrize(("pieza", "answer"), [("2o", "accept"), ("4o", "fold")])
def test_it_knows_which_count_the_unseen_piezas_could_beat(pieza, answer):
    assert move(f"{pieza} 7e 4b | 1e 3b 6c", "envido envido", variant="uruguayo", vira="3o") == answer


def test_at_six_seats_it_plays_a_final_hand_that_its_partners_cannot_lose():
    assert move("4d 5d 6d | 7d 7s 7h | Kc 5s 6s | Qd Qs Qh | Kh 4c 5c | Ad As Ah", score=(11, 0)) == "play_final"
