"""Flor: singing it, flor against flor, and what is shown of it."""

from itertools import product

import pytest

from app.rules.errors import NotYourTurn
from tests.rules.scene import Scene

FLORES = ["7e 6e 5e", "7b 6b 4b", "1o 2o 3o", "1c 2c 10c", "10e 11e 1e", "10b 11b 12b"]
"""By seat. They count 38, 37, 26, 23, 21 and 20."""
PLAIN = ["12e 4o 3c", "2e 5o 4c", "3e 6o 5c", "4e 7o 6c", "1b 10o 7c", "2b 11o 11c"]
TABLE = {
    "": (4, 3),
    "contraflor": (6, 4),
    "contraflor_al_resto": (None, 4),
    "contraflor contraflor_al_resto": (None, 6),
}
"""The bets so far, and what they pay if accepted and if refused. `None` is the falta."""


def dealt(*holders, players=6, best=0, **terms):
    """A Gaúcho hand to 24, in which these seats hold a flor and seat `best`, 0 or 1, the better one."""
    flores = [FLORES[best], FLORES[1 - best], *FLORES[2:]]
    hands = [flores[seat] if seat in holders else PLAIN[seat] for seat in range(players)]
    return Scene("gaucho", " / ".join(hands), players=players, **terms)


def sung(*holders, **terms):
    scene = dealt(*holders, **terms)
    for _ in holders:
        scene.play(f"{scene.waiting_for[0]} flor")
    return scene


def flor_of(scene):
    return scene.hand["flor"]["result"] if scene.hand else scene.last_hand["flor"]


def test_each_holder_must_sing_in_order_from_the_mano_before_anything_else():
    scene = dealt(0, 2, 4, leader=1)
    for seat in (2, 4, 0):
        assert (scene.waiting_for, scene.private(seat)["legal"], scene.score) == ([seat], [{"type": "flor"}], [0, 0])
        assert scene.refusal(f"{seat} truco") == "a flor is sung and settled before any card or call"
        assert scene.refusal(f"{seat} contraflor") == "you hold a flor, and must sing it first"
        scene.refusal("1 2e", NotYourTurn)
        scene.play(f"{seat} flor")
    assert scene.hand["events"] == [{"seat": seat, "type": "flor"} for seat in (2, 4, 0)]
    assert scene.waiting_for == [1]


@pytest.mark.parametrize(("holders", "score"), [((0,), [3, 0]), ((1, 5), [0, 6]), ((0, 2, 4), [9, 0])])
def test_one_team_scores_3_for_each_flor(holders, score):
    scene = sung(*holders)
    assert scene.score == score
    assert scene.hand["flor"] == {
        "sung": [*holders],
        "chain": [],
        "accept": None,
        "fold": None,
        "raises": {},
        "said": [],
        "result": {"winner": holders[0] % 2, "points": max(score)},
    }


@pytest.mark.parametrize("bets", TABLE)
@pytest.mark.parametrize(
    ("score", "falta", "faltas"),
    [
        ((0, 0), "leader", [24, 24]),
        ((3, 11), "leader", [13, 13]),
        ((22, 5), "leader", [2, 2]),
        ((3, 11), "match", [21, 13]),
        ((3, 12), "match", [12, 12]),
    ],
)
def test_every_cell_of_the_table_with_one_two_and_three_flores_a_team(bets, score, falta, faltas):
    accepted, refused = TABLE[bets]
    calls = bets.split()
    asked = 1 - len(calls) % 2
    for *flores, best, answer in product((1, 2, 3), (1, 2, 3), (0, 1), ("accept", "fold")):
        holders = [[*range(team, 2 * flores[team], 2)] for team in (0, 1)]
        scene = sung(*holders[0], *holders[1], best=best, score=score, falta=falta)
        worth = faltas if accepted is None else [accepted + 3 * (count - 1) for count in flores]
        for call in calls:
            offered = scene.hand["flor"]["raises"][call]
            scene.play(f"{scene.waiting_for[-1]} {call}")
            assert offered == scene.hand["flor"]["accept"]
        given = refused + 3 * (flores[1 - asked] - 1)
        assert scene.waiting_for == holders[asked]
        assert (scene.hand["flor"]["accept"], scene.hand["flor"]["fold"]) == (worth, given)
        winner, points = (best, worth[best]) if answer == "accept" else (1 - asked, given)
        scene.play(f"{holders[asked][-1]} {answer}")
        assert flor_of(scene) == {"winner": winner, "points": points}
        assert scene.score == [score[team] + points * (team == winner) for team in (0, 1)]
        assert scene.winner == (winner if scene.score[winner] >= 24 else None)


@pytest.mark.parametrize(
    ("moves", "raises"),
    [
        ("", ["contraflor", "contraflor_al_resto"]),
        ("1 contraflor", ["contraflor_al_resto"]),
        ("1 contraflor_al_resto", []),
        ("1 contraflor, 0 contraflor_al_resto", []),
    ],
)
def test_a_raise_only_goes_higher(moves, raises):
    scene = sung(0, 1).play(moves)
    (seat,) = scene.waiting_for
    assert [action["type"] for action in scene.private(seat)["legal"]] == ["accept", "fold", *raises]
    assert [*scene.hand["flor"]["raises"]] == raises
    assert scene.hand["flor"]["chain"] == scene.hand["events"][2:]
    if moves:
        cause = f"contraflor cannot follow {moves.split()[-1]}: each raise of a flor goes higher"
        assert scene.refusal(f"{seat} contraflor") == cause


def test_only_the_holders_of_the_team_that_did_not_sing_first_are_asked():
    assert sung(0, 2, 3, leader=1).waiting_for == [3]
    assert sung(0, 2, 3, leader=3).waiting_for == [0, 2]
    assert sung(0, 1, 5, leader=4).waiting_for == [0]


def test_nothing_is_offered_until_the_last_flor_is_sung():
    flor = dealt(0, 1, 2).play("0 flor, 1 flor").hand["flor"]
    assert (flor["sung"], flor["accept"], flor["fold"], flor["raises"], flor["result"]) == (
        [0, 1],
        None,
        None,
        {},
        None,
    )


def test_the_holders_alone_say_their_counts():
    scene = sung(1, 2, 3, 4, leader=2).play("3 accept")
    said = [(each["seat"], each["count"]) for each in scene.hand["flor"]["said"]]
    assert said == [(2, 26), (3, None), (1, 37), (4, None)]
    assert scene.hand["events"][-1] == {"seat": 3, "type": "accept", "bet": "flor"}
    assert scene.waiting_for == [2]


@pytest.mark.parametrize("mano", [0, 1])
def test_equal_flores_go_to_the_seat_nearer_the_mano(mano):
    scene = Scene("gaucho", "1e 2e 7e / 1b 3b 6b", leader=mano)
    assert flor_of(scene.play(f"{mano} flor, {1 - mano} flor, {1 - mano} accept")) == {"winner": mano, "points": 4}


def test_only_the_scoring_teams_flores_are_shown_and_only_when_the_hand_ends():
    scene = sung(0, 1, 3).play("1 contraflor, 0 fold")
    assert scene.hand["events"][-1] == {"seat": 0, "type": "fold", "bet": "flor"}
    assert "7b" not in str(scene.public)
    scene.play("0 7e, 1 6b, 2 concede")
    assert scene.last_hand["flor"] == {"winner": 1, "points": 7}
    assert scene.last_hand["flor_showdown"] == {
        "said": [],
        "shown": [
            {"seat": 1, "cards": ["4b", "6b", "7b"], "count": 37},
            {"seat": 3, "cards": ["10c", "1c", "2c"], "count": 23},
        ],
    }


def test_a_flor_that_reaches_the_target_ends_the_match():
    scene = sung(0, 1, score=(20, 0)).play("1 accept")
    assert (scene.winner, scene.score, scene.outcome) == (0, [24, 0], (None, 0, "flor"))
    assert scene.last_hand["flor_showdown"]["said"] == [{"seat": 0, "count": 38}, {"seat": 1, "count": None}]


def test_a_flor_rules_out_the_envido_and_the_mazos_extra_point():
    scene = sung(1)
    assert (scene.hand["envido_openings"], scene.hand["concede_value"]) == ({}, 1)
    assert scene.refusal("0 envido") == "there is no envido in a hand in which a flor is sung"
    assert scene.play("0 truco").legal(1) == {"accept", "fold", "raise"}
    assert sung(1).play("0 concede").outcome == (1, 1, "concede")


def test_a_seat_is_told_its_own_count_alone():
    scene = dealt(0, 3)
    assert [scene.private(seat)["flor_count"] for seat in (0, 1, 3, None)] == [38, None, 23, None]
    assert scene.game.private_view(None, 0)["flor_count"] is None


def test_a_hand_with_no_flor_is_played_as_ever():
    scene = dealt()
    assert (scene.hand["flor"], scene.private(0)["flor_count"]) == (None, None)
    assert scene.refusal("0 flor") == "your cards are not a flor"
    scene.play("0 envido, 1 fold, 0 concede")
    assert (scene.last_hand["flor"], scene.last_hand["flor_showdown"]) == (None, None)


def test_a_settled_flor_takes_no_more_calls():
    scene = sung(0)
    assert scene.refusal("0 flor") == "your flor is already sung"
    assert sung(1).refusal("0 flor") == "your cards are not a flor"
    cause = "contraflor answers the other team's flor, and none is waiting for an answer"
    assert scene.refusal("0 contraflor") == dealt().refusal("0 contraflor") == cause


def test_without_flor_three_of_a_suit_are_an_envido():
    scene = dealt(0, flor=False)
    assert "flor" not in scene.hand and "flor_count" not in scene.private(0)
    assert scene.refusal("0 flor") == "this table's house rules do not allow flor"
    assert scene.play("0 envido, 1 accept").hand["envido"]["said"][0] == {"seat": 0, "count": 33}
    assert "flor" not in scene.play("0 concede").last_hand
    assert Scene().refusal("0 flor") == "flor belongs to Argentine truco and its kin, and this table plays paulista"


def test_argentine_truco_has_flor_by_option():
    assert Scene("argentino", "7e 6e 5e / 1b 2o 3c", flor=True).play("0 flor").score == [3, 0]
