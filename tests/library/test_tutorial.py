"""Runs every example of docs/bots.md, on this test's own server."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import pato as library
from tests.arena.command import environment, pato
from tests.library.tables import chosen_table

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/bots.md").read_text()
MINE, WARY, PROGRAM = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
COMMANDS = re.findall(r"^\$ (\w+) (.*)\n((?:[^$`].*\n)*)", PAGE, re.MULTILINE)
SERVER = "http://localhost:8000"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mine.py").write_text(MINE)
    (tmp_path / "wary.py").write_text(WARY)
    return tmp_path


def python(*arguments, cwd):
    command, variables = [sys.executable, *arguments], environment(no_proxy="127.0.0.1")
    return subprocess.run(command, capture_output=True, text=True, cwd=cwd, env=variables, timeout=120)


def test_first_bot_is_the_example_file():
    assert (ROOT / "examples/first_bot.py").read_text().endswith(MINE)


@pytest.mark.slow
async def test_every_command_runs_and_prints_what_is_shown(server, folder):
    table = await chosen_table(server, score=(9, 9))
    await table.add_bot("duck", seat=1)
    assert len(COMMANDS) == PAGE.count("\n$ ")
    for program, line, shown in COMMANDS:
        arguments = line.replace(SERVER, server.url).replace("K7QM2XWD", table.id).split()
        if arguments[0] == "arena" and not shown:
            arguments += ["--matches", "6", "--cores", "1"]
        run = python(*arguments, cwd=ROOT) if program == "python" else pato(*arguments, cwd=folder)
        assert (run.returncode, run.stderr) == (0, ""), line
        assert run.stdout == shown if shown else run.stdout, line


@pytest.mark.slow
def test_program_plays_a_match(server, folder):
    run = python("-c", PROGRAM.replace(SERVER, server.url), cwd=folder)
    assert re.fullmatch(r"Final score: \[\d+, \d+\]\n", run.stdout), run.stderr


def test_page_names_all_that_the_library_exports():
    assert [name for name in library.__all__ if f"pato.{name}" not in PAGE] == []
