"""The house bots where the Duck has no network. With the default vira, `Kc` is the zap."""

from random import Random

import pytest

from app.arena.duel import duel
from app.bots.baselines import steady
from app.bots.cautious import cautious
from app.bots.duck import duck
from app.bots.duck.choice import network_for
from app.bots.house import HOUSE_BOTS
from app.rules.catalog import VARIANTS, every_game, game_for
from app.rules.options import HouseRules
from tests.bots.frames import choices, frame_of, position, wander


@pytest.mark.parametrize(("hands", "step"), [(1, 4), pytest.param(6, 1, marks=pytest.mark.slow)])
@pytest.mark.parametrize("variant", VARIANTS)
def test_every_house_bot_plays_legally_at_every_table(variant, hands, step):
    rng = Random(1)
    for game in [game for game in every_game() if game.variant.name == variant][::step]:
        for match, seat in wander(game, rng, hands):
            state = frame_of(game, match, seat)
            assert all(bot(state, rng) in state["legal"] for bot in (*HOUSE_BOTS.values(), cautious))


def test_a_network_plays_only_the_rules_that_it_was_trained_for():
    assert network_for(game_for("argentino", 2, HouseRules("tier", "open", concede=False, target=15)))
    others = [("paulista", {"deck": "clean"}), ("mineiro", {"ladder": (2, 4, 6, 10, 12)}), ("gaucho", {"flor": False})]
    others += [("argentino", {"flor": True}), ("argentino", {"falta": "match"})]
    assert not any(network_for(game_for(variant, 4, HouseRules(**rules))) for variant, rules in others)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "players", "rules", "matches"),
    [("paulista", 6, {}, 200), ("mineiro", 2, {"deck": "clean"}, 400), ("uruguayo", 2, {}, 60)],
)
def test_duck_beats_steady_without_a_network(variant, players, rules, matches):
    assert duel(game_for(variant, players, HouseRules(**rules)), duck, steady, matches, seed=7).win_rate > 0.6


@pytest.mark.parametrize(
    ("bot", "cards", "moves", "answer"),
    [
        (duck, "7b 6b 5b", "", "contraflor"),
        (duck, "10b 11b 12b", "", "fold"),
        (steady, "7b 3b 12b", "", "accept"),
        (steady, "7b 2b 12b", "", "fold"),
        (cautious, "7b 6b 5b", "", "fold"),
        (cautious, "1b 2b 3b", "contraflor_al_resto", "accept"),
    ],
)
def test_each_bot_answers_a_flor_by_its_count(bot, cards, moves, answer):
    """The mano's 38 cannot lose. Seat 1's can, as equal counts go to the mano."""
    state = position(f"7e 6e 5e | {cards}", f"flor flor {moves}", variant="gaucho")
    assert set(choices(bot, state, tries=5)) == {answer}


@pytest.mark.parametrize("bot", [duck, steady])
@pytest.mark.parametrize(("partner", "decision"), [("Kc Kh Ks", "play_final"), ("4c 5c 6c", "decline")])
def test_a_final_hand_is_decided_on_the_cards_of_both_partners(bot, partner, decision):
    hands = f"4d 5d 6d | 7d 7s 7h | 4s 5s 6s | Qd Qs Qh | {partner} | Ad As Ah"
    assert set(choices(bot, position(hands, score=(11, 0)), tries=10)) == {decision}


def test_duck_answers_an_envido_by_its_count():
    others = "1e 2b 4o | 2e 3b 5c | 1b 2o 4c | 1o 2c 3e"
    made = choices(duck, position(f"4e 5b 6c | 7o 6o 4b | {others}", "envido", variant="argentino"), tries=10)
    assert set(made) == {"real_envido"}
