import signal
import sys
from pathlib import Path

import psutil
import pytest

from pato import Table
from tests.arena.command import pato, started
from tests.library.tables import chosen_table
from tests.support.programs import installed

pytestmark = pytest.mark.slow
EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
async def table(server):
    """Seat 0 is free, with winning cards, three points from the end."""
    table = await chosen_table(server, score=(9, 9))
    await table.add_bot("steady", seat=1)
    return table


async def test_house_bot_joins_by_a_bare_code_plays_one_match_and_frees_its_seat(table):
    run = pato("join", f" {table.id.lower()} ", "--server", table.server, "--bot", "steady")
    assert (run.returncode, run.stderr) == (0, "")
    score = (await table.history())[-1]["score"]
    assert run.stdout.splitlines() == [
        f"steady bot has seat 0 at {table.invite_url}",
        f"steady bot {'won' if score[0] > score[1] else 'lost'}, {score[0]} to {score[1]}.",
    ]
    assert (await table.room())["seats"][0] is None


async def test_bot_that_stays_gets_a_new_copy_for_the_rematch_and_leaves_on_a_kill(table, tmp_path):
    (tmp_path / "mine.py").write_text(
        "class Bot:\n"
        "    tally = None\n"
        "    async def __call__(self, state):\n"
        "        assert self.tally in (None, state['room']['tally'])\n"
        "        self.tally = state['room']['tally']\n"
        "        return state['legal'][0]\n"
        "bot = Bot()\n"
    )
    link = f" {table.invite_url.upper()}/?utm_source=chat "
    with started("join", link, "--bot", "mine.py:bot", "--name", "Zé", "--stay", cwd=tmp_path) as run:
        assert run.stdout.readline().startswith("Zé has seat 0")
        assert " to " in run.stdout.readline()
        await table.start()
        assert " to " in run.stdout.readline()
        run.terminate()
        assert (run.communicate(timeout=60)[1], run.returncode) == ("", 143)
    assert (await table.room())["seats"][0] is None


async def test_bot_that_raises_is_shown_its_line_and_state_and_the_duck_takes_over(table, tmp_path):
    (tmp_path / "mine.py").write_text("def bot(state):\n    return state['crads']\n")
    run = pato("join", table.invite_url, "--bot", "mine.py:bot", cwd=tmp_path)
    assert run.returncode == 1
    assert all(part in run.stderr for part in ("KeyError('crads')", '"card": "Qc"', 'mine.py", line 2'))
    assert "seat.py" not in run.stderr
    assert (await table.room())["seats"][0]["stand_in"]


async def test_one_ctrl_c_stops_a_bot_that_hangs_and_the_duck_takes_over(table, tmp_path):
    (tmp_path / "mine.py").write_text("def bot(state):\n    print('stuck', flush=True)\n    while True: pass\n")
    with started("join", table.invite_url, "--bot", "mine.py:bot", cwd=tmp_path) as run:
        assert [run.stdout.readline().split()[0] for _ in range(2)] == ["mine", "stuck"]
        run.send_signal(signal.SIGINT)
        assert (run.communicate(timeout=60)[1], run.returncode) == ("", 130)
    assert (await table.room())["seats"][0]["stand_in"]


async def test_bot_that_does_not_load_takes_no_seat(table):
    run = pato("join", table.invite_url, "--bot", "duk")
    assert run.returncode == 2
    assert "Did you mean duck?" in run.stderr
    assert (await table.room())["status"] == "waiting"


async def test_full_table_is_refused_with_the_cause(table):
    await table.sit("Ana")
    run = pato("join", table.invite_url, "--bot", "random")
    assert run.returncode == 1
    assert run.stderr.startswith("pato join: room_full: ")


async def test_bot_plays_a_whole_series_in_the_seat_of_a_personal_link(server):
    table = await Table.create(server.url, variant="simplificado", players=2, best_of=3, bot_delay_ms=0)
    seat = await table.sit("Ana")
    await table.add_bot("random")
    run = pato("join", f"{table.invite_url}#seat={seat.token}", "--bot", "steady")
    room = await table.room()
    assert (run.returncode, room["seats"][0]["name"], max(room["series"]["wins"])) == (0, "Ana", 2)
    assert [run.stdout.count(word) for word in (" won, ", " lost, ")] == room["series"]["wins"]


async def test_command_plays_a_match(table):
    run = pato("join", table.invite_url, "--bot", f"cmd:{installed('node')} {EXAMPLES / 'bot.js'}")
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout.splitlines()[1].startswith(("node bot won", "node bot lost"))


async def test_ctrl_c_ends_a_command_that_hangs(table, tmp_path):
    (tmp_path / "slow.py").write_text("import sys, time\ninput()\nprint('stuck', file=sys.stderr)\ntime.sleep(200)\n")
    with started("join", table.invite_url, "--bot", f"cmd:{sys.executable} slow.py", cwd=tmp_path) as run:
        assert run.stderr.readline() == "[slow bot] stuck\n"
        [command] = psutil.Process(run.pid).children()
        run.send_signal(signal.SIGINT)
        assert (run.communicate(timeout=60)[1], run.returncode) == ("", 130)
    assert not command.is_running()


async def test_walkover_is_not_told_as_a_score(server):
    table = await chosen_table(server, seats=[{"name": "Ana"}, {"name": "Bia"}], absence="forfeit")
    ana, bia = table.reserved
    with started("join", ana.join_url, "--bot", "steady") as process:
        async with bia.connect() as connection:
            await anext(state async for state in connection if state["legal"])  # The bot has led.
        await bia.leave()
        assert process.communicate(timeout=60)[0].endswith("steady bot won by walkover.\n")
