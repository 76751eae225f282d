"""Servers that are compared take short turns, so that a machine whose speed drifts treats them all alike."""

import asyncio
import os
import signal
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from random import uniform

TURN = 0.25
"""Seconds."""


class Turns:
    """Between its turns a server is stopped, so its background work is counted, and disturbs no other."""

    def __init__(self, servers: int) -> None:
        self._queue, self._barrier = asyncio.Lock(), asyncio.Barrier(servers)

    @asynccontextmanager
    async def stage(self, pids: list[int]) -> AsyncIterator[None]:
        """All the servers begin and end it together."""
        await self._barrier.wait()
        with _between(pids, signal.SIGSTOP, signal.SIGCONT):
            await self._barrier.wait()
            yield
            await self._barrier.wait()

    @asynccontextmanager
    async def turn(self, pids: list[int]) -> AsyncIterator[None]:
        """One for each server in a round, in random order, so that none always follows the same other."""
        await self._barrier.wait()
        await asyncio.sleep(uniform(0, 0.01))
        async with self._queue:
            with _between(pids, signal.SIGCONT, signal.SIGSTOP):
                yield


def lengths(seconds: float) -> list[float]:
    """Of the turns that add up to that time."""
    count = max(1, round(seconds / TURN))
    return [seconds / count] * count


@contextmanager
def _between(pids: list[int], first: signal.Signals, last: signal.Signals) -> Iterator[None]:
    for pid in pids:
        os.kill(pid, first)
    try:
        yield
    finally:
        for pid in pids:
            with suppress(ProcessLookupError):
                os.kill(pid, last)
