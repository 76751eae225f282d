"""A thread that is handed jobs in batches, so that a slow disk never stalls the event loop."""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from queue import Empty, SimpleQueue
from typing import Any, Generic, TypeVar

from ..base import StoreError

Job = TypeVar("Job")

STALLED_AFTER = 2.0
"""Seconds on one batch after which new work is refused rather than queued behind it."""


class Worker(Generic[Job]):
    """`serve` is the thread's body. It must `answer` each of the `batches`."""

    def __init__(self, serve: Callable[["Worker[Job]"], None]) -> None:
        self._loop = asyncio.get_running_loop()
        self._queued: SimpleQueue[tuple[Job, asyncio.Future[Any]] | None] = SimpleQueue()
        self._owed: list[asyncio.Future[Any]] = []
        self._busy_since: float | None = None
        self._closed = False
        self._thread = threading.Thread(target=serve, args=(self,), name="sqlite", daemon=True)
        self._thread.start()

    def submit(self, job: Job) -> asyncio.Future[Any]:
        since = self._busy_since
        if self._closed or (since is not None and time.monotonic() - since > STALLED_AFTER):
            raise StoreError("the database is closed" if self._closed else "the disk is not answering")
        future = self._loop.create_future()
        self._queued.put((job, future))
        return future

    async def close(self, patience: float) -> None:
        """Finishes what is queued. A thread that the disk holds for longer is left behind."""
        self._closed = True
        self._queued.put(None)
        await asyncio.to_thread(self._thread.join, patience)

    def batches(self, most: int, idle_seconds: float | None = None) -> Iterator[list[Job]]:
        """Up to `most` queued jobs each time, until the worker closes. After `idle_seconds` a batch is empty.

        Without a bound, a crowd's jobs would make one batch so long that it looked like a stalled disk.
        """
        while True:
            try:
                taken = [self._queued.get(timeout=idle_seconds)]
            except Empty:
                taken = []
            taken += [self._queued.get() for _ in range(min(self._queued.qsize(), most - len(taken)))]
            self._owed, self._busy_since = [pair[1] for pair in taken if pair], time.monotonic()
            yield [pair[0] for pair in taken if pair]
            if None in taken:
                return

    def answer(self, results: Sequence[object]) -> None:
        """One result for each job of the batch. A `StoreError` is raised in its caller."""
        self._busy_since = None
        if results:
            self._loop.call_soon_threadsafe(_deliver, self._owed, results)


def _deliver(futures: list[asyncio.Future[Any]], results: Sequence[object]) -> None:
    for future, result in zip(futures, results, strict=True):
        if future.cancelled():
            continue
        if isinstance(result, StoreError):
            future.set_exception(result)
        else:
            future.set_result(result)
