"""Runs `pato` as a user would."""

import os
import subprocess
import sys

PATO = [sys.executable, "-m", "app.cli"]


def environment(**changes):
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("LANG", "LC_", "FORCE_COLOR"))}
    return kept | {"LANG": "C.UTF-8"} | changes


def pato(*arguments, cwd=None, typed="", **variables):
    return subprocess.run(
        [*PATO, *map(str, arguments)],
        input=typed,
        capture_output=True,
        text=True,
        cwd=cwd,
        env=environment(**variables),
        timeout=120,
    )


def started(*arguments, cwd=None):
    """In a process group of its own, as a shell would start it."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [*PATO, *map(str, arguments)]
    return subprocess.Popen(command, text=True, cwd=cwd, env=environment(), start_new_session=True, **pipes)
