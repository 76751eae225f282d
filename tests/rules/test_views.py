"""Whole views, field for field: clients are written against them."""

import pytest

from app.rules.catalog import game_for
from tests.rules.scene import Scene

FIRST_ROUND = [
    {"seat": 1, "type": "play", "card": "Kd"},
    {"seat": 2, "type": "play", "card": "5s"},
    {"seat": 3, "type": "play", "card": "4d"},
    {"seat": 0, "type": "play", "card": "3d"},
]
EVENTS = [*FIRST_ROUND, {"seat": 0, "type": "play", "card": "4c"}, {"seat": 1, "type": "truco"}]
DEAL = {"number": 1, "kind": "normal", "leader": 1, "vira": "7d", "manilhas": ["Qd", "Qs", "Qh", "Qc"]}


@pytest.fixture
def paulista():
    scene = Scene(hands="4c Qh 3d / Kd 6s 2h / 5s Jc As / 7h 4d Kc", vira="7d", leader=1, score=(3, 5))
    return scene.play("1 Kd, 2 5s, 3 4d, 0 3d, 0 4c, 1 truco")


def test_the_public_view_of_a_hand_in_play(paulista):
    assert paulista.public == {
        "match": {"score": [3, 5], "target": 12, "winner": None},
        "hand": {
            **DEAL,
            "value": 1,
            "next_value": 6,
            "concede_value": None,
            "call": {"seat": 1, "value": 3},
            "decision": None,
            "to_play": 1,
            "rounds": [0],
            "takers": [0],
            "table": [{"seat": 0, "card": "4c"}],
            "winning": 0,
            "events": EVENTS,
        },
        "last_hand": None,
        "waiting_for": [0, 2],
    }


def test_the_public_view_of_a_finished_hand(paulista):
    assert paulista.play("2 fold").last_hand == {
        **DEAL,
        "rounds": [0],
        "takers": [0],
        "winner": 1,
        "points": 1,
        "ending": "fold",
        "score": [3, 6],
        "events": [*EVENTS, {"seat": 2, "type": "fold"}],
    }


def test_a_seat_sees_its_own_cards_and_what_it_may_do(paulista):
    assert paulista.private(0) == {
        "you": 0,
        "cards": [{"slot": 1, "card": "Qh"}],
        "partner_cards": None,
        "legal": [{"type": "accept"}, {"type": "fold"}, {"type": "raise"}],
    }
    assert paulista.private(1)["legal"] == []


def test_a_seat_is_offered_only_the_slots_that_it_still_holds(paulista):
    assert paulista.play("0 accept").private(1)["legal"] == [
        {"type": kind, "slot": slot} for kind in ("play", "play_face_down") for slot in (1, 2)
    ]


def test_a_spectator_has_no_private_view(paulista):
    assert paulista.private(None) == {"you": None, "cards": [], "partner_cards": None, "legal": []}


def test_nobody_is_winning_an_empty_table():
    assert Scene().hand["winning"] is None


def test_the_seat_shown_as_winning_goes_by_the_manilhas():
    assert Scene(hands="3d 4d 5d / Qh 4s 5s / 6c 4h 5h / 6s 4c 5c", vira="7d").play("0 3d, 1 Qh").hand["winning"] == 1


@pytest.mark.parametrize(("variant", "more"), [("paulista", {}), ("argentino", {"envido_count": None})])
def test_before_the_first_match_there_is_nothing_to_see(variant, more):
    game = game_for(variant)
    assert game.public_view(None) == {"match": None, "hand": None, "last_hand": None, "waiting_for": []}
    assert game.private_view(None, 2) == {"you": 2, "cards": [], "partner_cards": None, "legal": [], **more}


def test_an_argentine_view_shows_the_chain_its_prices_and_the_truco_behind_it():
    scene = Scene("argentino", score=(12, 20))
    assert scene.hand["envido"] is None
    assert scene.play("0 truco, 1 envido, 2 real_envido").hand["envido"] == {
        "chain": [{"seat": 1, "type": "envido"}, {"seat": 2, "type": "real_envido"}],
        "accept": 5,
        "fold": 2,
        "raises": {"falta_envido": 10},
        "said": [],
        "result": None,
    }
    assert scene.hand["call"] == {"seat": 0, "value": 2}


def test_an_argentine_seat_sees_its_own_count():
    scene = Scene("argentino", "7o 6o 1e / 12b 5b 4c")
    assert [scene.private(seat)["envido_count"] for seat in (0, 1, None)] == [33, 25, None]
    assert [held["card"] for held in scene.private(1)["cards"]] == ["12b", "5b", "4c"]


def test_an_argentine_hand_without_envido_says_so():
    last_hand = Scene("argentino").play("0 truco, 1 fold").last_hand
    assert (last_hand["envido"], last_hand["showdown"], last_hand["vira"]) == (None, None, None)


def test_an_accepted_call_and_a_concession_are_events():
    events = Scene(concede=True).play("0 truco, 3 accept, 0 concede").last_hand["events"]
    assert events == [{"seat": 0, "type": "truco"}, {"seat": 3, "type": "accept"}, {"seat": 0, "type": "concede"}]


def test_partners_remember_the_cards_that_they_showed_each_other_in_a_final_hand():
    scene = Scene(score=(11, 0)).play("0 yes, 0 3d, 1 3s, 2 2h")
    cards = [{"slot": 0, "card": "3h"}, {"slot": 1, "card": "2h"}, {"slot": 2, "card": "Kh"}]
    assert scene.private(0)["shown_cards"] == [{"seat": 2, "cards": cards}]
    assert "shown_cards" not in scene.private(1) | scene.private(None) | Scene(players=2, score=(11, 0)).private(0)
