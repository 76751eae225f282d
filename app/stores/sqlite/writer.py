"""The worker that writes. It gathers many tables' changes into a commit, which costs little more than one change."""

import asyncio
import sqlite3
from time import monotonic, sleep
from typing import Any

from ..base import Change
from . import changes
from .worker import Worker

GATHER = 0.006
"""The fewest seconds from one commit to the next while several tables are playing. A table alone never waits."""
FEW = 8
"""Up to this many changes are cheaper with a statement each."""


class Writer(Worker):
    def __init__(self, db: sqlite3.Connection) -> None:
        self._last_rooms: set[str] = set()
        super().__init__(db, "BEGIN IMMEDIATE")

    def save(self, change: Change) -> asyncio.Future[bool]:
        return self._queue(change)

    def _perform(self, jobs: list[Any], db: sqlite3.Connection) -> list[Any]:
        if len(batch := [job for job in jobs if isinstance(job, Change)]) > FEW:
            if changes.save_all(batch, db):
                return [isinstance(job, Change) or job(db) for job in jobs]
            db.rollback()  # One of them lost its compare-and-set, and only a statement for each can tell which.
            db.execute(self._begin)
        return [changes.save_one(job, db) if isinstance(job, Change) else job(db) for job in jobs]

    def _rest(self, jobs: list[Any], began: float) -> None:
        """Changes gather while this thread sleeps, which spares the event loop both a timer and waking it."""
        if rooms := {job.row.id for job in jobs if isinstance(job, Change)}:
            if len(rooms) > 1 or rooms != self._last_rooms:
                sleep(max(0, began + GATHER - monotonic()))
            self._last_rooms = rooms
