import pytest

import pato
from app.arena.frames import question, room_of
from app.rules.actions import PLAY, PLAY_FACE_DOWN
from app.rules.catalog import VARIANTS, every_game, game_for
from app.rules.state import Deal
from tests.library.tables import HANDS


def state_after(*actions, score=(0, 0), hands=HANDS):
    game = game_for("paulista")
    match = game.start(Deal(tuple(map(tuple, hands)), "7d"), 0, score)
    for action in actions:
        match = game.apply(match, game.waiting_for(match)[0], action)
    return question(game, match, room_of(game), 1)[1]


def test_strength_follows_the_vira():
    cards = (None, "4c", "Kd", "Ks", "3d", "Qd", "Qc")
    assert [pato.strength(state_after(), card) for card in cards] == [0, 1, 7, 7, 10, 11, 14]
    with pytest.raises(ValueError, match="'1e' is not a card of the paulista deck"):
        pato.strength(state_after(), "1e")


def first_state(game, deal=None, score=(0, 0)):
    return question(game, game.start(deal or game.deal_from(game.variant.deck), 0, score), room_of(game), 1)[1]


def test_strength_and_unseen_follow_every_variant_and_house_rule():
    for game in every_game():
        state = first_state(game)
        strengths = {card: pato.strength(state, card) for card in game.deck}
        assert strengths == game.strengths(state["hand"]["vira"])
        top = list(range(11, 20 if game.variant.name == "uruguayo" else 15))
        assert sorted(set(strengths.values()))[-len(top) :] == top
        assert strengths["3c"] == 10 or "3c" in state["hand"]["manilhas"]
        shown = {state["hand"]["vira"], *(held["card"] for held in state["cards"])}
        assert set(pato.unseen(state)) == set(game.deck) - shown


def test_unseen_counts_both_partners_of_a_trio():
    assert len(pato.unseen(first_state(game_for("paulista", 6), score=(11, 0)))) == 30


def test_counts_follow_the_muestra_and_the_twelve_that_stands_in():
    state = first_state(game_for("uruguayo", 2), Deal((("12o", "7e", "3c"), ("1b", "5e", "6c")), "4o"))
    assert pato.strength(state, "12o") == 18
    assert (pato.envido_count(["12o", "7e", "3c"], state), pato.envido_count(["12o", "7e", "3c"])) == (36, 7)
    assert (pato.flor_count(["12o", "7e", "3e"], state), pato.flor_count(["12o", "7e", "3e"])) == (39, None)
    with pytest.raises(ValueError, match="paulista has no envido"):
        pato.envido_count(["Qc"], state_after())
    with pytest.raises(ValueError, match="three cards, not 2"):
        pato.flor_count(["7e", "3e"])


def test_winning_team_is_none_on_an_empty_or_tied_table():
    tying = [["Kh", "4c", "5c"], *HANDS[1:]]
    assert pato.winning_team(state_after()) is None
    assert pato.winning_team(state_after(PLAY[0], PLAY[0], hands=tying)) is None
    assert pato.winning_team(state_after(PLAY[0], PLAY[2], hands=tying)) == 1
    assert pato.winning_team(state_after(PLAY[0], PLAY[2])) == 0


def test_unseen_leaves_out_own_cards_the_vira_and_what_was_played_face_up():
    state = state_after(*[PLAY[0]] * 4, PLAY_FACE_DOWN[1])
    unseen = pato.unseen(state)
    assert set(VARIANTS["paulista"].deck) - set(unseen) == {"7d", "Qc", "Kd", "5s", "7h", "6s", "2h"}
    assert unseen[-3:] == ["Qd", "Qs", "Qh"]


def test_unseen_counts_the_partners_cards_at_a_final_hand_and_nothing_in_a_blind_one():
    assert len(pato.unseen(state_after(score=(11, 0)))) == 33
    assert len(pato.unseen(state_after(score=(11, 11)))) == 39


def test_envido_count():
    assert pato.envido_count(["7o", "6o", "1e"]) == 33


@pytest.mark.parametrize(
    ("cards", "cause"),
    [([], "at least one card"), (["7o", "Qd"], "'Qd' is not a card"), ([{"slot": 0, "card": "7o"}], "is not a card")],
)
def test_envido_count_names_what_is_not_a_card(cards, cause):
    with pytest.raises(ValueError, match=cause):
        pato.envido_count(cards)
