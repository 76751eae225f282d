"""Blunders that the Duck never makes. Its network scores all moves alike here, so only the vetoes can pass these
tests. With the default vira the kings are the manilhas, and `Kc` is the zap."""

from itertools import permutations
from random import Random

import pytest
from msgspec.structs import replace

from app.bots.baselines import random_bot
from app.bots.duck import choice, duck
from app.bots.duck.certainty import can_win, cannot_lose
from app.bots.duck.situation import Situation
from app.rules.catalog import game_for
from app.rules.options import HouseRules
from bench.duck.league import game_named
from bench.duck.soundness import KINDS, count_faults
from tests.bots.frames import choices, frame_of, position, wander
from tests.rules.random_play import EVERY_TABLE


class NoOpinion:
    def scores(self, values):
        return [0.0] * 32


@pytest.fixture(autouse=True)
def no_opinion(monkeypatch):
    monkeypatch.setattr(choice, "NETWORKS", dict.fromkeys(choice.NETWORKS, NoOpinion()))


def moves(*args, **terms):
    return set(choices(duck, position(*args, **terms)))


def test_nothing_is_vetoed_in_a_hand_that_could_go_either_way():
    assert moves("4c 5c 6c | 3h 2h 7h", "truco") == {"accept", "fold", "raise"}


@pytest.mark.parametrize(
    ("hands", "played", "terms"),
    [
        pytest.param("4c 5c 6c | Kc Kh 4h", "truco", {}, id="the two best cards"),
        pytest.param("4c 5c 6c | Kh Ks Kd", "truco", {}, id="three manilhas under the zap"),
        pytest.param("4c 5c 6c | 3h 4h Kc", "4c 3h 4h truco", {}, id="first round and the zap"),
        pytest.param("4c 5c 6c | 4h 5h Kc", "4c 4h truco", {}, id="a tie and the zap"),
        pytest.param("Kc 5c 6c | Kh Ks 4h", "Kc 4h truco", {}, id="the two best that are left"),
        pytest.param(
            "4c 5c 6c | 4h 5h 6h | 3s 5s Kc | 4d 5d 6d", "4c 4h 3s 4d Kc truco", {}, id="partner's zap is down"
        ),
        pytest.param("5c 6c 7c | 4c 7h 5h", "truco", {"variant": "mineiro"}, id="mineiro"),
        pytest.param("4c 5c 6c | 1e 1b 4o", "truco", {"variant": "argentino"}, id="argentino"),
    ],
)
def test_duck_never_folds_a_hand_that_it_cannot_lose(hands, played, terms):
    made = moves(hands, played, **terms)
    assert "accept" in made and "fold" not in made


def test_duck_plays_a_final_hand_that_its_partners_cards_cannot_lose():
    assert moves("4c 5c Kh | 4h 5h 6h | Kc 4s 5s | 4d 5d 6d", score=(11, 5)) == {"play_final"}


def test_situation_remembers_a_partners_shown_cards_less_those_played():
    hands = "4c 5c Kh | 4h 5h 6h | Kc 7s 5s | 4d 5d 6d"
    now = Situation(position(hands, "play_final 4c 4h 7s 4d", seat=0, score=(11, 5)))
    assert now.partners == {2: [now.strengths["5s"], now.strengths["Kc"]]}
    assert len(now.unseen) == 40 - 1 - 4 - 2 - 2


def test_partner_who_hid_one_of_two_shown_cards_may_hold_either():
    hands = "4c 5c 6c | 4h 3h 6h | Kc 7s 5s | 4d 5d 6d"
    now = Situation(position(hands, "play_final 4c 4h 7s 4d ~5s 5d 5c 3h 6h", seat=0, score=(11, 5)))
    assert can_win(now) and not cannot_lose(now)


LOST = [
    pytest.param("3c 4c 5c | 4h 5h 6h", "3c 5h 4c 6h 4h truco", {}, id="its last card can at best tie"),
    pytest.param("3c 4c 5c | 4h 4s 4d", "3c 4h truco", {}, id="only fours are left"),
    pytest.param(
        "3c Kc 5c | 4h 5h 6h | 4s 5s 6s | 4d 5d 6d", "3c 4h 4s 4d Kc 5h truco", {}, id="the zap is down against it"
    ),
    pytest.param("3e 5e 6e | 4o 4b 4c", "3e 4o truco", {"variant": "argentino"}, id="argentino"),
]


@pytest.mark.parametrize(("hands", "played", "terms"), LOST)
def test_duck_folds_a_hand_that_it_cannot_win(hands, played, terms):
    assert moves(hands, played, **terms) == {"fold"}


def test_duck_accepts_a_hand_that_it_cannot_win_when_folding_loses_the_match():
    made = moves("3c 4c 5c | 4h 4s 4d", "3c truco accept 4h raise", score=(9, 0))
    assert "accept" in made and "fold" not in made


def test_duck_spends_no_manilha_when_it_plays_last_behind_its_partners_winning_card():
    assert moves("4c 5c 6c | 2h 5h 6h | 4s 5s 6s | Kd 7d Kc", "4c 2h 4s") == {"7d", "truco"}


def test_duck_spends_no_manilha_behind_a_card_that_nobody_can_beat():
    assert moves("Kh 5c 6c | 4h 5h 6h | Kc 7s 2s | 4d 5d 6d", "Kh 4h") - {"truco"} <= {"7s", "2s"}


def test_duck_spends_its_weakest_manilha_when_it_has_nothing_else():
    assert moves("4c 5c 6c | 2h 5h 6h | 4s 5s 6s | Ks Kd Kc", "4c 2h 4s") == {"Kd", "truco"}


def test_duck_does_not_throw_away_a_hand_that_its_card_would_take():
    assert moves("3c 4c 7c | 4h 2h 3h", "3c 4h 4c 2h") == {"3h", "truco"}


def test_duck_does_not_raise_a_hand_that_already_wins_the_match():
    assert moves("4c 5c 6c | Kc 3h 4h", "truco", score=(0, 9)) == {"accept", "fold"}


def test_duck_makes_the_largest_bet_on_an_envido_that_it_cannot_lose():
    assert moves("7o 6o 4c | 4e 5b 6c", "4c envido", variant="argentino") == {"falta_envido"}


def test_duck_does_not_raise_to_a_falta_that_is_worth_less_than_accepting():
    assert moves("7o 6o 4c | 4e 5b 6c", "envido real_envido", variant="argentino", score=(25, 0)) >= {"accept"}
    assert moves("7o 6o 4c | 4e 5b 6c", "envido real_envido", variant="argentino", score=(0, 27)) == {"accept"}


def test_duck_throws_its_weakest_in_a_round_that_is_already_settled():
    hands = "5s 2h Jc | Kc 4h Qc | Qs Ah 7d | 3d Kd 7s"
    assert moves(hands, "4h 7d 3d", vira="7h", leader=1) == {"5s", "truco"}


def test_duck_takes_a_round_with_the_weakest_card_that_does():
    assert moves("7c 5c 6c | 4h 2h 3h", "7c") == {"4h", "2h", "truco"}


def test_duck_leads_its_best_card_face_up_after_a_tie():
    assert moves("Kc 3d 5s | Kd 3s 5h", "Kc Kd", vira="7d") == {"3d", "truco"}


def test_duck_does_not_leave_a_deciding_round_to_a_partner_whose_cards_it_saw():
    hands = "Kc As 7c | Kd Ah 7s | 5d 6c 4h | 4s 4d 6h"
    assert moves(hands, "play_final Kc Kd 4h 4s", vira="7d", score=(11, 5)) == {"As"}


@pytest.mark.slow
@pytest.mark.parametrize("table", ["paulista-2", "mineiro-4", "simplificado-6", "argentino-2", "uruguayo-4"])
def test_an_exact_check_finds_no_dominated_move_whatever_the_network_says(table):
    found = count_faults(game_named(table), duck, 12)
    assert set(found) == {"moves"}


@pytest.mark.slow
def test_the_exact_check_finds_each_kind_of_fault_in_random_play():
    assert set(count_faults(game_named("argentino-2"), random_bot, 300)) == {"moves", *KINDS}


def test_duck_does_not_refuse_an_envido_when_that_loses_the_match():
    assert moves("7o 6o 4c | 4e 5b 6c", "falta_envido", variant="argentino", score=(29, 10)) == {"accept"}


def result(game, match, seat):
    """1, 0 or -1 for the seat's team, when both teams see every card and play their best face-up."""
    if match.hand is None:
        winner = match.last_hand["winner"]
        return 0 if winner is None else 1 if winner == seat % 2 else -1
    actor = match.hand.to_play
    plays = [action for action in game.legal(match, actor) if action["type"] == "play"]
    return (max if actor % 2 == seat % 2 else min)(result(game, game.apply(match, actor, play), seat) for play in plays)


def results_over_hidden_cards(game, match, seat):
    """Of every deal of the unseen cards, once the waiting call is accepted."""
    match = game.apply(match, seat, {"type": "accept"})
    hand, strengths = match.hand, game.variant.strengths(match.hand.vira)
    seen = {hand.vira, *hand.held[seat], *(event.get("card") for event in hand.events)}
    unseen = [card for card in game.variant.deck if card not in seen]
    places = [
        (other, slot) for other, held in enumerate(hand.held) for slot in range(3) if other != seat and held[slot]
    ]
    deals = {tuple(map(strengths.get, cards)): cards for cards in permutations(unseen, len(places))}
    for cards in deals.values():
        held = [list(own) for own in hand.held]
        for (other, slot), card in zip(places, cards, strict=True):
            held[other][slot] = card
        yield result(game, replace(match, hand=replace(hand, held=tuple(map(tuple, held)))), seat)


@pytest.mark.slow
@pytest.mark.parametrize(("variant", "players"), [table for table in EVERY_TABLE if table[1] < 6])
def test_certainties_agree_with_trying_every_hidden_card_on_the_real_rules(variant, players):
    game, met = game_for(variant, players, HouseRules(tie_lead="tier" if players == 4 else "same")), set()
    for match, seat in wander(game, Random(5), 1200 if players == 4 else 80):
        hand = match.hand
        hidden = sum(bool(card) for other, held in enumerate(hand.held) if other != seat for card in held)
        if hand.stake.waiting and hand.takers and hidden <= 2:
            now, results = Situation(frame_of(game, match, seat)), set(results_over_hidden_cards(game, match, seat))
            assert cannot_lose(now) == (-1 not in results)
            # It may hope that both opponents hold the weakest card when only one is left.
            assert can_win(now) == (1 in results) or (can_win(now) and now.unseen[0] < now.unseen[1] and players > 2)
            met.add((cannot_lose(now), can_win(now)))
    assert met >= {(True, True), (False, True), (False, False)}
