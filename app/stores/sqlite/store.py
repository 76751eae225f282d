"""The store's queries."""

import asyncio
import sqlite3
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from ..base import HISTORY_LENGTH, CannotOpen, Change, Index, Row
from . import file
from .worker import Worker
from .writer import Writer

SWEEP_BATCH = 100
"""Few enough that the actions queued behind a sweep hardly wait."""
_ROWS = "SELECT id, seq, CAST(data AS BLOB) FROM rooms"
_IN_INDEX: dict[Index, str] = {"open": "listed", "playing": "watchable", "all": "TRUE"}


class SqliteStore:
    peers = None

    def __init__(self, path: Path, fsync: bool = False) -> None:
        path = path.resolve()
        if not path.parent.is_dir():
            raise CannotOpen(f"{path} cannot be created: its folder does not exist")
        try:
            with ExitStack() as opened:
                file.check(path)
                self._lock = opened.enter_context(closing(file.claim(path)))
                writer, reader = (opened.enter_context(closing(file.connect(path, fsync))) for _ in range(2))
                opened.pop_all()
        except (OSError, sqlite3.Error) as error:
            raise CannotOpen(f"{path} cannot be opened: {error}") from None
        self._writer, self._reader = Writer(writer), Worker(reader)

    async def load(self, room_id: str) -> Row | None:
        found = await self._read(f"{_ROWS} WHERE id = ?", room_id)
        return Row(*found[0]) if found else None

    async def save(self, change: Change) -> bool:
        return await self._writer.save(change)

    async def delete(self, room_id: str, seq: int, record: bytes | None = None) -> bool:
        def delete(db: sqlite3.Connection) -> bool:
            deleted = db.execute("DELETE FROM rooms WHERE id = ? AND seq = ?", (room_id, seq)).rowcount == 1
            if deleted and record is not None:
                db.execute("INSERT INTO records VALUES (?)", (record,))
            return deleted

        return await self._writer.run(delete)

    async def history(self, room_id: str, last: int = HISTORY_LENGTH) -> list[bytes]:
        sql = "SELECT CAST(data AS BLOB) FROM hands WHERE room = ? ORDER BY seq DESC LIMIT ?"
        return [data for (data,) in reversed(await self._read(sql, room_id, last))]

    async def listed(self, after: str, limit: int, index: Index = "open") -> list[Row]:
        found = await self._read(f"{_ROWS} WHERE {_IN_INDEX[index]} AND id > ? ORDER BY id LIMIT ?", after, limit)
        return [Row(*row) for row in found]

    async def count(self) -> int:
        return int((await self._read("SELECT rooms FROM totals"))[0][0])

    async def expired(self, now: float) -> list[Row]:
        return [Row(*row) for row in await self._read(f"{_ROWS} WHERE expires_at <= ? LIMIT ?", now, SWEEP_BATCH)]

    async def agree(self, key: str, value: bytes, now: float, seconds: float) -> bytes:
        def agree(db: sqlite3.Connection) -> bytes:
            old = "SELECT key FROM agreed WHERE expires_at <= ?2 LIMIT ?3"
            db.execute(f"DELETE FROM agreed WHERE key IN ({old}) OR key = ?1 AND expires_at <= ?2", (key, now, 10))
            db.execute("INSERT OR IGNORE INTO agreed VALUES (?, ?, ?)", (key, value, now + seconds))
            return bytes(db.execute("SELECT value FROM agreed WHERE key = ?", (key,)).fetchone()[0])

        return await self._writer.run(agree)

    async def records(self, limit: int) -> list[bytes]:
        return [data for (data,) in await self._read("SELECT data FROM records ORDER BY rowid LIMIT ?", limit)]

    async def drop_records(self, records: Sequence[bytes]) -> None:
        # Each is among the oldest, so the search for it ends at once.
        sql = "DELETE FROM records WHERE rowid = (SELECT rowid FROM records WHERE data = ? ORDER BY rowid LIMIT 1)"
        await self._writer.run(lambda db: db.executemany(sql, [(record,) for record in records]).rowcount)

    async def count_records(self) -> int:
        return int((await self._read("SELECT count(*) FROM records"))[0][0])

    async def ping(self) -> None:
        await self._write("UPDATE totals SET pings = pings + 1")

    async def close(self) -> None:
        # The writer goes last: the last connection to close folds the log into the file.
        await self._reader.close(patience=0.3)
        await self._writer.close(patience=1.2)
        self._lock.close()

    def _read(self, sql: str, *values: object) -> asyncio.Future[list[Any]]:
        return self._reader.run(lambda db: db.execute(sql, values).fetchall())

    def _write(self, sql: str, *values: object) -> asyncio.Future[int]:
        return self._writer.run(lambda db: db.execute(sql, values).rowcount)
