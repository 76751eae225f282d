"""Face-down play, the final hand and the iron hand."""

import json

import pytest

from app.rules.actions import ENVIDO
from app.rules.errors import NotYourTurn
from tests.rules.scene import BRAZILIAN, Scene, with_rounds

final_hands = pytest.mark.parametrize(
    ("variant", "at", "play", "fold"), [("paulista", 11, 3, 1), ("mineiro", 10, 4, 2)]
)
iron_hands = pytest.mark.parametrize(("variant", "at", "value"), [("paulista", 11, 1), ("mineiro", 10, 2)])


def held(cards):
    return [{"slot": slot, "card": card} for slot, card in enumerate(cards.split())]


@pytest.mark.parametrize("variant", BRAZILIAN)
def test_a_card_is_played_face_down_only_from_the_second_round(variant):
    scene = Scene(variant)
    assert scene.refusal("0 down 3d") == "a card can be played face-down only from the second round"
    assert "play_face_down" in scene.play_slots(0).legal(0)


def test_a_face_down_card_loses_to_the_weakest_card():
    scene = Scene(hands="3d Jc 5d / 2s 4s 5s").play("0 3d, 1 2s, 0 down Jc")
    assert scene.hand["winning"] == 0
    assert scene.play("1 4s").hand["rounds"] == [0, 1]


def test_partners_may_both_play_face_down_in_one_round():
    scene = Scene().play_slots(0).play("0 down 2d, 1 down 2s, 2 down 2h, 3 Kc")
    assert scene.outcome == (1, 1, "rounds")


def test_a_round_of_face_down_cards_is_tied():
    scene = Scene().play_slots(0).play("0 down 2d, 1 down Ks, 2 down Kh, 3 down Kc")
    assert (scene.hand["rounds"], scene.waiting_for) == ([None, None], [0])


def test_a_face_down_card_is_kept_nowhere():
    scene = Scene().play_slots(0).play("0 down 2d")
    assert scene.hand["table"] == [{"seat": 0, "card": None}]
    assert scene.hand["events"][-1] == {"seat": 0, "type": "play_face_down", "card": None}
    assert scene.match.hand.held[0] == (None, None, "Kd")
    assert "2d" not in repr(scene.match)
    assert "2d" not in repr(scene.play("1 2s, 2 Kh, 3 Kc").match)


@final_hands
@pytest.mark.parametrize("team", [0, 1])
def test_the_team_at_the_final_score_decides_before_any_card(variant, at, play, fold, team):
    scene = Scene(variant, score=(4, at) if team else (at, 4), leader=team)
    assert (scene.hand["kind"], scene.hand["leader"], scene.waiting_for) == ("final", team, [team, team + 2])
    assert scene.hand["decision"] == {"team": team, "play": play, "fold": fold}
    assert scene.legal(team) == scene.legal(team + 2) == {"decide"}
    refusal = scene.refusal(f"{team} {scene.hands[team][0]}")
    assert refusal == f"your team must first decide whether to play the hand of {at}"


@final_hands
@pytest.mark.parametrize("seat", range(4))
def test_a_declined_final_hand_gives_the_first_value_away(variant, at, play, fold, seat):
    scene = Scene(variant, score=(4, at) if seat % 2 else (at, 4)).play(f"{seat} no")
    assert scene.outcome == (1 - seat % 2, fold, "declined")
    assert scene.last_hand["events"] == [{"seat": seat, "type": "decide", "play": False}]


@final_hands
@pytest.mark.parametrize("players", [4, 2])
def test_a_final_hand_is_played_for_the_second_value(variant, at, play, fold, players):
    scene = with_rounds(variant, "BB", players, score=(at, 4), leader=1).play("0 yes")
    assert (scene.hand["value"], scene.hand["decision"], scene.waiting_for) == (play, None, [1])
    assert scene.play_slots(0, 1).outcome == (1, play, "rounds")


def test_the_first_decision_binds():
    scene = Scene(score=(11, 4)).play("2 yes")
    assert scene.refusal("0 no") == "the hand of 11 is already decided, and the first decision binds"
    scene.refusal("2 no", NotYourTurn)


@pytest.mark.parametrize("team", [0, 1])
def test_partners_see_each_others_cards_only_until_they_decide(team):
    scene = Scene(score=(4, 11) if team else (11, 4))
    for seat in range(4):
        partner = held(" ".join(scene.hands[(seat + 2) % 4])) if seat % 2 == team else None
        assert scene.private(seat)["partner_cards"] == partner
        assert scene.private(seat)["cards"] == held(" ".join(scene.hands[seat]))
        assert scene.private(seat)["you"] == seat
    scene.play(f"{team} yes")
    assert [scene.private(seat)["partner_cards"] for seat in (0, 1, 2, 3, None)] == [None] * 5


def test_heads_up_there_is_no_partner_to_see():
    scene = Scene(players=2, score=(4, 11))
    assert (scene.waiting_for, scene.private(1)["partner_cards"]) == ([1], None)


@final_hands
def test_neither_team_may_call_in_a_final_hand(variant, at, play, fold):
    scene = Scene(variant, score=(at, 4)).play("0 yes")
    assert scene.hand["next_value"] is None
    assert scene.refusal("0 truco") == scene.play("0 3d").refusal("1 raise") == f"nobody may call in the hand of {at}"


def test_face_down_play_stays_allowed_in_a_final_hand():
    assert Scene(score=(11, 4)).play("0 yes").play_slots(0).legal(0) == {"play", "play_face_down"}


def test_a_final_hand_may_be_conceded_only_after_its_decision():
    scene = Scene(score=(11, 4), concede=True)
    assert scene.legal(0) == {"decide"}
    assert scene.play("0 yes, 0 concede").outcome == (1, 3, "concede")


@pytest.mark.parametrize(
    ("variant", "score"),
    [("simplificado", (5, 0)), ("simplificado", (5, 5)), ("paulista", (10, 10)), ("mineiro", (8, 8))],
)
def test_no_other_score_makes_a_final_hand(variant, score):
    scene = Scene(variant, score=score)
    assert (scene.hand["kind"], scene.legal(0)) == ("normal", {"play", "truco"})
    assert scene.refusal("0 yes") == "there is nothing to decide: only a final hand opens with a decision"


@iron_hands
def test_the_iron_hand_is_worth_the_first_value_and_ends_the_match(variant, at, value):
    scene = with_rounds(variant, "BB", score=(at, at)).play_slots(0, 1)
    assert (scene.last_hand["kind"], scene.outcome, scene.winner) == ("iron", (1, value, "rounds"), 1)


@iron_hands
@pytest.mark.parametrize("iron_hand", ["blind", "open"])
def test_the_iron_hand_has_no_decision_no_call_and_no_face_down_card(variant, at, value, iron_hand):
    scene = Scene(variant, score=(at, at), iron_hand=iron_hand).play_slots(0)
    assert (scene.legal(0), scene.hand["next_value"]) == ({"play"}, None)
    assert scene.refusal("0 yes") == "there is nothing to decide: only a final hand opens with a decision"
    assert scene.refusal("0 truco") == "nobody may call in the iron hand"
    assert scene.refusal("0 down 2d") == "no card is played face-down in the iron hand"


def test_in_the_iron_hand_a_seat_picks_a_slot_blind_and_the_card_shows_as_it_lands():
    scene = Scene(score=(11, 11)).play("0 2d")
    assert scene.hand["table"] == [{"seat": 0, "card": "2d"}]
    cards = [{"slot": 0, "card": None}, {"slot": 2, "card": None}]
    assert scene.private(0) == {"you": 0, "cards": cards, "partner_cards": None, "legal": []}
    assert scene.private(None)["cards"] == []


def test_in_the_iron_hand_neither_legal_nor_a_refusal_gives_a_card_away():
    def told(hands):
        scene = Scene(hands=hands, score=(11, 11), vira="7d").play("0 3d, 1 4s")
        refusals = [scene.refusal(f"0 {move}") for move in ("3d", "truco", "accept", f"down {scene.hands[0][1]}")]
        return json.dumps([scene.private(0), refusals])

    assert told("3d Qc 4d / 4s 5s 6s") == told("3d 5h Kh / 4s Qh Qs")


def test_an_open_iron_hand_shows_a_seat_its_own_cards_alone():
    view = Scene(score=(11, 11), iron_hand="open").private(0)
    assert (view["cards"], view["partner_cards"]) == (held("3d 2d Kd"), None)


def test_a_void_iron_hand_is_followed_by_another():
    scene = Scene(score=(11, 11)).play_slots(0, 1, 2).deal_again()
    assert (scene.last_hand["ending"], scene.hand["kind"], scene.hand["leader"]) == ("void", "iron", 1)


@pytest.mark.parametrize("call", ENVIDO)
def test_envido_at_a_brazilian_table_is_refused_as_another_game(call):
    refusal = Scene("mineiro").refusal(f"0 {call}")
    assert refusal == f"{call} belongs to Argentine truco and its kin, and this table plays mineiro"
