"""A thread that owns a connection, so that a slow disk never stalls the event loop."""

import asyncio
import sqlite3
import threading
import time
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, TypeVar

from ..base import StoreError

T = TypeVar("T")

STALLED_AFTER = 2.0
"""Seconds in one transaction after which new work is refused rather than queued behind it."""


class Worker:
    """Runs whatever jobs have queued up in one transaction."""

    def __init__(self, db: sqlite3.Connection, begin: str = "BEGIN") -> None:
        self._db, self._begin = db, begin
        self._loop = asyncio.get_running_loop()
        self._queued: SimpleQueue[tuple[Any, asyncio.Future[Any]] | None] = SimpleQueue()
        self._busy_since: float | None = None
        self._closed = False
        self._thread = threading.Thread(target=self._serve, name="sqlite", daemon=True)
        self._thread.start()

    def run(self, job: Callable[[sqlite3.Connection], T]) -> asyncio.Future[T]:
        """The result comes once it is committed."""
        return self._queue(job)

    async def close(self, patience: float) -> None:
        """Finishes what is queued. A thread that the disk holds for longer is left behind."""
        self._closed = True
        self._queued.put(None)
        await asyncio.to_thread(self._thread.join, patience)

    def _queue(self, job: object) -> asyncio.Future[Any]:
        since = self._busy_since
        if self._closed or (since is not None and time.monotonic() - since > STALLED_AFTER):
            raise StoreError("the database is closed" if self._closed else "the disk is not answering")
        future = self._loop.create_future()
        self._queued.put((job, future))
        return future

    def _serve(self) -> None:
        while True:
            taken = [self._queued.get()]
            taken += [self._queued.get() for _ in range(self._queued.qsize())]
            if futures := [pair[1] for pair in taken if pair]:
                jobs = [pair[0] for pair in taken if pair]
                self._busy_since = began = time.monotonic()
                self._loop.call_soon_threadsafe(_deliver, futures, self._commit(jobs))
                self._busy_since = None
                self._rest(jobs, began)
            if None in taken:
                self._db.close()
                return

    def _commit(self, jobs: list[Any]) -> list[Any]:
        try:
            with self._db as db:
                db.execute(self._begin)
                results = self._perform(jobs, db)
                db.execute("COMMIT")  # From sqlite3's cache. Its own commit would parse the word anew each time.
                return results
        except sqlite3.OperationalError as error:  # Locked or full, which fails every job alike.
            return [StoreError(f"SQLite: {error}") for _ in jobs]
        except Exception as error:  # One job's own fault, such as a damaged page: find out whose.
            return [self._commit([job])[0] for job in jobs] if len(jobs) > 1 else [StoreError(f"SQLite: {error}")]

    def _perform(self, jobs: list[Any], db: sqlite3.Connection) -> list[Any]:
        return [job(db) for job in jobs]

    def _rest(self, jobs: list[Any], began: float) -> None:
        pass


def _deliver(futures: list[asyncio.Future[Any]], results: list[Any]) -> None:
    for future, result in zip(futures, results, strict=True):
        if future.cancelled():
            continue
        if isinstance(result, StoreError):
            future.set_exception(result)
        else:
            future.set_result(result)
