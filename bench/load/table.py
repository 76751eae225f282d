"""Four sockets with one action in flight at most, whatever the server."""

import asyncio
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from bench.load.http import Http
from bench.load.wire import Wire

SEATS = range(4)


class LoadError(Exception):
    """The server did something that makes the measurement worthless."""


class Load:
    """What the tables of one run share."""

    def __init__(self, nodes: list[Http]) -> None:
        self.nodes = nodes
        self.views = self.view_bytes = 0
        self.answered: Callable[[Table], None] = lambda table: None
        """Called when the last of an action's four views arrives."""
        self.ready: Callable[[Table], None] = lambda table: None
        """Called when a table can take another action, which is later only if a rematch comes between."""
        self.failure: str | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    def fail(self, cause: str) -> None:
        self.failure = self.failure or cause

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)

    async def until(self, done: Callable[[], bool], what: str, patience: float = 120) -> None:
        stop_at = asyncio.get_running_loop().time() + patience
        while self.failure is None and not done():
            if asyncio.get_running_loop().time() > stop_at:
                self.fail(f"gave up waiting for {what}")
            await asyncio.sleep(0.003)
        if self.failure is not None:
            raise LoadError(self.failure)

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        for node in self.nodes:
            node.close()

    def _reap(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception() is not None:
            self.fail(repr(task.exception()))


class Table(ABC):
    def __init__(self, load: Load) -> None:
        self.load = load
        self.wires: dict[int, Wire] = {}
        self.turns = [-1 for _ in SEATS]
        """Of the last view that each seat got."""
        self.turn = -1
        """The last that all four got."""
        self.idle = False
        self.in_flight = False
        self.due: deque[float] = deque()
        """When each action not yet answered was due."""

    @abstractmethod
    async def open(self) -> None:
        """Creates the table, and seats and connects its players."""

    async def start(self) -> None:  # noqa: B027 - most servers need no such step
        """Called once every table is open."""

    @abstractmethod
    def hear(self, seat: int, message: bytes) -> None:
        """Calls `saw` if it is a view."""

    @abstractmethod
    def send_action(self) -> None: ...

    def can_act(self) -> bool:
        """If not, it must see to it that another turn comes."""
        return True

    def act(self) -> None:
        self.idle, self.in_flight = False, True
        self.send_action()

    async def connect(self, seat: int, path: str) -> Wire:
        wire = self.wires[seat] = Wire(partial(self.hear, seat), partial(self.lose, seat))
        await wire.open(self.load.nodes[seat % len(self.load.nodes)].port, path)
        return wire

    def lose(self, seat: int, code: int) -> None:
        self.load.fail(f"the server closed a socket with {code}")

    def saw(self, seat: int, turn: int, view: bytes) -> None:
        load = self.load
        load.views += 1
        load.view_bytes += len(view)
        self.turns[seat] = turn
        if turn > self.turn and self.turns.count(turn) == len(SEATS):
            self.turn = turn
            if self.in_flight:
                self.in_flight = False
                load.answered(self)
            was_idle, self.idle = self.idle, self.can_act()
            if self.idle and not was_idle:
                load.ready(self)

    def close(self) -> None:
        for wire in self.wires.values():
            if hasattr(wire, "transport"):
                wire.hang_up()
