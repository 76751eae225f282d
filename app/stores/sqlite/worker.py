"""A thread that owns a connection, so that a slow disk never stalls the event loop."""

import asyncio
import sqlite3
import threading
import time
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, TypeVar

from app.stores.base import StoreError

T = TypeVar("T")
Job = tuple[Callable[[sqlite3.Connection], Any], asyncio.Future[Any]]

STALLED_AFTER = 2.0
"""Seconds in one transaction after which new work is refused rather than queued behind it."""


class DiskError(StoreError):
    """Locked, full or stalled: it fails every table alike."""


class Worker:
    """Runs whatever jobs have queued up in one transaction."""

    def __init__(self, db: sqlite3.Connection, begin: str, after_commit: Callable[[], None] = lambda: None) -> None:
        self._db, self._begin, self._after_commit = db, begin, after_commit
        self._loop = asyncio.get_running_loop()
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        self._busy_since: float | None = None
        self._closed = False
        self._thread = threading.Thread(target=self._serve, name="sqlite", daemon=True)
        self._thread.start()

    def check(self) -> None:
        """Raises if new work would only pile up."""
        since = self._busy_since
        if self._closed or (since is not None and time.monotonic() - since > STALLED_AFTER):
            raise DiskError("the database is closed" if self._closed else "the disk is not answering")

    def run(self, work: Callable[[sqlite3.Connection], T]) -> asyncio.Future[T]:
        """The result comes once it is committed."""
        self.check()
        future: asyncio.Future[T] = self._loop.create_future()
        self._jobs.put((work, future))
        return future

    async def close(self, patience: float) -> None:
        """Finishes what is queued. A thread that the disk holds for longer is left behind."""
        self._closed = True
        self._jobs.put(None)
        await asyncio.to_thread(self._thread.join, patience)

    def _serve(self) -> None:
        while True:
            queued = [self._jobs.get()]
            queued += [self._jobs.get() for _ in range(self._jobs.qsize())]
            if jobs := [job for job in queued if job is not None]:
                self._busy_since = time.monotonic()
                results = self._commit(jobs)
                self._loop.call_soon_threadsafe(_deliver, jobs, results)
                self._after_commit()
                self._busy_since = None
            if None in queued:
                self._db.close()
                return

    def _commit(self, jobs: list[Job]) -> list[Any]:
        try:
            with self._db as db:
                db.execute(self._begin)
                return [work(db) for work, _ in jobs]
        except sqlite3.OperationalError as error:
            return [DiskError(f"SQLite: {error}") for _ in jobs]
        except Exception as error:  # Such as a damaged page, which is one job's own.
            return [self._commit([job])[0] for job in jobs] if len(jobs) > 1 else [StoreError(f"SQLite: {error}")]


def _deliver(jobs: list[Job], results: list[Any]) -> None:
    for (_, future), result in zip(jobs, results, strict=True):
        if future.cancelled():
            continue
        if isinstance(result, StoreError):
            future.set_exception(result)
        else:
            future.set_result(result)
