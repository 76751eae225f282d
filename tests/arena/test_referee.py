import json

import pytest

from app.arena.plan import Plan
from app.arena.results.standings import Standings
from app.arena.workers.referee import Referee
from app.arena.workers.stopwatch import Stopwatch
from app.rules import records
from app.rules.catalog import VARIANTS

PLAIN = "def bot(state): return state['legal'][0]"


def results(*bots, matches=4, **terms):
    plan = Plan(bots, matches=matches, records=True, **terms)
    return list(map(Referee(plan, Stopwatch()).play, plan.fixtures()))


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


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("variant", VARIANTS)
def test_records_are_whole_legal_hands_that_add_up_to_the_match(variant, players):
    for result in results("random", "steady", matches=10, variant=variant, players=players):
        score = [0, 0]
        for record in map(records.checked_record, map(json.loads, result.records.splitlines())):
            assert record["score"] == score
            assert records.referee(record) == record["result"]
            for paid in (record["result"], record["result"].get("envido")):
                if paid and paid["winner"] is not None:
                    score[paid["winner"]] += paid["points"]
        assert result.fixture.bot_of(score.index(max(score))) == result.winner


def test_league_that_is_cut_short_counts_only_deals_that_every_duel_played():
    bots = ("steady", "random", "steady")
    standings = Standings(Plan(bots, matches=4))
    for result in results(*bots)[:-1]:
        standings.add(result)
    assert [count.matches for count in standings.duels.values()] == [2, 2, 2]
    assert [count.matches for count in standings.overall] == [4, 4, 4]
    assert sum(count.wins for count in standings.overall) == 6
