"""`memory://`: nothing outlives the process."""

import heapq
from collections import deque

from .base import HISTORY_LENGTH, Change, Draft, Entry, Row


class MemoryStore:
    peers = None

    def __init__(self) -> None:
        self._rows: dict[str, Draft] = {}
        """A running match's rows stay drafts: its room is in memory anyway, and hardly any of them is ever read."""
        self._entries: dict[str, Entry] = {}
        self._hands: dict[str, deque[bytes]] = {}

    async def load(self, room_id: str) -> Row | None:
        return _written(self._rows[room_id]) if room_id in self._rows else None

    async def save(self, change: Change) -> bool:
        row = change.row
        stored = self._rows.get(row.id)
        if row.seq != (1 if stored is None else stored.seq + 1):
            return False
        self._rows[row.id] = row if change.entry is None else _written(row)
        if change.entry is not None:
            self._entries[row.id] = change.entry
        if change.hand is not None:
            self._hands.setdefault(row.id, deque(maxlen=HISTORY_LENGTH)).append(change.hand)
        return True

    async def delete(self, room_id: str, seq: int) -> bool:
        stored = self._rows.get(room_id)
        if stored is None or stored.seq != seq:
            return False
        self._remove(room_id)
        return True

    async def history(self, room_id: str) -> list[bytes]:
        return list(self._hands.get(room_id, ()))

    async def listed(self, after: str, limit: int) -> list[Row]:
        ids = (room_id for room_id, entry in self._entries.items() if entry.listed and room_id > after)
        return [_written(self._rows[room_id]) for room_id in heapq.nsmallest(limit, ids)]

    async def count(self) -> int:
        return len(self._rows)

    async def sweep(self, now: float) -> int:
        expired = [room_id for room_id, entry in self._entries.items() if entry.expires_at <= now]
        for room_id in expired:
            self._remove(room_id)
        return len(expired)

    async def ping(self) -> None:
        pass

    async def close(self) -> None:
        pass

    def _remove(self, room_id: str) -> None:
        del self._rows[room_id], self._entries[room_id]
        self._hands.pop(room_id, None)


def _written(draft: Draft) -> Row:
    return Row(draft.id, draft.seq, draft.data)
