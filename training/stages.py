"""Rebuilds the Duck's networks: one is trained on every table, and then a copy of it on each table alone.

    python -m training.stages [all-tables | TABLE | exploit-TABLE ...]

A table is named like `paulista-4`. With no arguments it runs every stage but the exploits, which change no network.
"""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from app.bots.duck.features import TRAINED_VARIANTS

ROOT = Path(__file__).parents[1]
NETWORKS, BUILD = ROOT / "app/bots/duck/networks", ROOT / "build/duck"
TABLES = [f"{variant}-{players}" for variant in TRAINED_VARIANTS for players in (4, 2)]
OPPONENTS = (55, 3, 10, 32, 0)
"""The share of matches against itself, a random player, a steady one, a scripted style, and a frozen network."""
UPDATES = dict(zip(TABLES, (12_000, 2_500, 2_500, 2_000, 2_000, 1_500, 5_000, 3_000), strict=True))


@dataclass(frozen=True)
class Stage:
    """Each pair falls in a straight line from the first update to the last."""

    seed: int
    start: str | None
    """The stage whose checkpoint it goes on from."""
    updates: int
    """Each is a step of Adam over about 2,048 choices."""
    tables: tuple[int, ...]
    """The share of matches at each of `TABLES`."""
    rate: tuple[float, float] = (0.0015, 0)
    entropy: tuple[float, float] = (0.014, 0.01)
    evenness: tuple[float, float] = (0.001, 0.0002)
    opponents: tuple[int, ...] = OPPONENTS


def _stages() -> dict[str, Stage]:
    shares = (36, 10, 10, 6, 10, 8, 7, 6)
    stages = {"all-tables": Stage(1, None, 30_000, shares, (0.003, 0.001), (0.02, 0.014), (0.003, 0.001))}
    for number, table in enumerate(TABLES):
        alone = tuple(int(other == table) for other in TABLES)
        stages[table] = Stage(10 + number, "all-tables", UPDATES[table], alone)
        # A copy of the finished network learns to beat that network and nothing else.
        stages[f"exploit-{table}"] = Stage(
            20 + number, table, 2_000, alone, (0.002, 0), (0.005, 0), (0.001, 0), (0, 0, 0, 0, 1)
        )
    return stages


def _run(name: str, stage: Stage) -> None:
    start = BUILD / f"{stage.start}.checkpoint" if stage.start else "-"
    network, lists = BUILD / f"{name}.bin", (stage.rate, stage.entropy + stage.evenness, stage.tables, stage.opponents)
    arguments = [stage.seed, start, BUILD / f"{name}.checkpoint", network, stage.updates]
    arguments += [*(",".join(map(str, numbers)) for numbers in lists), start]
    print(name, flush=True)
    subprocess.run([BUILD / "train", *map(str, arguments)], check=True)
    if name in TABLES:
        network.replace(NETWORKS / network.name)


def main(names: list[str]) -> None:
    stages = _stages()
    if unknown := [name for name in names if name not in stages]:
        sys.exit(f"there is no stage {unknown[0]}; choose from {', '.join(stages)}")
    BUILD.mkdir(parents=True, exist_ok=True)
    compiler = [os.environ.get("CC", "cc"), "-O3", "-march=native", "-ffast-math"]
    try:
        subprocess.run([*compiler, "-o", BUILD / "train", ROOT / "training/trainer/train.c", "-lm"], check=True)
        for name in names or ["all-tables", *TABLES]:
            _run(name, stages[name])
    except FileNotFoundError:
        sys.exit(f"training needs a C compiler, and there is no {compiler[0]}: install gcc or clang, or set CC")
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)


if __name__ == "__main__":
    main(sys.argv[1:])
