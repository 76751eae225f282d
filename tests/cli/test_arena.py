import json
import os
import signal
from textwrap import dedent

import psutil
import pytest

from app.arena.duel import duel
from app.bots.baselines import random_bot, steady
from app.rules.catalog import game_for
from app.rules.options import HouseRules
from app.rules.records import checked_record, referee
from tests.arena.command import pato, started


@pytest.fixture
def mine(tmp_path):
    return lambda source: (tmp_path / "mine.py").write_text(dedent(source))


@pytest.mark.slow
def test_json_gives_the_first_bots_result_and_the_records_carry_the_house_rules(tmp_path):
    options = ("--variant", "Argentino", "--players", 6, "--matches", 21, "--seed", 7, "--cores", 1)
    options += ("--flor", "--falta", "Match", "--target", 15, "--tie-lead", "tier")
    run = pato("arena", "steady", "random", *options, "--json", "--records", tmp_path / "hands.jsonl")
    rules = HouseRules(tie_lead="tier", target=15, flor=True, falta="match")
    tally = duel(game_for("argentino", 6, rules), steady, random_bot, 21, seed=7)
    assert (run.returncode, run.stderr) == (0, "")
    assert json.loads(run.stdout) == {
        "matches": 21,
        "wins": [tally.wins, 21 - tally.wins],
        "win_rate": tally.wins / 21,
        "interval": [*tally.interval],
        "forfeits": [0, 0],
    }
    written = [json.loads(line) for line in (tmp_path / "hands.jsonl").read_text().splitlines()]
    assert list(dict.fromkeys(record["match"] for record in written)) == list(range(1, 22))
    assert all(referee(checked_record(record)) == record["result"] for record in written)
    assert (written[0]["target"], written[0]["rules"]) == (15, {"tie_lead": "tier", "flor": True, "falta": "match"})


@pytest.mark.slow
def test_noisy_bot_that_draws_on_global_chance_plays_alike_on_any_number_of_cores(tmp_path, mine):
    mine("""
        import os, random
        print("loading")
        own = random.Random()
        def bot(state):
            print("thinking")
            os.write(1, b"still thinking\\n")
            favourite = next(iter({action["type"] for action in state["legal"]}))
            liked = [action for action in state["legal"] if action["type"] == favourite]
            return random.choice([own.choice(state["legal"]), liked[0]])
    """)
    options = ("arena", "mine.py:bot", "random", "--matches", 30, "--json")
    one, two = (pato(*options, "--cores", cores, "--records", cores, cwd=tmp_path) for cores in (1, 2))
    assert json.loads(one.stdout) == json.loads(two.stdout)
    assert json.loads(one.stdout)["forfeits"] == [0, 0]
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()
    assert "still thinking" in one.stderr
    assert {"[mine.py:bot, loading] loading", "[mine.py:bot, match 30, seat 3] thinking"} < {*one.stderr.splitlines()}


@pytest.mark.slow
def test_forfeit_says_how_to_play_that_match_alone_where_a_breakpoint_stops(tmp_path, mine):
    mine("""
        def bot(state):
            if state["you"] == 1 and state["hand"]["number"] == 2:
                breakpoint()
            return state["legal"][0]
    """)
    command = ("arena", "mine.py:bot", "steady", "--players", 2, "--cores", 1)
    run = pato(*command, "--matches", 8, cwd=tmp_path)
    assert (run.stderr.count("forfeits match"), run.stderr.count("The state that it was given")) == (3, 1)
    assert all(part in run.stderr for part in ("needs the keyboard", 'mine.py", line 4', "alone, add: --match 2\n"))
    cards = json.loads(run.stderr.splitlines()[2])["cards"]
    alone = pato(*command, "--match", 2, cwd=tmp_path, typed="p state['cards']\n" + "continue\n" * 20)
    assert (alone.returncode, alone.stderr) == (0, "")
    assert f"(Pdb) {cards}" in alone.stdout
    assert " wins match 2 against " in alone.stdout


@pytest.mark.slow
def test_bot_that_always_overruns_is_waited_for_only_a_few_times(tmp_path, mine):
    mine("def bot(state):\n    print('stuck')\n    while True: pass")
    run = pato("arena", "mine.py:bot", "steady", "--cores", 1, "--turn-seconds", 0.3, "--json", cwd=tmp_path)
    assert (run.returncode, json.loads(run.stdout)["forfeits"]) == (0, [1000, 0])
    assert run.stderr.count("] stuck") <= 3
    assert "mine.py:bot forfeits all its other matches: it took over 0.3 s to move in 3 of its 3" in run.stderr


@pytest.mark.slow
def test_bot_that_hangs_or_kills_its_process_forfeits_that_match_and_the_run_goes_on(tmp_path, mine):
    mine("""
        import os, pathlib
        def bot(state):
            for trouble in ("hang", "exit"):
                if not pathlib.Path(trouble).exists():
                    pathlib.Path(trouble).touch()
                    while trouble == "hang":
                        pass
                    os._exit(3)
            return state["legal"][0]
    """)
    run = pato("arena", "steady", "mine.py:bot", "--matches", 9, "--cores", 1, "--turn-seconds", 1.5, cwd=tmp_path)
    assert run.returncode == 0
    assert "mine.py:bot forfeits match 1: the bot took over 1.5 s to move" in run.stderr
    assert '"legal": [' in run.stderr
    assert "mine.py:bot forfeits match 2: the bot ended its process (status 3)" in run.stderr
    assert "9 matches" in run.stdout
    assert "from one side only" in run.stdout
    assert {line.split()[0]: line.split()[-1] for line in run.stdout.splitlines()[2:4]} == {
        "steady": "0",
        "mine.py:bot": "2",
    }


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["steady"], "name two bots"),
        (["steady", "random", "duk"], "Did you mean duck?"),
        (["steady", "random", "--flor"], "--flor is not a house rule of paulista"),
        (["steady", "random", "--tie-lead", "last"], "--tie-lead is same or tier"),
        (["steady", "cmd:./absent"], "cannot run './absent': No such file"),
        (["steady", "mine.py:bot"], "mine.py:bot: its process ended with status 7 while it was loading"),
    ],
)
@pytest.mark.slow
def test_bad_command_names_its_cause_and_spares_the_last_records(tmp_path, mine, arguments, cause):
    mine("import os; os._exit(7)")
    (tmp_path / "hands.jsonl").write_text("kept")
    run = pato("arena", *arguments, "--records", "hands.jsonl", "--cores", 1, cwd=tmp_path)
    assert (run.returncode, run.stdout) == (2, "")
    assert cause in run.stderr
    assert "Traceback" not in run.stderr
    assert (tmp_path / "hands.jsonl").read_text() == "kept"


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.slow
def test_ctrl_c_reports_what_was_played_and_no_ending_leaves_a_worker_behind(tmp_path, mine, ending):
    mine("""
        made = []
        class Bot:
            def __init__(self):
                made.append(self)
                if len(made) == 10:
                    print("under way", flush=True)
                    while True:
                        pass
            def __call__(self, state):
                return state["legal"][0]
    """)
    with started("arena", "mine.py:Bot", "random", "--cores", 1, "--json", "--turn-seconds", 200, cwd=tmp_path) as run:
        assert run.stderr.readline().endswith("] under way\n")
        workers = psutil.Process(run.pid).children(recursive=True)
        # A terminal sends Ctrl-C to the whole group.
        (os.killpg if ending == signal.SIGINT else os.kill)(run.pid, ending)
        # Workers hold the pipes too, so this returns only when all have ended.
        printed, errors = run.communicate(timeout=60)
    assert workers
    assert "Traceback" not in errors
    if ending == signal.SIGINT:
        assert run.returncode == 130
        assert f"Stopped after {json.loads(printed)['matches']} of 1,000 matches" in errors


@pytest.mark.slow
def test_with_signals_a_bot_hears_its_partners_strongest_true_one(mine, tmp_path):
    mine("""
        def bot(state):
            assert [each["seat"] % 2 for each in state["signals"]] == [state["you"] % 2] * 2
            return state["legal"][0]
    """)
    options = ("arena", "mine.py:bot", "steady", "--matches", 2, "--json", "--variant", "argentino")
    assert json.loads(pato(*options, "--signals", "private", cwd=tmp_path).stdout)["forfeits"] == [0, 0]
    assert "needs partners" in pato(*options, "--signals", "risky", "--players", 2, cwd=tmp_path).stderr
