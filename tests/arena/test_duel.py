import pytest

from app.arena.duel import duel
from app.arena.match import play_match
from app.bots.baselines import random_bot, steady
from app.rules.catalog import VARIANTS, game_for


@pytest.mark.slow
def test_steady_beats_random_about_nine_times_in_ten_at_paulista():
    assert 0.87 < duel(game_for("paulista"), steady, random_bot, 600, seed=1).win_rate < 0.93


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("variant", VARIANTS)
def test_bot_against_itself_splits_every_pair(variant, players):
    assert duel(game_for(variant, players), random_bot, random_bot, 20).pairs == {(1, 2): 10}


def test_key_fixes_the_deals_however_the_seats_play():
    def deals(bot, key):
        seen = []
        play_match(game_for("paulista"), [bot] * 4, key, lambda deal, *_: seen.append(deal))
        return list(dict.fromkeys(seen))

    wild = deals(random_bot, "a")
    assert len(wild) > 1
    assert wild == deals(steady, "a")[: len(wild)]
    assert wild[0] != deals(random_bot, "b")[0]


def test_odd_run_plays_exactly_what_was_asked():
    assert duel(game_for("mineiro"), steady, random_bot, 5).matches == 5


def test_first_seat_after_the_caller_answers_and_first_from_the_leader_decides():
    met = set()

    def spy(state, rng):
        hand, you = state["hand"], state["you"]
        envido = hand.get("envido")
        if hand["decision"]:
            met.add(("decision", hand["leader"] == you))
            assert (you - hand["leader"]) % 4 < 2
        elif envido and not envido["result"]:
            met.add(("envido", hand["call"] is not None))
            assert you == (envido["chain"][-1]["seat"] + 1) % 4
        elif hand["call"]:
            met.add(("call", envido is not None))
            assert you == (hand["call"]["seat"] + 1) % 4
        return random_bot(state, rng)

    for variant in ("paulista", "argentino"):
        duel(game_for(variant), spy, spy, 100)
    assert len(met) == 6
