"""Every client of a full server coming back at once."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from time import perf_counter, process_time

from app.client.backoff import pauses
from bench.load.drive import open_tables, rest, saturate
from bench.load.meter import Figures, percentile
from bench.load.servers import cpu_of, pato
from bench.load.table import Load, LoadError
from bench.load.truco_table import TURN, TrucoTable
from bench.scenarios.scenario import Case, Size

FOR_GOOD = (4400, 4401, 4404, 4409)
PATIENCE = 120
ACTIONS_BEFORE = 3


class ReturningTable(TrucoTable):
    """Its players reconnect with the client library's back-off."""

    def __init__(self, load: Load, back_at: list[float], counts: Counter[str]) -> None:
        super().__init__(load)
        self._back_at, self._counts = back_at, counts
        self._pauses: dict[int, Iterator[float]] = {}

    def lose(self, seat: int, code: int) -> None:
        self._counts["closes"] += 1
        if code in FOR_GOOD:
            self._counts["for good"] += 1
        else:
            self.load.spawn(self._come_back(seat))

    async def _come_back(self, seat: int) -> None:
        for pause in self._pauses.setdefault(seat, pauses()):
            await asyncio.sleep(pause)
            self._counts["tries"] += 1
            with suppress(OSError):
                return await self.join(seat)
        return None

    def hear(self, seat: int, message: bytes) -> None:
        if not (found := TURN.search(message)):
            return  # A hello is refused before a close, or a slow return has let a clock run out.
        if seat in self._pauses:
            if int(found[1]) < self.turn:
                self.load.fail("a table came back at an earlier turn")
            del self._pauses[seat]
            self._back_at.append(perf_counter())
        super().hear(seat, message)


def restart(size: Size) -> dict[str, Case]:
    """SIGTERM and a new process: the seconds until every client has its table again."""
    if size.store == "memory":
        raise LoadError("the memory store does not survive a restart: choose sqlite or redis")
    return {f"Pato, {size.store}": partial(_restart, size)}


async def _restart(size: Size) -> Figures:
    with pato(size.store) as target:
        load, server, clients = target.load, target.nodes[0], 4 * size.tables
        back_at: list[float] = []
        counts: Counter[str] = Counter()
        target.table = partial(ReturningTable, back_at=back_at, counts=counts)
        tables = target.add_tables(size.tables)
        await open_tables(load, tables)
        await saturate(load, tables, 0, ACTIONS_BEFORE * len(tables))
        began, spent = perf_counter(), process_time()
        await asyncio.to_thread(server.stop)
        stopped = perf_counter()
        await asyncio.to_thread(server.start)
        started = perf_counter()
        await load.until(lambda: len(back_at) + counts["for good"] >= clients, "the clients to return", PATIENCE)
        if counts["for good"]:
            raise LoadError(f"{counts['for good']} clients were turned away for good")
        figures = {
            "old process gone, s after SIGTERM": stopped - began,
            "new process answers, s after SIGTERM": started - began,
            "half are back, s after SIGTERM": percentile(back_at, 0.5) - began,
            "all are back, s after SIGTERM": max(back_at) - began,
            "clients back": len(back_at),
            "tries a client": counts["tries"] / clients,
            "closed again before a state": counts["closes"] - clients,
            "new process's CPU, s": cpu_of(server.pid),
            "generator's CPU, s": process_time() - spent,
        }
        await rest(load, tables)
        turns = [table.turn for table in tables]
        await saturate(load, tables, 0, len(tables))
        return figures | {"tables that play on": sum(now.turn > then for now, then in zip(tables, turns, strict=True))}
