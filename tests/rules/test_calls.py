"""Truco, raises, their answers, and giving a hand up."""

import pytest

from app.rules.errors import NotYourTurn
from tests.rules.scene import BRAZILIAN, VARIANTS, Scene, with_rounds

LADDERS = {
    "paulista": (1, 3, 6, 9, 12),
    "mineiro": (2, 4, 6, 8, 10, 12),
    "simplificado": (1, 3, 6),
    "argentino": (1, 2, 3, 4),
}
every_step = pytest.mark.parametrize(
    ("variant", "calls"), [(variant, calls) for variant, ladder in LADDERS.items() for calls in range(1, len(ladder))]
)


def climb(scene, calls):
    """Seat 0 calls truco, and the two teams raise in turn."""
    return scene.play(", ".join(f"{number % 2} {'raise' if number else 'truco'}" for number in range(calls)))


@every_step
@pytest.mark.parametrize("players", [4, 2])
def test_an_accepted_call_makes_the_hand_worth_its_value(variant, calls, players):
    value = LADDERS[variant][calls]
    scene = climb(with_rounds(variant, "BB", players), calls)
    assert scene.hand["call"] == {"seat": (calls - 1) % 2, "value": value}
    scene.play(f"{calls % 2} accept")
    assert (scene.hand["value"], scene.hand["call"]) == (value, None)
    assert scene.play_slots(0, 1).outcome == (1, value, "rounds")


@every_step
def test_a_fold_pays_the_callers_what_stood_before_their_call(variant, calls):
    scene = climb(Scene(variant), calls).play(f"{calls % 2 + 2} fold")
    assert scene.outcome == ((calls - 1) % 2, LADDERS[variant][calls - 1], "fold")


def test_a_raise_accepts_the_call_that_it_answers():
    scene = Scene().play("0 truco, 1 raise")
    assert (scene.hand["value"], scene.hand["next_value"]) == (3, 9)
    assert scene.hand["events"][-1] == {"seat": 1, "type": "raise", "value": 6}
    assert scene.play("0 fold").score == [0, 3]


@pytest.mark.parametrize("variant", VARIANTS)
def test_nobody_calls_past_the_top_of_the_ladder(variant):
    calls = len(LADDERS[variant]) - 1
    scene = climb(Scene(variant), calls)
    assert (scene.legal(calls % 2), scene.hand["next_value"]) == ({"accept", "fold"}, None)
    assert scene.refusal(f"{calls % 2} raise") == f"nobody calls past {LADDERS[variant][-1]}, the top of the ladder"


def test_a_call_is_made_on_ones_own_turn():
    assert Scene().refusal("1 truco", NotYourTurn) == "the table is waiting for seat 0, not seat 1"


def test_the_first_call_is_truco():
    assert Scene().refusal("0 raise") == "the first call of a hand is truco, not raise"


@pytest.mark.parametrize("moves", ["0 truco", "0 truco, 1 accept, 0 3d"])
def test_every_later_call_is_a_raise(moves):
    scene = Scene().play(moves)
    assert scene.refusal("1 truco") == "truco is called once a hand: every later call is a raise"
    assert scene.play("1 raise").hand["call"] == {"seat": 1, "value": 6}


@pytest.mark.parametrize(
    ("moves", "seat"),
    [
        ("0 truco, 1 accept", 0),
        ("0 truco, 1 accept, 0 3d, 1 3s", 2),
        ("0 3d, 1 3s, 2 truco, 3 raise, 2 accept, 2 3h", 3),
    ],
)
def test_the_team_that_made_the_last_call_may_not_make_the_next(moves, seat):
    scene = Scene().play(moves)
    assert scene.legal(seat) == {"play"}
    assert scene.refusal(f"{seat} raise") == "your team made the last call, so only the other team may make the next"


@pytest.mark.parametrize("answerer", [0, 2])
def test_either_opponent_answers_and_the_first_answer_binds(answerer):
    scene = Scene().play("0 3d, 1 truco")
    assert scene.waiting_for == [0, 2]
    assert scene.legal(0) == scene.legal(2) == {"accept", "fold", "raise"}
    assert scene.refusal("3 accept", NotYourTurn) == "the table is waiting for seat 0 or 2, not seat 3"
    scene.play(f"{answerer} accept").refusal(f"{2 - answerer} fold", NotYourTurn)


def test_after_the_calls_the_seat_that_was_to_play_plays():
    assert Scene().play("0 3d, 1 truco, 2 raise, 3 raise, 0 accept").waiting_for == [1]


def test_no_card_is_played_while_a_call_waits():
    assert Scene().play("0 truco").refusal("1 3s") == "no card is played while a call is waiting for its answer"


@pytest.mark.parametrize("answer", ["accept", "fold"])
def test_an_answer_needs_a_call(answer):
    assert Scene().refusal(f"0 {answer}") == "no call is waiting for an answer"


def test_a_team_may_call_for_more_than_it_needs():
    assert climb(Scene(score=(10, 10)), 4).hand["call"]["value"] == 12


@pytest.mark.parametrize(("variant", "rules"), [*((v, {}) for v in BRAZILIAN), ("argentino", {"concede": False})])
def test_concede_is_refused_where_the_table_has_it_off(variant, rules):
    scene = Scene(variant, **rules)
    assert scene.hand["concede_value"] is None
    assert scene.refusal("0 concede") == "this table's house rules do not allow concede"


@pytest.mark.parametrize(
    ("moves", "seat", "points"), [("", 0, 1), ("0 truco, 1 accept, 0 3d", 1, 3), ("0 3d, 1 3s", 2, 1)]
)
def test_concede_gives_the_hand_up_at_its_present_value(moves, seat, points):
    scene = Scene(concede=True).play(moves)
    assert scene.hand["concede_value"] == points
    assert scene.play(f"{seat} concede").outcome == (1 - seat % 2, points, "concede")


def test_concede_is_no_answer_to_a_call():
    refusal = Scene(concede=True).play("0 truco").refusal("1 concede")
    assert refusal == "a hand is conceded only on your own turn: to refuse the call that is waiting, fold"
