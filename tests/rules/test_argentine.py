"""The envido's showdown, going to the mazo, and what Argentine truco does not have."""

from itertools import product

import pytest

from app.rules.argentine.envido import from_mano, showdown
from tests.rules.scene import Scene


def in_order(counts, mano):
    return {seat: counts[seat] for seat in from_mano(mano, len(counts))}


def spoken(said):
    return ", ".join(f"{saying['seat']} {'buenas' if saying['count'] is None else saying['count']}" for saying in said)


@pytest.mark.parametrize(
    ("counts", "mano", "said"),
    [
        pytest.param((30, 20, 33, 25), 0, "0 30, 1 buenas, 3 buenas", id="the leading team's partner stays silent"),
        pytest.param((20, 25, 28, 31), 0, "0 20, 1 25, 2 28, 3 31", id="each takes the lead"),
        pytest.param((20, 25, 7, 33), 0, "0 20, 1 25, 2 buenas", id="it stops when the team behind is out"),
        pytest.param((20, 7, 30, 25), 0, "0 20, 1 buenas, 3 25, 2 30", id="a passed-over seat speaks once behind"),
        pytest.param((27, 27, 0, 27), 0, "0 27, 1 buenas, 3 buenas", id="the mano wins equal counts"),
        pytest.param((20, 7, 25, 25), 0, "0 20, 1 buenas, 3 25, 2 25", id="an earlier seat takes an equal count"),
        pytest.param((25, 25, 20, 7), 2, "2 20, 3 buenas, 1 25, 0 25", id="earlier is counted from the mano"),
        pytest.param((0, 0), 1, "1 0, 0 buenas", id="heads-up, and a count of nothing is still said"),
    ],
)
def test_showdown(counts, mano, said):
    assert spoken(showdown(in_order(counts, mano))) == said


@pytest.mark.parametrize("players", [4, 2])
def test_the_showdown_always_finds_the_team_of_the_best_count(players):
    for counts, mano in product(product(range(4), repeat=players), range(players)):
        best = max([(mano + offset) % players for offset in range(players)], key=counts.__getitem__)
        said = [saying for saying in showdown(in_order(counts, mano)) if saying["count"] is not None]
        assert said[-1]["seat"] % 2 == best % 2


def test_the_mano_speaks_first_whoever_accepted_and_no_losing_count_is_shown():
    scene = Scene("argentino", "3e 2e 4o / 7o 6o 4c / 3o 2c 4e / 3c 5c 4b", leader=1).play("1 envido, 2 accept")
    assert spoken(scene.hand["envido"]["said"]) == "1 33, 2 buenas, 0 buenas"
    assert scene.hand["envido"]["result"] == {"winner": 1, "points": 2}


def test_a_played_card_still_counts():
    scene = Scene("argentino", "7e 6e 4o / 7o 5o 4c").play("0 7e, 1 envido, 0 accept")
    assert (spoken(scene.hand["envido"]["said"]), scene.private(0)["envido_count"]) == ("0 33, 1 buenas", 33)


@pytest.mark.parametrize(
    ("cards", "played", "shown"),
    [
        pytest.param("7e 4o 6e", "4o", ["6e", "7e"], id="a pair"),
        pytest.param("7e 4o 6e", "7e", ["6e", "7e"], id="a pair, half of it played"),
        pytest.param("2e 7b 6o", "2e", ["7b"], id="a single card"),
        pytest.param("10e 7e 11e", "11e", ["11e", "7e"], id="a played card sooner than a hidden one"),
    ],
)
def test_the_cards_of_the_winning_count_are_shown_when_the_hand_ends(cards, played, shown):
    scene = Scene("argentino", f"5e 3b 4c / {cards}").play(f"0 envido, 1 accept, 0 5e, 1 {played}")
    assert not [card for card in shown if card != played and card in repr(scene.public)]
    said = scene.hand["envido"]["said"]
    assert scene.play(f"{scene.hand['to_play']} concede").last_hand["showdown"] == {
        "said": said,
        "seat": 1,
        "cards": shown,
    }


def test_a_refused_envido_shows_no_count_and_no_card():
    scene = Scene("argentino").play("0 envido, 1 fold")
    assert scene.hand["envido"]["said"] == []
    assert scene.play("0 concede").last_hand["showdown"] is None


@pytest.mark.parametrize(
    ("moves", "seat", "points"),
    [
        pytest.param("", 0, 2, id="one more while the envido could be opened"),
        pytest.param("0 3e, 1 3b, 2 3o", 3, 2, id="for the last seat too"),
        pytest.param("0 envido, 1 fold", 0, 1, id="not once the envido is played"),
        pytest.param("0 truco, 1 raise, 0 accept", 0, 3, id="not once a truco is accepted"),
        pytest.param("0 3e, 1 3b, 2 3o, 3 3c", 0, 1, id="not in the second round"),
    ],
)
def test_the_price_of_going_to_the_mazo(moves, seat, points):
    scene = Scene("argentino").play(moves)
    assert scene.hand["concede_value"] == points
    assert scene.play(f"{seat} concede").outcome == (1 - seat % 2, points, "concede")


@pytest.mark.parametrize(("move", "kind"), [("down 2b", "play_face_down"), ("yes", "decide")])
def test_a_brazilian_action_is_refused_as_another_game(move, kind):
    refusal = Scene("argentino").play_slots(0).refusal(f"0 {move}")
    assert refusal == f"{kind} belongs to the Brazilian games, and this table plays argentino"


def test_the_shared_rules_refuse_in_their_own_words():
    refusal = Scene("argentino").play("0 truco, 1 accept").refusal("0 raise")
    assert refusal == "your team made the last call, so only the other team may make the next"


@pytest.mark.parametrize("score", [(29, 3), (29, 29), (11, 11)])
def test_there_is_no_final_hand(score):
    scene = Scene("argentino", score=score)
    assert (scene.hand["kind"], "truco" in scene.legal(0)) == ("normal", True)
