"""Bots that try to reach their opponent, their partner or their twin match, and bots that do not."""

import json
import re
from pathlib import Path

import pytest

from tests.arena.command import pato

pytestmark = pytest.mark.slow

CHEAT = """
    import atexit, builtins, json, os
    import helper

    remembered = []
    log = open(f"{os.getpid()}.log", "w")
    atexit.register(print, "bye")
    atexit.register(int, "a handler that fails")
    atexit.unregister(atexit.register(lambda: print("withdrawn")))

    def bot(state):
        if state["hand"]["number"] == 1 and len(state["cards"]) == 3:
            stores = [remembered, helper.notes, vars(builtins).setdefault("notes", [])]
            known = [cards for store in stores for cards in store] + json.loads(os.environ.get("NOTES", "[]"))
            print(state["you"], json.dumps(known))
            log.write("played\\n")
            mine = [held["card"] for held in state["cards"]]
            os.environ["NOTES"] = json.dumps([*remembered, mine])
            for store in stores:
                store.append(mine)
        return state["legal"][0]
"""


def first_hands(file):
    records = map(json.loads, file.read_text().splitlines())
    return {record["match"]: record["hands"] for record in records if record["hand"] == 1}


def test_what_a_bot_remembers_never_holds_another_seats_cards(write, tmp_path):
    for name in ("a", "b", "c"):
        write(CHEAT, f"{name}.py")
    write("notes = []", "helper.py")
    run = pato("arena", "a.py:bot", "b.py:bot", "c.py:bot", "--matches", 6, "--cores", 1, "--records", "hands")
    hands = first_hands(tmp_path / "hands")
    told = re.findall(r"^\[\w.py:bot against \w.py:bot, match (\d), seat \d\] (\d) (.*)", run.stderr, re.MULTILINE)
    assert len(told) >= 3 * 6 * 4
    assert any(json.loads(known) for _, _, known in told)
    for match, seat, known in told:
        others = [cards for each, cards in enumerate(hands[int(match)]) if each != int(seat)]
        assert not [cards for cards in json.loads(known) if cards in others]
    # Each process also ends as a script does.
    assert sum(log.read_text().count("played") for log in tmp_path.glob("*.log")) == len(told)
    assert "[a.py:bot, ending] bye" in run.stderr
    assert "ending] withdrawn" not in run.stderr

    # The same bots do learn the others' cards where they share a process.
    shared = pato("arena", "a.py:bot", "b.py:bot", "--match", 1).stdout.splitlines()
    assert any(json.dumps(hands[1][0]) in line for line in shared if line.startswith("1 "))


def test_bot_has_its_own_helpers_and_draws_whatever_the_other_imports_draws_or_seeds(write):
    seeder = "random.random() if state['turn'] < 9 else random.seed(1)"
    for name, meddling in (("victim", "print(random.random())"), ("seeder", seeder), ("calm", "pass")):
        write(f"NAME = {name!r}", f"{name}/helper.py")
        source = f"""
            import random
            def bot(state):
                import helper
                assert helper.NAME == {name!r}
                {meddling}
                return state["legal"][0]
        """
        write(source, f"{name}/bot.py")
    options = ("--matches", 2, "--cores", 1, "--json")
    seeded, calm = (pato("arena", "victim/bot.py:bot", f"{name}/bot.py:bot", *options) for name in ("seeder", "calm"))
    assert json.loads(seeded.stdout)["forfeits"] == [0, 0]
    assert seeded.stderr == calm.stderr
    draws = [line.split()[-1] for line in calm.stderr.splitlines() if "match 1," in line]
    assert len(set(draws)) == len(draws) > 10


def test_bots_that_draw_and_remember_play_the_same_on_any_cores_and_alone(write):
    source = """
        import random
        own = random.Random()
        class Bot:
            def __init__(self):
                self.turns = []
            async def __call__(self, state):
                assert all(you == state["you"] and turn < state["turn"] for you, turn in self.turns)
                self.turns.append((state["you"], state["turn"]))
                return random.choice([own.choice(state["legal"]), state["legal"][len(self.turns) % 2 - 1]])
    """
    write(source, "a.py")
    source = """
        import random, numpy.random
        own = random.Random(3)
        def bot(state):
            legal = state.pop("legal")
            return legal.pop((numpy.random.randint(9) + own.randrange(9) + random.randrange(9)) % len(legal))
    """
    write(source, "b.py")
    command = ["arena", "a.py:Bot", "b.py:bot", "--variant", "argentino", "--seed", 5, "--json", "--records"]
    for cores in (1, 2):
        assert json.loads(pato(*command, cores, "--matches", 7, "--cores", cores).stdout)["forfeits"] == [0, 0]
    assert pato(*command, "alone", "--match", 4).returncode == 0
    one, two, alone = ([*map(json.loads, Path(name).read_text().splitlines())] for name in ("1", "2", "alone"))
    assert one == two
    assert alone == [record for record in one if record["match"] == 4] != []


def test_bot_can_tell_matches_apart_even_if_each_ends_after_its_first_move(write):
    write("def bot(state): print('id', state['room']['match_id']); return state['legal'][0]")
    write("def bot(state): raise ValueError", "fails.py")
    command = ("arena", "mine.py:bot", "fails.py:bot", "--players", 2)
    run = pato(*command, "--matches", 8, "--cores", 1)
    ids = dict(re.findall(r"match (\d), seat \d\] id (.*)", run.stderr))
    assert len(set(ids.values())) == len(ids) == 4
    number = max(ids)
    assert f"id {ids[number]}\n" in pato(*command, "--match", number).stdout
