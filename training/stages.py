"""Rebuilds the Duck's networks, each from a seed: one for every family of variants and number of seats.

    python -m training.stages [NETWORK | exploit-paulista-4 ...]

A network is named like `brazilian-4`. With no arguments it trains them all. The exploit changes no network.
"""

import os
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from app.rules.catalog import game_for
from app.rules.game import Game
from training.tables import encode, tables_of

ROOT = Path(__file__).parents[1]
NETWORKS, BUILD = ROOT / "app/bots/duck/networks", ROOT / "build/duck"
UPDATES = {
    "brazilian-2": 10_000,
    "brazilian-4": 80_000,
    "brazilian-6": 12_000,
    "spanish-2": 14_000,
    "spanish-4": 24_000,
    "spanish-6": 14_000,
}


@dataclass(frozen=True)
class Stage:
    """Each pair falls in a straight line from the first update to the last."""

    seed: int
    tables: Mapping[Game, int]
    updates: int
    """Each is a step of Adam over about 4,096 choices."""
    start: str | None = None
    """The stage whose checkpoint it goes on from, and whose network is the frozen opponent."""
    rate: tuple[float, float] = (0.004, 0)
    entropy: tuple[float, float] = (0.02, 0.006)
    evenness: tuple[float, float] = (0.002, 0.0001)
    opponents: tuple[int, ...] = (70, 1, 4, 25, 0)
    """The share of matches against itself, a random player, a steady one, a scripted style, and a frozen network."""
    signals: tuple[int, ...] = (55, 10, 35)
    """The share of matches where they are off, private and risky."""


def _stages() -> dict[str, Stage]:
    stages = {}
    for seed, (name, updates) in enumerate(UPDATES.items(), 1):
        family, players = name.split("-")
        stages[name] = Stage(seed, tables_of(family, int(players)), updates)
    # A copy of the finished network learns to beat that network and nothing else.
    only_frozen, no_signals = (0, 0, 0, 0, 1), (1, 0, 0)
    stages["exploit-paulista-4"] = Stage(
        20,
        {game_for("paulista", 4): 1},
        2_000,
        "brazilian-4",
        (0.002, 0),
        (0.005, 0),
        (0.001, 0),
        only_frozen,
        no_signals,
    )
    return stages


def _run(name: str, stage: Stage) -> None:
    start = BUILD / f"{stage.start}.checkpoint" if stage.start else "-"
    network, tables = BUILD / f"{name}.bin", BUILD / f"{name}.tables"
    tables.write_bytes(encode(stage.tables))
    lists = (stage.rate, stage.entropy + stage.evenness, stage.opponents, stage.signals)
    arguments = [stage.seed, start, BUILD / f"{name}.checkpoint", network, tables, stage.updates]
    arguments += [",".join(map(str, numbers)) for numbers in lists]
    print(name, flush=True)
    subprocess.run([BUILD / "train", *map(str, arguments)], check=True)
    if name in UPDATES:
        network.replace(NETWORKS / network.name)


def main(names: list[str]) -> None:
    stages = _stages()
    if unknown := [name for name in names if name not in stages]:
        sys.exit(f"there is no stage {unknown[0]}; choose from {', '.join(stages)}")
    BUILD.mkdir(parents=True, exist_ok=True)
    compiler = [os.environ.get("CC", "cc"), "-O3", "-march=native", "-ffast-math"]
    try:
        subprocess.run([*compiler, "-o", BUILD / "train", ROOT / "training/trainer/train.c", "-lm"], check=True)
        for name in names or UPDATES:
            _run(name, stages[name])
    except FileNotFoundError:
        sys.exit(f"training needs a C compiler, and there is no {compiler[0]}: install gcc or clang, or set CC")
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)


if __name__ == "__main__":
    main(sys.argv[1:])
