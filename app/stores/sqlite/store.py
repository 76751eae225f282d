"""The store's queries."""

import asyncio
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from ..base import CannotOpen, Change, Row
from . import file
from .worker import Worker
from .writer import Writer

SWEEP_BATCH = 100
"""Few enough that the actions queued behind a sweep hardly wait."""
_ROWS = "SELECT id, seq, CAST(data AS BLOB) FROM rooms"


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
        self._writer, self._reader = Writer(writer, path), Worker(reader)

    async def load(self, room_id: str) -> Row | None:
        found = await self._read(f"{_ROWS} WHERE id = ?", room_id)
        return Row(*found[0]) if found else None

    async def save(self, change: Change) -> bool:
        return await self._writer.save(change)

    async def delete(self, room_id: str, seq: int) -> bool:
        return await self._write("DELETE FROM rooms WHERE id = ? AND seq = ?", room_id, seq) == 1

    async def history(self, room_id: str) -> list[bytes]:
        found = await self._read("SELECT CAST(data AS BLOB) FROM hands WHERE room = ? ORDER BY seq", room_id)
        return [data for (data,) in found]

    async def listed(self, after: str, limit: int) -> list[Row]:
        found = await self._read(f"{_ROWS} WHERE listed AND id > ? ORDER BY id LIMIT ?", after, limit)
        return [Row(*row) for row in found]

    async def count(self) -> int:
        return int((await self._read("SELECT rooms FROM totals"))[0][0])

    async def sweep(self, now: float) -> int:
        expired = "SELECT rowid FROM rooms WHERE expires_at <= ? LIMIT ?"
        return await self._write(f"DELETE FROM rooms WHERE rowid IN ({expired})", now, SWEEP_BATCH)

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
