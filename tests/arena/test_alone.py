"""Matches played in this process, as `pato arena --match` plays them."""

import json

import pytest

from app.arena.alone import play_alone
from app.arena.plan import Entrant, Plan
from app.rules import records
from app.rules.catalog import every_game

PLAIN = "def bot(state): return state['legal'][0]"


def results(*bots, matches=4, **terms):
    plan = Plan(tuple(Entrant(f"bot {place}", spec) for place, spec in enumerate(bots)), matches=matches, **terms)
    return [play_alone(plan, fixture) for fixture in plan.fixtures()]


@pytest.mark.parametrize("name", ["Bot", "instance", "method"])
def test_object_with_memory_serves_one_seat_for_one_match(write, name):
    write("""
        class Bot:
            def __init__(self):
                self.heard = []
            def __call__(self, state):
                assert self.heard or state["hand"]["number"] == 1, "it forgot"
                assert all(you == state["you"] and turn < state["turn"] for you, turn in self.heard)
                self.heard.append((state["you"], state["turn"]))
                return state["legal"][0]
        instance = Bot()
        method = Bot().__call__
    """)
    assert [result.forfeit for result in results(f"mine.py:{name}", "steady")] == [None] * 4


def test_async_bot_plays_as_the_plain_one_does(write):
    write(f"{PLAIN}\nimport asyncio\nasync def later(state):\n await asyncio.sleep(0)\n return bot(state)")
    assert results("mine.py:later", "steady") == results("mine.py:bot", "steady")


def test_bot_that_tears_up_its_state_changes_nothing(write):
    write(f"""
        {PLAIN}
        def wreck(value):
            if isinstance(value, (dict, list)):
                for part in list(value.values() if isinstance(value, dict) else value):
                    wreck(part)
                value.clear()
        def vandal(state):
            action = dict(bot(state))
            wreck(state)
            return action
    """)
    expected = results("mine.py:bot", "steady")
    assert results("mine.py:vandal", "steady") == expected


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("raise SystemExit(0)", "raised SystemExit(0)"),
        ("pass", "returned None, which is not in legal"),
        ("return {'type': 'play', 'slot': True}", "'slot': True"),
        ("state['legal'].append({'type': 'win'}); return {'type': 'win'}", "not in legal"),
    ],
)
def test_bot_that_fails_forfeits_from_either_side_and_is_shown_its_state(write, body, cause):
    write(f"def bot(state): {body}")
    for result in results("steady", "mine.py:bot", matches=2):
        assert result.winner == 0
        assert cause in result.forfeit
        state = json.loads(result.forfeit.splitlines()[2])
        assert result.fixture.bot_of(state["you"] % 2) == 1
        assert state["legal"]


def test_two_bots_that_import_a_helper_as_they_play_each_get_their_own_and_keep_it(write):
    for name in ("a", "b"):
        write(f"NAME, calls = {name!r}, []", f"{name}/helper.py")
        source = f"""
            mine = []
            def bot(state):
                import helper
                assert (helper.NAME, helper.calls) == ({name!r}, mine)
                helper.calls.append(1), mine.append(1)
                return state["legal"][-1]
        """
        write(source, f"{name}/bot.py")
    assert results("a/bot.py:bot", "b/bot.py:bot", matches=1, players=2)[0].forfeit is None


def test_records_of_every_game_name_their_bots_and_are_whole_legal_hands_that_add_up_to_the_match():
    for seed, game in enumerate(every_game()):
        terms = {"variant": game.variant.name, "players": game.players, "rules": game.rules, "seed": seed}
        [result], score = results("random", "steady", matches=1, **terms), [0, 0]
        for number, written in enumerate(map(json.loads, result.records.splitlines()), 1):
            assert written["bots"] == ["bot 0", "bot 1"] * (game.players // 2)
            assert (written["seed"], written["match"], written["hand"], written["score"]) == (seed, 1, number, score)
            record = records.checked_record(written)
            assert records.referee(record) == record["result"]
            for paid in (record["result"], record["result"].get("envido"), record["result"].get("flor")):
                if paid and paid["winner"] is not None:
                    score[paid["winner"]] += paid["points"]
        assert max(score) >= game.target
        assert result.fixture.bot_of(score.index(max(score))) == result.winner
