"""`make mutation` is too long for CI, and runs on a copy that holds only the rules and their tests."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_tests_that_it_runs_need_nothing_else_of_the_project():
    ignored = re.findall(r"--ignore=(\S+)", (ROOT / "tools/mutation.cfg").read_text())
    files = {*(ROOT / "tests/rules").rglob("*.py")} - {ROOT / name for name in ignored}
    imports = re.compile(r"^(?:from|import) ((?:app|pato|tests|tools)\b(?:\.\w+)?)", re.MULTILINE)
    assert {name for file in files for name in imports.findall(file.read_text("utf-8"))} == {"app.rules", "tests.rules"}
