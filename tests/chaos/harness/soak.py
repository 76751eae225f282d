"""Tables are played and abandoned in waves, and the server must let go of them all: `make soak`."""

import argparse
import asyncio
import sqlite3
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import monotonic
from typing import NamedTuple

import psutil
from msgspec.json import decode, encode

from app.rules.catalog import VARIANTS
from bench.load.drive import for_each
from bench.load.http import Http
from bench.load.moves import weight
from bench.load.process import port_of, run
from bench.load.wire import Wire
from tests.chaos.harness.tables import clock_of
from tools.server_process import ServerProcess

WARM_WAVES = 2
"""Python keeps the memory of its busiest moment for reuse, so memory is compared with what these waves left."""
LEAK_PER_TABLE = 250
"""Bytes that pass as the allocator's noise. The least that a table could leave behind is a room, of some kilobytes."""
NOISE = 2 * 2**20
NEAR_THE_END = {name: each.targets[0] - 2 * each.ladder[0] for name, each in VARIANTS.items()}


class Reading(NamedTuple):
    played: int
    memory: int
    held: dict[str, int]


async def abandon_a_table(http: Http, number: int, rng: Random) -> None:
    """By turns: never filled, left in mid-match by four people, left to the Ducks, and played to its end."""
    variant, fate = [*VARIANTS][number % len(VARIANTS)], number // len(VARIANTS) % 4
    terms = {"variant": variant, "turn_seconds": clock_of(number), "bot_delay_ms": 0}
    if fate == 3:
        room = await http.post("/v1/rooms", {**terms, "players": 2, "practice": {"score": [NEAR_THE_END[variant]] * 2}})
    else:
        room = await http.post("/v1/rooms", {**terms, "public": fate == 0})
    path, over, wires = f"/v1/rooms/{room['id']}", asyncio.Event(), []
    tokens = [(await http.post(f"{path}/seats", {"name": "Ana"}))["token"] for _ in range((2, 4, 1, 2)[fate])]
    for _ in range(3 if fate == 2 else 0):
        await http.post(f"{path}/bots", {"bot": "duck"}, room["host_token"])
    last_turn = (0, 14, 8, sys.maxsize)[fate]

    async def sit(token: str | None) -> None:
        def hear(data: bytes) -> None:
            state = decode(data)
            if state["type"] != "state":
                return
            if state["turn"] >= last_turn or state["room"]["status"] == "finished":
                over.set()
            elif legal := state["legal"]:
                action = rng.choices(legal, [weight(each["type"]) for each in legal])[0]
                wire.send(encode({"type": "act", "turn": state["turn"], "action": action}))

        wire = Wire(hear, lambda _: over.set())
        await wire.open(http.port, f"{path}/ws")
        wires.append(wire)
        wire.send(encode({"type": "hello", "token": token}))

    for token in tokens if number % 5 else [*tokens, None]:
        await sit(token)
    await asyncio.wait_for(over.wait(), 120)
    for wire in wires:
        wire.hang_up()


async def soak(tables: int, waves: int, lifetime: float, patience: float, tell: Callable[[Reading], None]) -> list[str]:
    """Returns what did not go back to where it began."""
    lifetimes = {f"{name}_seconds": lifetime for name in ("waiting", "paused", "finished")}
    with TemporaryDirectory() as folder:
        database, rng = Path(folder) / "soak.db", Random(1)
        with (
            ServerProcess(f"sqlite:///{database}", away_seconds=1, **lifetimes) as server,
            closing(Http(port_of(server))) as http,
        ):

            async def read(played: int) -> Reading:
                metrics, process = await http.metrics(), psutil.Process(server.pid)
                held = {name: int(metrics[f"pato_{name}"]) for name in ("tables", "live_tables", "timers", "sockets")}
                with closing(sqlite3.connect(database)) as db:
                    for name in ("rooms", "hands", "records"):
                        held[f"rows of {name}"] = db.execute(f"SELECT count(*) FROM {name}").fetchone()[0]
                return Reading(played, process.memory_info().rss, held)

            readings = [await read(0)]
            tell(readings[0])
            for wave in range(waves):
                numbers = range(tables * wave // waves, tables * (wave + 1) // waves)
                await for_each(numbers, lambda number: abandon_a_table(http, number, rng))
                stop_at = monotonic() + patience
                while (reading := await read(numbers.stop)).held != readings[0].held and monotonic() < stop_at:
                    await asyncio.sleep(0.25)
                readings.append(reading)
                tell(reading)
    return left_behind(readings)


def left_behind(readings: list[Reading]) -> list[str]:
    first, warm, last = readings[0], readings[min(WARM_WAVES, len(readings) - 1)], readings[-1]
    left = [f"{name}: {count}" for name, count in last.held.items() if count != first.held[name]]
    grown, played = last.memory - warm.memory, last.played - warm.played
    if grown > NOISE + LEAK_PER_TABLE * played:
        left.append(f"memory: {grown / 2**20:.1f} MB more after the last {played:,} tables")
    return left


def main() -> int:
    parser = argparse.ArgumentParser("python -m tests.chaos.harness.soak", description=__doc__)
    parser.add_argument("--tables", type=int, default=20_000)
    parser.add_argument("--waves", type=int, default=10, help="the server is left to empty after each")
    parser.add_argument("--lifetime", type=float, default=4, help="seconds that an abandoned table is kept")
    options = parser.parse_args()
    if not options.tables >= options.waves > WARM_WAVES:
        parser.error(f"memory cannot be judged with {WARM_WAVES} waves or fewer, or with empty ones")

    def tell(reading: Reading) -> None:
        held = ", ".join(f"{name} {count}" for name, count in reading.held.items())
        print(f"after {reading.played:6,} tables: {reading.memory / 2**20:5.1f} MB, {held}", flush=True)

    left = run(soak(options.tables, options.waves, options.lifetime, 60, tell))
    print(f"FAILED: {'; '.join(left)}" if left else "Passed: nothing was left behind.")
    return 1 if left else 0


if __name__ == "__main__":
    sys.exit(main())
