"""Who takes a round, who leads the next, and who takes the hand."""

import pytest

from app.rules.errors import NotYourTurn
from tests.rules.scene import BRAZILIAN, VARIANTS, Scene, with_rounds

every_table = pytest.mark.parametrize(("variant", "players"), [(v, players) for v in VARIANTS for players in (4, 2)])
TEAM = {"A": 0, "B": 1, "T": None}


def check_hand(variant, players, outcomes, winner):
    """Both ways round. The hand must be open until its last round and over with it."""
    for rounds, team in ((outcomes, winner), (outcomes.translate(str.maketrans("AB", "BA")), 1 - winner)):
        scene = with_rounds(variant, rounds, players).play_slots(*range(len(rounds)))
        assert scene.outcome == (team, scene.game.variant.ladder[0], "rounds")
        assert scene.last_hand["rounds"] == [TEAM[outcome] for outcome in rounds]


@every_table
def test_two_rounds_take_the_hand(variant, players):
    for outcomes in ("AA", "ABA", "BAA"):
        check_hand(variant, players, outcomes, winner=0)


@every_table
def test_tie_in_second_round_goes_to_winner_of_first(variant, players):
    check_hand(variant, players, "AT", winner=0)


@every_table
def test_tie_in_third_round_goes_to_winner_of_first(variant, players):
    check_hand(variant, players, "ABT", winner=0)


@every_table
def test_tie_in_first_round_goes_to_winner_of_second(variant, players):
    check_hand(variant, players, "TA", winner=0)


@every_table
def test_two_tied_rounds_go_to_winner_of_third(variant, players):
    check_hand(variant, players, "TTA", winner=0)


@pytest.mark.parametrize("variant", BRAZILIAN)
def test_three_ties_void_a_brazilian_hand_whatever_it_was_worth(variant):
    scene = Scene(variant, score=(2, 4)).play("0 truco, 1 accept").play_slots(0, 1, 2)
    assert scene.outcome == (None, 0, "void")
    assert scene.score == [2, 4]


@pytest.mark.parametrize("mano", range(4))
def test_three_ties_go_to_the_manos_team_in_argentine_truco(mano):
    scene = Scene("argentino", leader=mano).play(f"{mano} truco, {(mano + 1) % 4} accept").play_slots(0, 1, 2)
    assert scene.outcome == (mano % 2, 2, "rounds")


def test_seats_play_in_order_from_the_leader():
    scene = Scene(leader=2)
    for move in ("2 Kh", "3 Kc", "0 Kd", "1 Ks"):
        assert scene.waiting_for == [int(move[0])]
        scene.play(move)


def test_a_seat_cannot_play_out_of_turn():
    assert Scene().refusal("2 3h", NotYourTurn) == "the table is waiting for seat 0, not seat 2"
    assert Scene().legal(2) == set()


def test_a_card_keeps_its_slot_and_is_played_once():
    scene = Scene(hands="Kd 3d 2d / Ks 2s 3s").play("0 3d, 1 Ks")
    assert scene.private(0)["cards"] == [{"slot": 0, "card": "Kd"}, {"slot": 2, "card": "2d"}]
    assert scene.refusal("0 3d") == "that slot holds no card: it was already played"
    assert scene.refusal("0 down 3d") == "that slot holds no card: it was already played"


def test_strongest_card_takes_the_round_and_its_owner_leads():
    scene = Scene().play("0 Kd, 1 2s, 2 Kh, 3 3c")
    assert (scene.hand["rounds"], scene.hand["takers"], scene.waiting_for) == ([1], [3], [3])


def test_a_manilha_beats_a_three_and_manilhas_never_tie():
    scene = Scene(hands="3d 4d 5d / Qh 4s 5s / Qc 4h 5h / Qs 4c 5c", vira="7d").play_slots(0)
    assert scene.hand["takers"] == [2]


def test_equal_cards_from_both_teams_tie_and_the_same_seat_leads_again():
    scene = Scene(leader=1).play("1 Ks, 2 3h, 3 3c, 0 2d")
    assert (scene.hand["rounds"], scene.hand["takers"], scene.waiting_for) == ([None], [None], [1])


def test_equal_cards_from_partners_take_the_round_and_the_first_of_them_leads():
    scene = Scene(leader=2).play("2 Kh, 3 3c, 0 2d, 1 3s")
    assert (scene.hand["rounds"], scene.waiting_for) == ([1], [3])


def test_a_stronger_card_undoes_a_tie():
    scene = Scene().play("0 2d, 1 2s")
    assert scene.hand["winning"] is None
    assert scene.play("2 3h").hand["winning"] == 2
    assert scene.play("3 2c").hand["takers"] == [2]


@pytest.mark.parametrize(
    ("moves", "leader"),
    [
        ("0 3d, 1 3s, 2 Kh, 3 Kc", 1),
        ("0 3d, 1 3s, 2 3h, 3 3c", 1),
        ("0 3d, 1 Ks, 2 3h, 3 3c", 3),
        ("0 2d, 1 2s, 2 3h, 3 3c", 3),
        ("0 Kd, 1 3s, 2 3h, 3 Kc", 2),
        ("0 2d, 1 2s, 2 3h, 3 Kc", 2),
    ],
)
def test_under_tie_lead_tier_the_card_that_made_the_tie_leads(moves, leader):
    assert Scene(tie_lead="tier").play(moves).waiting_for == [leader]


def test_tie_lead_tier_holds_in_argentine_truco_too():
    assert Scene("argentino", tie_lead="tier").play_slots(0).waiting_for == [1]
