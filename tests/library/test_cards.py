import pytest

import pato
from app.arena.frames import question, room_of
from app.rules.actions import PLAY, PLAY_FACE_DOWN
from app.rules.catalog import VARIANTS, game_for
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


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_three_is_10_and_the_top_four_are_11_to_14_in_every_variant(variant):
    game = game_for(variant)
    state = question(game, game.start(game.deal_from(game.variant.deck), 0), room_of(game), 1)[1]
    assert pato.strength(state, "3c") == 10
    assert sorted(pato.strength(state, card) for card in game.variant.deck)[-5:] == [10, 11, 12, 13, 14]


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
