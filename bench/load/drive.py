"""The two ways of loading a set of tables: as fast as they answer, and on a fixed schedule."""

import asyncio
from array import array
from collections import deque
from collections.abc import Callable, Coroutine, Sequence
from time import perf_counter
from typing import Any, TypeVar

from bench.load.table import Load, Table

T = TypeVar("T")
WINDOW = 200
"""Actions in flight when saturating, however many tables there are, so that the server's batches are alike."""


async def for_each(items: Sequence[T], step: Callable[[T], Coroutine[Any, Any, None]], at_once: int = 16) -> None:
    left = iter(items)

    async def work() -> None:
        for item in left:
            await step(item)

    async with asyncio.TaskGroup() as group:
        for _ in range(at_once):
            group.create_task(work())


async def open_tables(load: Load, tables: Sequence[Table]) -> None:
    await for_each(tables, lambda table: table.open())
    await load.until(lambda: all(table.turn >= 0 for table in tables), "every seat's first view")
    await for_each(tables, lambda table: table.start())
    await rest(load, tables)


async def rest(load: Load, tables: Sequence[Table]) -> None:
    await load.until(lambda: all(table.idle and not table.due for table in tables), "the last views")


async def saturate(load: Load, tables: Sequence[Table], seconds: float, at_least: int = 0) -> int:
    """Goes round the tables with no pause, and returns how many actions were answered."""
    waiting, sent, stop_at = deque(tables), 0, perf_counter() + seconds

    def go_on(table: Table) -> None:
        waiting.append(table)
        send()

    def send() -> None:
        nonlocal sent
        while waiting and len(tables) - len(waiting) < WINDOW and (sent < at_least or perf_counter() < stop_at):
            sent += 1
            waiting.popleft().act()

    load.answered, load.ready = lambda table: None, go_on
    send()
    await load.until(lambda: len(waiting) == len(tables), "the last views", seconds + 300)
    load.ready = lambda table: None
    return sent


class Schedule:
    """Actions fall due at even intervals, table after table, whether or not the server keeps up.

    Latency runs from when an action was due to its last view, so a stalled server cannot hide the actions that it
    delayed. It includes the generator's own lateness, up to a millisecond of which is the loop's timer resolution.
    """

    def __init__(self, load: Load, tables: Sequence[Table], rate: float) -> None:
        self._load, self._tables, self._rate = load, tables, rate
        self.latencies = array("d")
        self.lateness = array("d")
        """How long after its time the generator got to each action."""
        self.longest_pause = 0.0
        """The longest that actions were waiting with none being answered."""
        self._answered_at = 0.0

    async def run(self, seconds: float) -> None:
        load, tables, total, sent = self._load, self._tables, max(1, round(seconds * self._rate)), 0
        load.answered, load.ready = self._answered, self._ready
        began = perf_counter()
        while sent < total and load.failure is None:
            due, now = began + sent / self._rate, perf_counter()
            if due > now:
                await asyncio.sleep(max(due - now, 0.001))
                continue
            table = tables[len(self.lateness) % len(tables)]  # So that another run goes on where this one stops.
            sent += 1
            self.lateness.append(now - due)
            table.due.append(due)
            if table.idle:
                table.act()
        await rest(load, tables)
        load.answered = load.ready = lambda table: None

    def _answered(self, table: Table) -> None:
        now, due = perf_counter(), table.due.popleft()
        self.latencies.append(now - due)
        self.longest_pause = max(self.longest_pause, now - max(due, self._answered_at))
        self._answered_at = now

    def _ready(self, table: Table) -> None:
        if table.due:
            table.act()
