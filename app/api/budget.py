"""Each address's share of the process's time.

Work is counted in seconds of CPU. An address that is ahead of its share waits, and its work queues up; once that queue
is long, its new requests and sockets are refused. The time is the event loop's, since waits must be real ones.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine, Generator
from time import thread_time
from types import coroutine
from typing import Any

BURST = 5.0
"""Seconds of work that a rested address may do beyond its share: enough for a roomful of people to load the page."""
SPELL = 0.002
"""Seconds of work that an address may do at a stretch. Even in a burst it then rests for as long."""
LONGEST_REST = 0.05
PATIENCE = 5.0
"""Seconds that an address's work may wait before more of it is refused."""


class Budget:
    """Two token buckets, each kept as the time at which it will be full again, and the work that waits for them."""

    __slots__ = ("__weakref__", "_loop", "_paid_at", "_ready_at", "_rested_at", "_share", "_waiting", "requests")

    def __init__(self, share: float) -> None:
        self._loop, self._share = asyncio.get_running_loop(), share
        self._paid_at = self._rested_at = self._ready_at = 0.0
        self._waiting: deque[tuple[float, Callable[[], None]]] | None = None
        self.requests = 0
        """HTTP requests that have begun and not ended."""

    @property
    def ready(self) -> bool:
        """Whether work may be done now, without a wait."""
        return self._waiting is None and self._ready_at <= self._loop.time()

    @property
    def full(self) -> bool:
        return self._paid_at <= self._loop.time()

    @property
    def spent(self) -> bool:
        """Whether the burst is all but used up, which holds the address to its share."""
        return (self._paid_at - self._loop.time()) * self._share > 0.95 * BURST

    @property
    def swamped(self) -> bool:
        return self._loop.time() - self._waiting[0][0] > PATIENCE if self._waiting else False

    def spend(self, seconds: float) -> None:
        now = self._loop.time()
        self._paid_at = max(self._paid_at, now) + seconds / self._share
        self._rested_at = min(max(self._rested_at, now) + 2 * seconds, now + LONGEST_REST)
        self._ready_at = max(self._paid_at - BURST / self._share, self._rested_at - 2 * SPELL)

    def queue(self, work: Callable[[], None]) -> None:
        """Calls `work` in its turn. It must `spend` what it costs."""
        if self._waiting is None:
            self._waiting = deque()
            self._loop.call_soon(self._serve, self._waiting)
        self._waiting.append((self._loop.time(), work))

    async def turn(self, seconds: float) -> None:
        """Waits until more work may be done, and counts that much of it in advance."""
        if self.ready:
            return self.spend(seconds)
        called = self._loop.create_future()

        def call() -> None:
            if not called.done():
                self.spend(seconds)
                called.set_result(None)

        self.queue(call)
        await called
        return None

    @coroutine
    def metered(self, work: Coroutine[Any, Any, None]) -> Generator[Any, None, None]:
        """Awaits `work`, and counts the CPU that it takes between its waits. The waits themselves are free."""
        thrown: BaseException | None = None
        while True:
            started = thread_time()
            try:
                awaited = work.send(None) if thrown is None else work.throw(thrown)
            except StopIteration:
                return
            finally:
                thrown = None
                self.spend(thread_time() - started)
            try:
                yield awaited
            except BaseException as error:
                thrown = error

    def lift(self) -> None:
        """Forgives all debt, from now on. Only the short rests remain."""
        self._share = float("inf")
        self._paid_at = self._ready_at = 0.0

    def _serve(self, waiting: deque[tuple[float, Callable[[], None]]]) -> None:
        try:
            while waiting and self._ready_at <= self._loop.time():
                waiting.popleft()[1]()
        finally:
            if waiting:
                self._loop.call_later(min(max(self._ready_at - self._loop.time(), 0.001), 0.1), self._serve, waiting)
            else:
                self._waiting = None
