"""The house bots at tables of six, where the Duck has no network. With the default vira, `Kc` is the zap."""

from random import Random

import pytest

from app.arena.duel import duel
from app.bots.baselines import steady
from app.bots.duck import duck
from app.bots.house import HOUSE_BOTS
from app.rules.catalog import game_for
from tests.bots.frames import choices, frame_of, position, wander
from tests.rules.made_up import MADE_UP

pytestmark = pytest.mark.usefixtures("made_up")


@pytest.mark.parametrize("variant", MADE_UP)
def test_every_house_bot_plays_legally_at_any_moment(variant):
    game, rng = game_for(variant), Random(1)
    for match, seat in wander(game, rng, 15):
        state = frame_of(game, match, seat)
        assert all(bot(state, rng) in state["legal"] for bot in HOUSE_BOTS.values())


@pytest.mark.slow
@pytest.mark.parametrize(("variant", "matches"), [(MADE_UP[0], 200), (MADE_UP[1], 40)])
def test_duck_beats_steady_without_a_network(variant, matches):
    assert duel(game_for(variant), duck, steady, matches, seed=7).interval[0] > 0.6


@pytest.mark.parametrize("bot", [duck, steady])
@pytest.mark.parametrize(("partner", "decision"), [("Kc Kh Ks", "play_final"), ("4c 5c 6c", "decline")])
def test_a_final_hand_is_decided_on_the_cards_of_both_partners(bot, partner, decision):
    hands = f"4d 5d 6d | 7d 7s 7h | 4s 5s 6s | Qd Qs Qh | {partner} | Ad As Ah"
    assert set(choices(bot, position(hands, variant=MADE_UP[0], score=(8, 0)), tries=10)) == {decision}


def test_duck_answers_an_envido_by_its_count():
    others = "1e 2b 4o | 2e 3b 5c | 1b 2o 4c | 1o 2c 3e"
    made = choices(duck, position(f"4e 5b 6c | 7o 6o 4b | {others}", "envido", variant=MADE_UP[1]), tries=10)
    assert set(made) == {"real_envido"}
