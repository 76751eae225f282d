"""How long a table of people waits for each `ack`, alone and beside 100 tables of Ducks. Prints Markdown."""

import asyncio
from contextlib import AsyncExitStack
from random import Random
from statistics import quantiles
from time import perf_counter

import httpx
import psutil

from app.bots.baselines import steady
from pato import Table
from tools.server_process import ServerProcess

DUCK_TABLES, MOVES, PAUSE = 100, 500, 0.02
CROWDS = {"none": None, "100, at the usual pace of 700 ms a move": 700, "100, with no pause between moves": 0}


async def seat_ducks(http: httpx.AsyncClient, delay_ms: int) -> dict[str, dict[str, str]]:
    """Returns each table's path, with the headers of its host."""
    tables = {}
    for _ in range(DUCK_TABLES):
        room = (await http.post("/v1/rooms", json={"bot_delay_ms": delay_ms})).raise_for_status().json()
        path, headers = f"/v1/rooms/{room['id']}", {"Authorization": f"Bearer {room['host_token']}"}
        for _ in range(4):
            (await http.post(f"{path}/bots", json={"bot": "duck"}, headers=headers)).raise_for_status()
        tables[path] = headers
    return tables


async def keep_playing(http: httpx.AsyncClient, tables: dict[str, dict[str, str]]) -> None:
    """Asks each table in turn for a rematch, which one that is still playing refuses."""
    while tables:
        for path, headers in tables.items():
            reply = await http.post(f"{path}/start", headers=headers)
            if reply.status_code != httpx.codes.CONFLICT:
                reply.raise_for_status()
            await asyncio.sleep(0.01)


async def people_waits(url: str) -> list[float]:
    """In milliseconds, from sending an action to its `ack`."""
    table, waits, rng = await Table.create(url), list[float](), Random(0)
    async with AsyncExitStack() as stack:
        seats = [await table.sit(f"Person {number}") for number in range(4)]
        connections = [await stack.enter_async_context(seat.connect()) for seat in seats]
        answered = None
        while len(waits) < MOVES:
            await asyncio.sleep(PAUSE)
            for connection in connections:
                state = connection.latest
                if state is None or state["turn"] == answered:
                    continue
                if state["room"]["status"] == "finished":
                    await table.start()
                elif state["legal"]:
                    started = perf_counter()
                    await connection.act(state, steady(state, rng))
                    waits.append(1000 * (perf_counter() - started))
                else:
                    continue
                answered = state["turn"]
                break
    return waits


async def measure(server: ServerProcess, delay_ms: int | None) -> str:
    async with httpx.AsyncClient(base_url=server.url, trust_env=False, timeout=30) as http:
        tables = {} if delay_ms is None else await seat_ducks(http, delay_ms)
        process = psutil.Process(server.pid)
        process.cpu_percent()
        async with asyncio.timeout(120), asyncio.TaskGroup() as tasks:
            # At the usual pace a match outlasts the measurement.
            rematches = tasks.create_task(keep_playing(http, tables if delay_ms == 0 else {}))
            percentiles = quantiles(await people_waits(server.url), n=100)
            rematches.cancel()
        return f"{percentiles[49]:.1f} | {percentiles[98]:.1f} | {process.cpu_percent():.0f}%"


def main() -> None:
    print("| tables of Ducks | median wait, ms | 99th percentile | server CPU |\n|---|---|---|---|")
    for crowd, delay_ms in CROWDS.items():
        with ServerProcess() as server:
            print(f"| {crowd} | {asyncio.run(measure(server, delay_ms))} |", flush=True)


if __name__ == "__main__":
    main()
