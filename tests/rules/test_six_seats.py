"""Tables of six, and the catalog that allows them."""

from dataclasses import replace

import pytest

from app.rules import catalog
from app.rules.brazilian.engine import BrazilianEngine
from app.rules.catalog import VARIANTS, game_for, last_seat, register, seat_counts
from app.rules.errors import ImpossibleSetup
from tests.rules.made_up import MADE_UP
from tests.rules.scene import Scene


def brazilian(**terms):
    hands = "4d 5d 6d / 4s 5s 6s / 4h 5h 6h / 4c 5c 6c / 3d 2d Ad / 3s 2s As"
    return Scene("paulista", hands, vira="Qd", players=6, **terms)


@pytest.mark.parametrize("seat", [1, 3, 5])
def test_any_of_three_opponents_answers_a_call(seat):
    scene = brazilian().play("0 truco")
    assert scene.waiting_for == [1, 3, 5]
    assert scene.play(f"{seat} raise").waiting_for == [0, 2, 4]
    assert scene.play("4 fold").outcome == (1, 3, "fold")


def test_a_round_takes_six_cards():
    scene = brazilian().play("0 4d, 1 4s, 2 4h, 3 4c, 4 2d")
    assert scene.hand["takers"] == []
    assert scene.play("5 3s").hand["takers"] == scene.waiting_for == [5]


def test_a_final_hand_shows_both_partners_until_it_is_decided():
    scene = brazilian(score=(0, 11))
    assert scene.waiting_for == [1, 3, 5]
    shown = {each["seat"]: [held["card"] for held in each["cards"]] for each in scene.private(3)["team_cards"]}
    assert shown == {1: scene.hands[1], 5: scene.hands[5]}
    assert scene.private(3)["partner_cards"] is None
    assert "team_cards" not in scene.private(0) | scene.private(None)
    assert "team_cards" not in scene.play("5 yes").private(3)


def test_the_envido_goes_round_six_seats():
    hands = "1e 2b 4o / 2e 3b 5o / 1b 2o 4c / 1o 2c 3e / 7e 6e 1c / 7b 6b 4e"
    scene = Scene("argentino", hands, players=6).play("0 envido, 5 accept")
    said = [(each["seat"], each["count"]) for each in scene.hand["envido"]["said"]]
    assert said == [(0, 4), (1, 5), (2, None), (4, 33), (3, None), (5, None)]
    assert scene.score == [2, 0]


def test_a_table_of_four_lists_its_one_partner_both_ways_and_heads_up_has_none():
    view = Scene(score=(11, 0)).private(0)
    assert view["team_cards"] == [{"seat": 2, "cards": view["partner_cards"]}]
    assert [held["card"] for held in view["partner_cards"]] == ["3h", "2h", "Kh"]
    assert "team_cards" not in Scene(players=2, score=(11, 0)).private(0)


def test_a_game_has_its_variants_usual_seats_by_default(made_up):
    assert (game_for("paulista").players, game_for(MADE_UP[0]).players) == (4, 6)
    with pytest.raises(ImpossibleSetup, match=r"^a table has 6 seats$"):
        game_for(MADE_UP[0], 4)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [({"name": "paulista"}, "already"), *(({"name": "new", "seats": seats}, "even") for seats in [(), (3,), (4, 8)])],
)
def test_a_variant_that_cannot_be_played_is_not_registered(changes, cause):
    before = dict(VARIANTS)
    with pytest.raises(ImpossibleSetup, match=cause):
        register(replace(VARIANTS["simplificado"], **changes), BrazilianEngine)
    assert before == VARIANTS


def test_a_variant_may_have_as_many_seats_as_its_deck_can_deal_to(monkeypatch):
    monkeypatch.setattr(catalog, "VARIANTS", dict(VARIANTS))
    assert (seat_counts(), last_seat()) == ([4, 2, 6], 5)
    register(replace(VARIANTS["simplificado"], name="new", has_vira=False, seats=(8,)), BrazilianEngine)
    assert (seat_counts(), last_seat()) == ([4, 2, 6, 8], 7)


def test_a_side_bet_is_paid_to_a_team_whichever_of_its_seats_settles_it():
    hands = "1e 2b 4o / 2e 3b 5o / 1b 2o 4c / 1o 2c 3e / 7e 6e 1c / 7b 6b 4e"
    assert Scene("argentino", hands, players=6).play("0 envido, 3 fold").score == [1, 0]
    hands = "1e 2e 4e / 2b 3e 5o / 1b 2o 4c / 7c 6c 5c / 7e 6b 1c / 7b 6o 3c"
    assert Scene("gaucho", hands, players=6).play("0 flor, 3 flor, 3 accept").score == [0, 4]
