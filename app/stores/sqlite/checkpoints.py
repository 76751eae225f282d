"""Copies the write-ahead log into the file on a thread of its own.

Left to itself SQLite does all of that inside a commit, which holds every table up. This way they wait only for the
last few pages and their flush.
"""

import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

EVERY = 20_000
"""Changed rows, or about 100 MB of log."""
PASSES = 5
"""The later ones are tiny. They are there to meet the stall that a disk often has soon after a large flush."""
BACKSTOP_PAGES = 50_000
"""SQLite's own checkpoint still starts if the log reaches this, about 200 MB."""
_CHECKPOINT = "PRAGMA wal_checkpoint(PASSIVE)"
_FULL_FLUSH = "PRAGMA checkpoint_fullfsync = ON"
"""On macOS a plain flush stops at the drive's cache."""


class Checkpoints:
    def __init__(self, path: Path, writer: sqlite3.Connection) -> None:
        self._path, self._writer = path, writer
        self._copier: threading.Thread | None = None
        self._done_at = 0
        writer.execute(f"PRAGMA wal_autocheckpoint = {BACKSTOP_PAGES}")
        writer.execute(_FULL_FLUSH)

    def after_commit(self) -> None:
        """Called on the writer's thread."""
        if self._copier is None:
            if self._writer.total_changes - self._done_at >= EVERY:
                self._copier = threading.Thread(target=self._copy, name="checkpoint", daemon=True)
                self._copier.start()
        elif not self._copier.is_alive():
            # The log starts over only once all of it is copied, so the last few pages fall to the writer.
            with suppress(sqlite3.Error):
                self._writer.execute(_CHECKPOINT).fetchall()
            self._copier, self._done_at = None, self._writer.total_changes

    def _copy(self) -> None:
        """Each pass leaves only what was written during it. A failure is met, and reported, by the next write."""
        with suppress(sqlite3.Error), self._connect() as copier, self._connect() as reader:
            for _ in range(PASSES):
                # Before 3.51.3, SQLite can corrupt the file if the log starts over just as a checkpoint begins (its
                # "WAL-reset bug"). An open read prevents either the new start or the checkpoint's writes.
                reader.execute("BEGIN")
                reader.execute("PRAGMA user_version").fetchall()
                copier.execute(_CHECKPOINT).fetchall()
                reader.rollback()

    def _connect(self) -> closing[sqlite3.Connection]:
        db = sqlite3.connect(f"{self._path.as_uri()}?mode=rw", uri=True)
        db.execute(_FULL_FLUSH)
        return closing(db)
