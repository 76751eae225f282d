"""The scenarios that compare CPU for an action and memory for a seat, all on one workload."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial

from bench.load.drive import Schedule, open_tables, saturate
from bench.load.meter import Figures, Meter, latency_figures
from bench.load.servers import PEERS, Target, pato, peer
from bench.scenarios.scenario import Case, Size

SATURATED_CPU, PACED_CPU = "saturated: server CPU, µs an action", "paced: server CPU, µs an action"
MEMORY = "memory, KB a seat"
WARM_ACTIONS = 15
"""At each table, so that its views have a finished hand in them and are of their usual size."""


async def trial(server: Callable[[], AbstractContextManager[Target]], size: Size, say_pid: bool = False) -> Figures:
    with server() as target:
        load, redis, empty = target.load, target.redis, target.memory()
        empty_redis = int(redis.info()["used_memory"]) if redis else 0
        tables = target.add_tables(size.tables)
        await open_tables(load, tables)
        if say_pid:
            print(f"The server's pid is {target.pids[0]}; the load begins.", flush=True)
        await saturate(load, tables, size.warm_up, WARM_ACTIONS * len(tables))
        load.views = load.view_bytes = 0
        meter = Meter(target)
        saturated = meter.read(await saturate(load, tables, size.seconds))
        schedule, meter = Schedule(load, tables, size.rate), Meter(target)
        await schedule.run(size.seconds)
        paced = meter.read(len(schedule.latencies)) | latency_figures(schedule.latencies, schedule.lateness)
        figures = {f"saturated: {name}": value for name, value in saturated.items()}
        figures |= {f"paced: {name}": value for name, value in paced.items()}
        figures[MEMORY] = (target.memory() - empty) / 1024 / (4 * len(tables))
        figures["bytes a view"] = load.view_bytes / load.views
        if redis:
            used = int(redis.info()["used_memory"]) - empty_redis
            figures["Redis memory, KB a table"] = used / 1024 / len(tables)
            figures["actions a table, which its history holds"] = sum(table.turn for table in tables) / len(tables)
        return figures


def quick(size: Size) -> dict[str, Case]:
    """Pato alone and once, for tuning."""
    return {f"Pato, {size.store}": partial(trial, partial(pato, size.store), size, say_pid=True)}


def peers(size: Size) -> dict[str, Case]:
    """Pato beside Colyseus, boardgame.io and bare uvicorn."""
    cases: dict[str, Case] = {
        "Pato, memory": partial(trial, partial(pato, "memory"), size),
        "Pato, SQLite": partial(trial, partial(pato, "sqlite"), size),
    }
    return cases | {name: partial(trial, partial(peer, name), size) for name in PEERS}


def variants(size: Size) -> dict[str, Case]:
    """Argentine truco against Paulista."""
    return {name: partial(trial, partial(pato, size.store, name), size) for name in ("paulista", "argentino")}


def crowding(size: Size) -> dict[str, Case]:
    """Many tables against a tenth as many."""
    counts = (max(1, size.tables // 10), size.tables)
    return {
        f"{count:,} tables": partial(trial, partial(pato, size.store), replace(size, tables=count)) for count in counts
    }


def cluster(size: Size) -> dict[str, Case]:
    """Redis, with each table's players on one node and spread over two, against the memory store."""
    return {
        "memory": partial(trial, partial(pato, "memory"), size),
        "Redis, one node": partial(trial, partial(pato, "redis"), size),
        "Redis, two nodes together": partial(trial, partial(pato, "redis", nodes=2), size),
    }
