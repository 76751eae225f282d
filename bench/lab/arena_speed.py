"""`make bench-arena`: whole commands, taken in turn from the first release, whose bots shared a process, and today."""

import argparse
import ctypes
import os
import resource
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.load.servers import INSTALLED

ROOT = Path(__file__).parents[2]
RELEASE = "a60c367"
PR_SET_CHILD_SUBREAPER = 36
DUELS = (("steady", "steady"), ("trivial.py:bot", "steady"), ("trivial.py:bot", "trivial.py:bot"))


def timed(command: list[str], folder: str) -> tuple[float, float, bytes]:
    """The seconds that it took, the CPU seconds of all its processes, and what it printed."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    printed = subprocess.check_output(command, cwd=folder)
    seconds = time.perf_counter() - start
    with suppress(ChildProcessError):
        while True:
            os.wait()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return seconds, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, printed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--matches", type=int, default=2000)
    parser.add_argument("--cores", type=int, default=1)
    parser.add_argument("--build", choices=("compiled", "plain"), default="compiled", help="which build to measure")
    options = parser.parse_args()
    # A process that outlives its parent becomes this one's child, so that its time is counted.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    with TemporaryDirectory() as release, TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE, "app", "pato"], cwd=ROOT)
        subprocess.run(["tar", "x"], cwd=release, input=archive, check=True)
        Path(folder, "trivial.py").write_text("def bot(state):\n    return state['legal'][0]\n")
        programs = (
            ["env", f"PYTHONPATH={release}", f"{INSTALLED}/plain/bin/python", "-m", "app.cli"],
            [f"{INSTALLED}/{options.build}/bin/pato"],
        )
        for bots in DUELS:
            arguments = ["arena", *bots, "--json", f"--matches={options.matches}", f"--cores={options.cores}"]
            runs = [[timed(program + arguments, folder) for program in programs] for _ in range(options.rounds)]
            duel = " against ".join(bots)
            if len({run[2] for pair in runs for run in pair}) > 1:
                raise SystemExit(f"the results of {duel} differ")
            for column, clock in enumerate(("elapsed", "CPU")):
                then, now = (options.matches / median(run[column] for run in side) for side in zip(*runs, strict=True))
                print(f"{duel}, by {clock} time: {then:.0f} matches/s then, {now:.0f} now, {now / then:.2f}×")


if __name__ == "__main__":
    main()
