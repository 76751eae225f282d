"""Rebuilds the Duck's networks, each from a seed: one for every family of variants and number of seats.

    python -m training.stages [STAGE ...]

`learn-brazilian-4` trains that network from nothing, and `harden-brazilian-2` makes that one harder to exploit. With no
arguments all such stages run. `exploit-paulista-4` and `script-paulista-4` change no network: they measure one.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from app.rules.catalog import game_for
from app.rules.game import Game
from training.tables import encode, tables_of

ROOT = Path(__file__).parents[1]
NETWORKS, BUILD = ROOT / "app/bots/duck/networks", ROOT / "build/duck"
COMPILER = os.environ.get("CC", "cc")
LEARNING = {
    "brazilian-2": 10_000,
    "brazilian-4": 80_000,
    "brazilian-6": 12_000,
    "spanish-2": 14_000,
    "spanish-4": 24_000,
    "spanish-6": 14_000,
}
"""Updates. Each is a step of Adam over about 4,096 choices."""
HARDENING = {"brazilian-2": 20_000, "spanish-2": 24_000}
"""At four seats it has made no difference to what an exploiter wins."""
MEASURED = {
    "paulista-4": game_for("paulista", 4),
    "paulista-2": game_for("paulista", 2),
    "argentino-2": game_for("argentino", 2),
}


@dataclass(frozen=True)
class Stage:
    """`rate`, `entropy` and `evenness` fall in a straight line from the first update to the last."""

    seed: int
    tables: Mapping[Game, int]
    updates: int
    start: Path | None
    result: Path
    rate: tuple[float, float]
    entropy: tuple[float, float]
    evenness: tuple[float, float]
    opponents: tuple[float, ...]
    """The share of matches against itself, a random player, a steady one, a scripted style, its start and its rival."""
    decay: float = 0
    """How fast weights shrink, for each unit of `rate`. It wears away what only luck taught."""
    magnet: tuple[float, float] = (0, 10)
    """The strength of the pull towards a running average of the network, and that average's span in updates."""
    signals: tuple[int, ...] = (55, 10, 35)
    """The share of matches where they are off, private and risky."""
    alone: bool = False
    """Only one seat learns. Its partners play as the network did at the start."""


def _learn(seed: int, tables: Mapping[Game, int], updates: int, network: Path) -> Stage:
    return Stage(seed, tables, updates, None, network, (0.004, 0), (0.02, 0.006), (0.002, 0.0001), (70, 1, 4, 25, 0, 0))


def _harden(seed: int, tables: Mapping[Game, int], updates: int, network: Path) -> Stage:
    return Stage(
        *(seed, tables, updates, network, network),
        rate=(0.002, 0.0002),
        entropy=(0.01, 0.005),
        evenness=(0.001, 0.0004),
        opponents=(0, 0.5, 1.5, 8, 0, 90),
        decay=0.12,
        magnet=(0.1, 200),
    )


def _exploit(game: Game, alone: bool = False) -> Stage:
    """A copy of the finished network learns to beat that network and nothing else."""
    return Stage(
        *(20, {game: 1}, 2_400, _network_for(game), BUILD / "exploiter.bin"),
        rate=(0.002, 0),
        entropy=(0.005, 0),
        evenness=(0.001, 0),
        opponents=(0, 0, 0, 0, 1, 0),
        signals=(1, 0, 0),
        alone=alone,
    )


def _network_for(game: Game) -> Path:
    return NETWORKS / f"{game.variant.family}-{game.players}.bin"


def _stages() -> dict[str, Callable[[str], None]]:
    """Each is called with its name."""
    stages: dict[str, Callable[[str], None]] = {}
    for seed, (name, updates) in enumerate(LEARNING.items(), 1):
        family, players = name.split("-")
        tables, network = tables_of(family, int(players)), NETWORKS / f"{name}.bin"
        stages[f"learn-{name}"] = partial(_train, _learn(seed, tables, updates, network))
        if name in HARDENING:
            stages[f"harden-{name}"] = partial(_train, _harden(10 + seed, tables, HARDENING[name], network))
    for table, game in MEASURED.items():
        stages[f"exploit-{table}"] = partial(_train, _exploit(game))
        stages[f"script-{table}"] = partial(_tune_a_script, game)
    stages["exploit-paulista-4-alone"] = partial(_train, _exploit(MEASURED["paulista-4"], alone=True))
    return stages


def _train(stage: Stage, name: str) -> None:
    network = BUILD / f"{name}.bin"
    lists = ((*stage.rate, stage.decay), stage.entropy + stage.evenness, stage.magnet, stage.opponents, stage.signals)
    numbers = [",".join(map(str, each)) for each in (*lists, [int(stage.alone)])]
    _run("train", name, stage.seed, stage.start or "-", network, _written(stage.tables, name), stage.updates, *numbers)
    network.replace(stage.result)


def _tune_a_script(game: Game, name: str) -> None:
    _run("script", name, _network_for(game), _written({game: 1}, name))


def _written(tables: Mapping[Game, int], name: str) -> Path:
    path = BUILD / f"{name}.tables"
    path.write_bytes(encode(tables))
    return path


def _run(source: str, name: str, *arguments: object) -> None:
    """Each stage has its own files, so several can run at once."""
    flags = ["-O3", "-march=native", "-ffast-math", "-o", BUILD / name]
    subprocess.run([COMPILER, *map(str, flags), ROOT / f"training/trainer/{source}.c", "-lm"], check=True)
    print(name, flush=True)
    subprocess.run([BUILD / name, *map(str, arguments)], check=True)


def main(names: list[str]) -> None:
    stages = _stages()
    if unknown := [name for name in names if name not in stages]:
        sys.exit(f"there is no stage {unknown[0]}; choose from {', '.join(stages)}")
    BUILD.mkdir(parents=True, exist_ok=True)
    try:
        for name in names or [name for name in stages if name.startswith(("learn", "harden"))]:
            stages[name](name)
    except FileNotFoundError:
        sys.exit(f"training needs a C compiler, and there is no {COMPILER}: install gcc or clang, or set CC")
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)


if __name__ == "__main__":
    main(sys.argv[1:])
