"""A folder of bots as a class hands them in, and bots in other languages."""

import json
import os
import shutil
import signal
import sys
from pathlib import Path

import pytest

from tests.arena.command import pato, started
from tests.support.programs import installed

pytestmark = pytest.mark.slow

EXAMPLES = Path(__file__).parents[2] / "examples"
PLAIN = "def bot(state): return state['legal'][0]"


def test_bots_that_cannot_play_are_named_and_dropped_and_the_rest_play_on(write, tmp_path):
    installed("node")
    write(PLAIN, "class/plain.py")
    shutil.copy(EXAMPLES / "bot.js", "class")
    write("open('weights').read()\ndef bot(state): return state['legal'][-1]", "class/own/bot.py")
    write("", "class/own/weights")
    write("def bot(state): return None", "class/illegal.py")
    write("def bot(state:", "class/syntax.py")
    write("import time\ntime.sleep(200)", "class/asleep.py")
    write("import time\ndef bot(state): time.sleep(200)", "class/slow.py")
    write("throw new Error('oops')", "class/broken.js")
    write("", "class/essay.pdf")
    limits = ("--turn-seconds", 2, "--load-seconds", 8, "--players", 2, "--matches", 4, "--cores", 2)
    run = pato("arena", "class", "steady", *limits, "--json", "--csv", "marks.csv", "--html", "marks.html")
    league = json.loads(run.stdout)
    assert run.returncode == 0
    assert {row["bot"]: (row["matches"], row["forfeits"]) for row in league["standings"]} == {
        **dict.fromkeys(["bot.js", "own/", "plain.py", "steady"], (16, 0)),
        "illegal.py": (16, 16),
    }
    why = {row["bot"]: row["why"] for row in league["dropped"]}
    causes = {"asleep.py": "8 s to load", "broken.js": "status 1", "slow.py": "2 s to move", "syntax.py": "SyntaxError"}
    assert why.keys() == causes.keys()
    for name, cause in causes.items():
        assert cause in why[name]
        assert f"{name} is dropped: " in run.stderr
        assert name in Path("marks.csv").read_text() and name in Path("marks.html").read_text()
    assert "Not bots, so left out: class/essay.pdf" in run.stderr
    assert "[broken.js] Error: oops" in run.stderr
    assert "add: --only illegal.py --only bot.js --match 1" in run.stderr
    alone = pato("arena", "class", "--only", "own", "--only", "illegal.py", "--match", 1)
    assert alone.stdout == "own/ wins match 1 against illegal.py.\n"
    assert not list(tmp_path.glob(".pato-league-*"))


def test_killed_league_resumes_to_the_same_results_and_records(write, tmp_path):
    source = """
        import os, time
        def bot(state):
            if state["hand"]["number"] == 1:
                print("playing")
                if os.path.exists("hold") and state["you"] == 1:
                    time.sleep(200)
            return state["legal"][0]
    """
    write(source)
    command = ("arena", "random", "steady", "mine.py:bot", "--players", 2, "--matches", 6, "--cores", 1, "--json")
    whole = pato(*command, "--records", "whole")
    (tmp_path / "hold").touch()
    with started(*command, "--records", "parts", "--turn-seconds", 200) as run:
        run.stderr.readline()
        while sum(len(file.read_text().splitlines()) for file in tmp_path.glob(".pato-league-*")) < 6:
            assert run.poll() is None
        os.killpg(run.pid, signal.SIGKILL)
        run.communicate(timeout=60)
    (tmp_path / "hold").unlink()
    resumed = pato(*command, "--records", "parts", "--turn-seconds", 200)
    assert "Resuming after 6 of 18 matches" in resumed.stderr
    assert resumed.stdout == whole.stdout != ""
    assert (tmp_path / "parts").read_bytes() == (tmp_path / "whole").read_bytes()
    assert not list(tmp_path.glob(".pato-league-*"))


def test_javascript_and_java_examples_play_every_move_of_a_game_with_flor():
    bots = (f"cmd:{installed('node')} bot.js", f"cmd:{installed('java')} -XX:TieredStopAtLevel=1 Bot.java")
    options = ("--variant", "uruguayo", "--players", 2, "--matches", 1, "--cores", 1, "--json")
    run = pato("arena", *bots, *options, cwd=EXAMPLES)
    assert (run.stderr, json.loads(run.stdout)["forfeits"]) == ("", [0, 0])


def test_command_that_prints_notes_among_its_actions_is_told_so_and_starts_afresh(write):
    source = """
        import json, os, sys
        for line in sys.stdin:
            state = json.loads(line)
            if state["you"] == 0 and state["hand"]["number"] == 2 and not os.path.exists("told"):
                open("told", "w")
                print("my note", file=sys.stderr, flush=True)
                print("thinking")
            print("", json.dumps(state["legal"][0]), sep="\\r\\n", flush=True)
    """
    write(source)
    bot = f"cmd:{sys.executable} mine.py"
    run = pato("arena", bot, "steady", "--players", 2, "--matches", 6, "--cores", 1, "--json")
    assert json.loads(run.stdout)["forfeits"] == [1, 0]
    assert "wrote 'thinking', which is not JSON" in run.stderr
    assert f"[{bot}, match 1, seat 0] my note" in run.stderr
