"""Refereeing one hand record."""

import pytest

from app.rules.errors import BadRecord, IllegalAction, ImpossibleSetup, NotYourTurn
from app.rules.records import checked_record, differences, played, referee

PLAY, TRUCO, FOLD = {"seat": 0, "type": "play", "card": "3d"}, {"seat": 1, "type": "truco"}, {"seat": 0, "type": "fold"}
RECORD = {
    "variant": "paulista",
    "score": [0, 0],
    "leader": 0,
    "vira": "7d",
    "hands": [["4c", "Qh", "3d"], ["Kd", "6s", "2h"]],
    "actions": [PLAY, TRUCO, FOLD],
}
ARGENTINE = {
    "variant": "argentino",
    "vira": None,
    "score": [3, 10],
    "hands": [["7o", "6o", "1e"], ["12b", "5b", "4c"]],
    "actions": [{"seat": 0, "type": "falta_envido"}, {"seat": 1, "type": "accept"}, {"seat": 0, "type": "concede"}],
}


def result(**changes):
    return referee(checked_record(RECORD | changes))


def refusal(error, **changes):
    with pytest.raises(error) as refused:
        result(**changes)
    return str(refused.value)


def test_a_record_gives_its_rounds_winner_and_points():
    assert result() == {"rounds": [], "winner": 1, "points": 1}


@pytest.mark.parametrize(
    ("terms", "falta"),
    [({}, 20), ({"target": 15}, 5), ({"rules": {"target": 15}}, 5), ({"target": 15, "rules": {"target": 15}}, 5)],
)
def test_an_argentine_record_adds_its_envido_and_plays_to_its_target(terms, falta):
    assert result(**ARGENTINE, **terms) == {
        "rounds": [],
        "winner": 1,
        "points": 1,
        "envido": {"winner": 0, "points": falta},
    }


def test_a_record_is_played_as_the_first_hand_of_a_match():
    assert played(checked_record(RECORD))["number"] == 1


def test_a_record_may_name_house_rules():
    actions = [{"seat": 0, "type": "concede"}]
    assert result(actions=actions, rules={"concede": True}, target=12)["winner"] == 1
    assert refusal(IllegalAction, actions=actions) == "action 1: this table's house rules do not allow concede"


def test_a_record_names_a_face_down_card_and_a_decision():
    actions = [
        {"seat": 0, "type": "decide", "play": True},
        PLAY,
        {"seat": 1, "type": "play", "card": "6s"},
        {"seat": 0, "type": "play_face_down", "card": "Qh"},
        {"seat": 1, "type": "play", "card": "Kd"},
        {"seat": 1, "type": "play", "card": "2h"},
        {"seat": 0, "type": "play", "card": "4c"},
    ]
    assert result(score=[11, 0], actions=actions) == {"rounds": [0, 1, 1], "winner": 1, "points": 3}


def test_letter_case_stray_spaces_and_unknown_fields_do_not_matter():
    rough = {"variant": " Paulista ", "vira": "7D", "hands": [["4C", "qh", " 3d "], ["kD", "6s", "2h"]], "note": "x"}
    assert result(**rough, actions=[{"seat": 0, "type": " PLAY ", "card": "3D", "auto": True}, TRUCO, FOLD]) == result()


@pytest.mark.parametrize(
    ("action", "error", "cause"),
    [
        ({"seat": 1, "type": "truco"}, NotYourTurn, "the table is waiting for seat 0, not seat 1"),
        ({"seat": 2, "type": "truco"}, BadRecord, "a seat is from 0 to 1"),
        ({"seat": -1, "type": "truco"}, BadRecord, "a seat is from 0 to 1"),
        ({"seat": 0, "type": "decide"}, BadRecord, "decide needs the field play, true or false"),
        (
            {"seat": 0, "type": "play", "slot": 0},
            BadRecord,
            "play needs the field card: a record names the card, not the slot",
        ),
        (PLAY | {"card": "Kd"}, IllegalAction, "seat 0 does not hold 'Kd': it holds ['4c', 'Qh', '3d']"),
        (PLAY | {"card": "x" * 99}, IllegalAction, "seat 0 does not hold 'Xxxxxxxxxxxx': it holds ['4c', 'Qh', '3d']"),
        (
            {"seat": 0, "type": "x" * 99},
            BadRecord,
            f"'{'x' * 20}' is not an action: the types are play, play_face_down, truco, raise, accept, fold, decide, "
            "concede, envido, real_envido, falta_envido, flor, contraflor, contraflor_al_resto",
        ),
    ],
)
def test_a_bad_action_is_named_by_its_number_and_cause(action, error, cause):
    assert refusal(error, actions=[action]) == f"action 1: {cause}"


def test_a_card_is_played_once():
    actions = [PLAY, {"seat": 1, "type": "play", "card": "Kd"}, PLAY]
    assert refusal(IllegalAction, actions=actions) == "action 3: seat 0 does not hold '3d': it holds ['4c', 'Qh']"


def test_a_record_is_one_whole_hand():
    assert refusal(IllegalAction, actions=[PLAY, TRUCO, FOLD, PLAY]) == "action 4: the hand is already over"
    hands = [*RECORD["hands"], ["5s", "Jc", "As"], ["7h", "4d", "Kc"]]
    cause = refusal(BadRecord, hands=hands, actions=[PLAY, TRUCO])
    assert cause == "the actions stop before the hand is over: the table is waiting for seat 0 or 2"


def test_a_record_starts_from_a_state_that_can_occur():
    assert refusal(ImpossibleSetup, leader=2) == "the leader is a seat, from 0 to 1"
    assert refusal(ImpossibleSetup, score=[12, 0]) == "a score before a hand is from 0 to 11: the target is 12"
    assert refusal(ImpossibleSetup, vira=None) == "a deal of paulista needs a vira"
    assert refusal(ImpossibleSetup, target=12, rules={"target": 15}) == "target and rules.target disagree"


def test_a_field_of_the_wrong_type_is_named():
    assert refusal(BadRecord, score=[0, "3"]) == "not a hand record: expected `int`, got `str` at `score[1]`"
    assert len(refusal(BadRecord, rules={"tie_lead": "x" * 9999})) < 300


def test_each_wrongly_stated_field_is_named_with_its_true_value():
    true = {"rounds": [0, None], "winner": 0, "points": 1}
    assert list(differences(true | {"envido": None}, true)) == []
    stated = {"rounds": [0, 0], "winner": 0, "points": 3}
    assert list(differences(stated, true)) == ["rounds is [0,null], not [0,0]", "points is 1, not 3"]
