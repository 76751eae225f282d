"""`make bench-arena`: whole commands, taken in turn from the first release, whose bots shared a process, and today."""

import argparse
import ctypes
import os
import resource
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[2]
RELEASE = "a60c367"
PR_SET_CHILD_SUBREAPER = 36


def timed(code: Path, folder: Path, arguments: list[str]) -> tuple[float, float, bytes]:
    """The seconds that it took, the CPU seconds of all its processes, and what it printed."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    command = [sys.executable, "-m", "app.cli", "arena", *arguments]
    printed = subprocess.check_output(command, cwd=folder, env=os.environ | {"PYTHONPATH": str(code)})
    seconds = time.perf_counter() - start
    with suppress(ChildProcessError):
        while True:
            os.wait()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return seconds, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, printed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--cores", type=int, default=1)
    parser.add_argument("--against", nargs="+", default=["steady", "trivial.py:bot"])
    options = parser.parse_args()
    # A process that outlives its parent becomes this one's child, so that its time is counted.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    with TemporaryDirectory() as release, TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE, "app", "pato"], cwd=ROOT)
        subprocess.run(["tar", "x"], cwd=release, input=archive, check=True)
        Path(folder, "trivial.py").write_text("def bot(state):\n    return state['legal'][0]\n")
        for opponent in options.against:
            arguments = ["trivial.py:bot", opponent, "--json", f"--matches={options.matches}"]
            arguments.append(f"--cores={options.cores}")
            runs = [
                [timed(code, Path(folder), arguments) for code in (Path(release), ROOT)] for _ in range(options.rounds)
            ]
            if len({run[2] for pair in runs for run in pair}) > 1:
                raise SystemExit(f"the results against {opponent} differ")
            for column, clock in enumerate(("elapsed", "CPU")):
                then, now = (options.matches / median(run[column] for run in side) for side in zip(*runs, strict=True))
                print(
                    f"against {opponent}, by {clock} time: {then:.0f} matches/s then, {now:.0f} now, {now / then:.2f}×"
                )


if __name__ == "__main__":
    main()
