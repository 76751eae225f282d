"""Guards a SQLite archive's files as the store's are guarded, and keeps its log empty."""

import secrets
import sqlite3
import sys
import threading
from contextlib import suppress
from pathlib import Path

from ...stores.sqlite.guard import Guard
from .backup import copy_to
from .base import PATIENCE, ArchiveError

LOOK_SECONDS = 1.0
WRITERS_MS, READERS_MS = 200, 20
"""How long a fold waits for each. Writers wait while it waits for readers."""


class ArchiveGuard(Guard):
    """Several workers may share the file, so its mark is a random number that stays and a count of folds that grows.

    Both are in the file's header, and a backup has neither. Any thread may call `verify`, `fold` and `close`.
    """

    NAME, CONTENTS, EACH = "the archive", "the matches", "every match"

    def __init__(self, path: Path) -> None:
        db = sqlite3.connect(path, timeout=PATIENCE, isolation_level=None, check_same_thread=False)
        with db:
            db.execute("BEGIN IMMEDIATE")
            self._id = _pragma(db, "application_id") or 1 + secrets.randbits(30)
            db.execute(f"PRAGMA application_id = {self._id}")
        db.execute(f"PRAGMA busy_timeout = {WRITERS_MS}")
        db.executescript("PRAGMA wal_autocheckpoint = 0; PRAGMA synchronous = NORMAL")
        db.execute("PRAGMA checkpoint_fullfsync = ON")
        super().__init__(path, db)
        self._lock, self._closed = threading.RLock(), threading.Event()
        self._look()
        threading.Thread(target=self._watch, name="pato-archive-guard", daemon=True).start()

    def verify(self) -> None:
        """Raises `ArchiveError` if the files are no longer those that were opened."""
        with self._lock:
            if not (self.fault or self._closed.is_set()):
                self.check()
        if self.fault:
            raise ArchiveError(self.fault)

    def fold(self) -> None:
        """Moves the log into the file, unless another program is using it. Then nothing that was deleted is left.

        Before 3.51.3, SQLite can lose a commit that starts the log over just as a checkpoint begins: its "WAL-reset
        bug". Only a log that is wholly folded can start over. So folds take turns, and each first adds to the log.
        """
        with self._lock:
            self.verify()
            if self._closed.is_set():
                return
            with self._log.open("rb", buffering=0) as opened:  # SQLite keeps no lock on it that closing would drop.
                if _take_turn(opened.fileno()):
                    self._fold()

    def close(self) -> None:
        with self._lock:
            if not self._closed.is_set():
                self._look()
                self._closed.set()
                self._db.close()

    def _fold(self) -> None:
        try:
            folds = self._count_fold() if self._log.stat().st_size else None
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                return
            folds = None  # The log has no room even for this, so it is not about to start over.
        self.verify()  # A log with a hole in it must never be folded.
        self._db.execute(f"PRAGMA busy_timeout = {READERS_MS}")
        try:
            _, frames, moved = self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0]
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname == "SQLITE_IOERR_SHORT_READ":
                self._abandon(f"{self._log} was emptied while the server was running")
            raise
        finally:
            self._db.execute(f"PRAGMA busy_timeout = {WRITERS_MS}")
        if folds and moved == frames >= 0:
            self._folded_mark = folds

    def _count_fold(self) -> int:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            folds = _pragma(self._db, "user_version") + 1
            self._db.execute(f"PRAGMA user_version = {folds}")
        return folds

    def _watch(self) -> None:
        while not self._closed.wait(LOOK_SECONDS):
            self._look()

    def _look(self) -> None:
        """Never raises: a disk that fails here fails the next call too, which reports it."""
        with self._lock, suppress(ArchiveError, OSError, sqlite3.Error):
            if not self._closed.is_set():
                self.check()
                self.fold()

    def _has_mark(self, db: sqlite3.Connection) -> bool:
        return _pragma(db, "application_id") == self._id and _pragma(db, "user_version") >= (self._folded_mark or 0)

    def _copy_to(self, copy: Path) -> None:
        copy_to(self._db, copy)


def _take_turn(log: int) -> bool:
    """Among the processes that share the log, until that file is closed. Windows has no such lock."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(log, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
    return True


def _pragma(db: sqlite3.Connection, name: str) -> int:
    return int(db.execute(f"PRAGMA {name}").fetchall()[0][0])
