import re

import pytest

from app.cli.main import COMMANDS
from tests.arena.command import pato


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)], ids=" ".join)
@pytest.mark.slow
def test_help_is_whole_and_shows_no_python_types(command):
    run = pato(*command, "--help")
    assert (run.returncode, run.stderr) == (0, "")
    assert "-h, --help" in run.stdout
    assert re.findall(r"<(?:bool|str|int|float|list|path|file).*|\w\.\.\.\n  \w", run.stdout) == []
