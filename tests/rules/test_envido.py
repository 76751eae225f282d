"""The envido: counts, who may open it, its chain, and what it pays."""

from itertools import product

import pytest

from app.rules.argentine.cards import envido_count
from app.rules.errors import NotYourTurn
from tests.rules.scene import Scene

CALLS = {"E": "envido", "R": "real_envido", "F": "falta_envido"}
FALTA = None
CHAINS = {
    "E": (2, 1),
    "R": (3, 1),
    "F": (FALTA, 1),
    "EE": (4, 2),
    "ER": (5, 2),
    "EF": (FALTA, 2),
    "RF": (FALTA, 3),
    "EER": (7, 4),
    "EEF": (FALTA, 4),
    "ERF": (FALTA, 5),
    "EERF": (FALTA, 7),
}
SCORES = [(30, (0, 0), 30), (30, (7, 19), 11), (30, (22, 3), 8), (30, (29, 29), 1), (15, (0, 0), 15), (15, (4, 13), 2)]
"""The target, the score, and what the team ahead lacks."""
SEAT_1_HAS_33 = "3e 2b 4o / 7o 6o 4c / 3o 2c 4e / 3c 2e 4b"


def table(**terms):
    return Scene("argentino", SEAT_1_HAS_33, **terms)


def called(chain, **terms):
    """The teams make the chain's calls in turn, from seat 0."""
    return table(**terms).play(", ".join(f"{number % 2} {CALLS[letter]}" for number, letter in enumerate(chain)))


@pytest.mark.parametrize(
    ("cards", "count"),
    [
        pytest.param("7o 6o 1e", 33, id="two of a suit count 20 plus both"),
        pytest.param("2c 7e 1c", 23, id="a pair beats a higher single card"),
        pytest.param("12b 5b 4c", 25, id="a figure is worth nothing"),
        pytest.param("10e 11e 7o", 20, id="two figures count 20"),
        pytest.param("5o 7o 2o", 32, id="the best two of three"),
        pytest.param("5o 6o 7o", 33, id="the best two, wherever they were dealt"),
        pytest.param("3e 6b 12o", 6, id="no pair: the best card"),
        pytest.param("10e 11b 12o", 0, id="three unmatched figures"),
    ],
)
def test_count(cards, count):
    assert envido_count(cards.split()) == count


@pytest.mark.parametrize("chain", CHAINS)
def test_an_accepted_chain_pays_the_best_count(chain):
    for (target, score, falta), players in product(SCORES, (4, 2)):
        points = CHAINS[chain][0] or falta
        scene = called(chain, score=score, target=target, players=players)
        assert scene.hand["envido"]["accept"] == points
        assert scene.play(f"{len(chain) % 2} accept").score == [score[0], score[1] + points]
        assert scene.winner == (1 if score[1] + points >= target else None)


@pytest.mark.parametrize("chain", CHAINS)
def test_a_refused_chain_pays_the_last_caller(chain):
    for (target, score, _), players in product(SCORES, (4, 2)):
        points, callers = CHAINS[chain][1], (len(chain) - 1) % 2
        scene = called(chain, score=score, target=target, players=players)
        assert scene.hand["envido"]["fold"] == points
        after = scene.play(f"{1 - callers} fold").score
        assert (after[callers], after[1 - callers]) == (score[callers] + points, score[1 - callers])
        assert scene.winner == (callers if after[callers] >= target else None)


@pytest.mark.parametrize("chain", CHAINS)
def test_the_chains_of_the_table_are_the_only_ones(chain):
    scene = called(chain, score=(7, 19))
    raises = {call: CHAINS[chain + letter][0] or 11 for letter, call in CALLS.items() if chain + letter in CHAINS}
    assert scene.hand["envido"]["raises"] == raises
    assert scene.waiting_for == [len(chain) % 2, len(chain) % 2 + 2]
    assert all(scene.legal(seat) == {"accept", "fold", *raises} for seat in scene.waiting_for)


@pytest.mark.parametrize(
    ("chain", "call", "refusal"),
    [
        ("EE", "envido", "envido is called at most twice in a chain"),
        ("R", "real_envido", "real_envido is called only once in a chain"),
        ("EF", "falta_envido", "falta_envido is called only once in a chain"),
        ("R", "envido", "envido cannot follow real_envido: a chain never goes back down"),
        ("ERF", "real_envido", "real_envido cannot follow falta_envido: a chain never goes back down"),
    ],
)
def test_a_call_outside_the_chain_is_refused_with_its_rule(chain, call, refusal):
    assert called(chain).refusal(f"{len(chain) % 2} {call}") == refusal


@pytest.mark.parametrize("mano", range(4))
def test_each_seat_may_open_on_its_turn_in_the_first_round(mano):
    scene = table(leader=mano)
    for seat in [(mano + offset) % 4 for offset in range(4)]:
        assert scene.legal(seat) == {"play", "truco", "concede", *CALLS.values()}
        scene.refusal(f"{(seat + 1) % 4} envido", NotYourTurn)
        scene.play(f"{seat} {scene.hands[seat][0]}")
    assert scene.refusal("1 envido") == "an envido can be opened only in the first round"


@pytest.mark.parametrize("answer", ["accept", "fold"])
def test_the_envido_is_played_at_most_once_a_hand(answer):
    scene = table().play(f"0 envido, 1 {answer}")
    assert scene.refusal("0 real_envido") == "the envido is played at most once a hand"
    assert scene.hand["envido"]["raises"] == {}


@pytest.mark.parametrize("answer", ["accept", "raise"])
def test_no_envido_once_a_truco_is_accepted(answer):
    refusal = table().play(f"0 truco, 1 {answer}").refusal("0 envido")
    assert refusal == "an envido cannot be opened once a truco has been accepted"


@pytest.mark.parametrize("mano", range(4))
def test_only_a_seat_that_has_not_played_may_answer_truco_with_envido(mano):
    second, third = (mano + 1) % 4, (mano + 2) % 4
    scene = table(leader=mano)
    scene.play(f"{mano} {scene.hands[mano][0]}, {second} truco")
    assert scene.legal(third) == {"accept", "fold", "raise", *CALLS.values()}
    assert scene.refusal(f"{mano} envido") == "an envido can be opened only by a seat that has not yet played a card"


def test_a_seat_that_has_played_may_still_answer_and_raise_an_envido():
    assert table().play("0 3e, 1 envido, 0 real_envido").waiting_for == [1, 3]


@pytest.mark.parametrize("answer", ["accept", "fold"])
def test_a_truco_still_waits_after_the_envido_that_came_first(answer):
    scene = table().play("0 truco, 3 envido")
    assert (scene.waiting_for, scene.hand["call"]) == ([0, 2], {"seat": 0, "value": 2})
    scene.play(f"2 {answer}")
    assert (scene.waiting_for, scene.hand["value"], scene.legal(1)) == ([1, 3], 1, {"accept", "fold", "raise"})
    assert scene.play("1 fold").outcome == (0, 1, "fold")


@pytest.mark.parametrize("move", ["7o", "truco", "raise", "concede"])
def test_nothing_else_is_done_while_an_envido_waits(move):
    assert called("E").refusal(f"1 {move}") == "an envido is waiting for its answer, and is settled first"


@pytest.mark.parametrize("answer", ["accept", "fold"])
def test_a_seat_scores_the_envido_for_its_team(answer):
    scene = Scene("argentino", "3e 2b 4o / 3c 2e 4b / 3o 2c 4e / 7o 6o 4c", leader=3).play(f"3 envido, 0 {answer}")
    assert scene.hand["envido"]["result"]["winner"] == 1


def test_refusing_the_envido_leaves_the_hand_going():
    scene = called("E").play("1 fold")
    assert scene.hand["events"] == [{"seat": 0, "type": "envido"}, {"seat": 1, "type": "fold", "bet": "envido"}]
    assert scene.play("0 3e, 1 7o, 2 3o, 3 3c, 1 6o, 2 4e, 3 2e, 0 4o").outcome == (1, 1, "rounds")
    assert (scene.score, scene.last_hand["envido"]) == ([1, 1], {"winner": 0, "points": 1})


@pytest.mark.parametrize("answer", ["accept", "fold"])
@pytest.mark.parametrize("opener", range(4))
def test_every_side_bet_returns_the_turn_to_where_it_was(opener, answer):
    for chain in CHAINS:
        scene = table(score=(20, 0))
        scene.play(", ".join(f"{seat} {scene.hands[seat][0]}" for seat in range(opener)))
        scene.play(", ".join(f"{(opener + number) % 4} {CALLS[letter]}" for number, letter in enumerate(chain)))
        assert scene.play(f"{(opener + len(chain)) % 4} {answer}").waiting_for == [opener]


@pytest.mark.parametrize("answer", ["accept", "fold"])
def test_an_envido_that_ends_the_match_leaves_a_waiting_truco_unscored(answer):
    scene = table(score=(29, 29)).play(f"0 truco, 1 envido, 0 {answer}")
    assert (scene.outcome, scene.winner, scene.waiting_for) == ((None, 0, "envido"), 1, [])
    assert scene.score == [29, 31 if answer == "accept" else 30]
    assert not scene.game.needs_deal(scene.match)


def test_what_each_opening_is_worth_is_shown_until_it_is_too_late():
    scene = table(score=(7, 19))
    assert scene.hand["envido_openings"] == {"envido": 2, "real_envido": 3, "falta_envido": 11}
    assert table().play("0 truco").hand["envido_openings"]["falta_envido"] == 30
    scene.play(", ".join(f"{seat} {scene.hands[seat][0]}" for seat in range(4)))
    for late in (scene, table().play("0 envido"), table().play("0 truco, 1 accept")):
        assert late.hand["envido_openings"] == {}
