"""Faults planted from outside the server, to show that the judge would notice the real thing."""

import sqlite3
from contextlib import closing
from pathlib import Path

from msgspec.json import encode

from tests.chaos.harness.diary import Diary, Json
from tests.chaos.harness.mischief import UnrulyPhone

_REMEMBER = """
CREATE TABLE previous (id TEXT PRIMARY KEY, seq INTEGER, data BLOB);
CREATE TRIGGER remember AFTER UPDATE ON rooms BEGIN
    INSERT OR REPLACE INTO previous VALUES (old.id, old.seq, old.data);
END;
"""


class DroppedWrite:
    """Undoes one write while the server is dead, as if it had been acknowledged and never stored."""

    def __init__(self, database: Path) -> None:
        self._database = database
        self.victim: str | None = None
        with closing(sqlite3.connect(database, timeout=30)) as db:
            db.executescript(_REMEMBER)

    def plant(self, diaries: list[Diary]) -> None:
        """Does nothing if it has been planted, or if no table's last write is an acknowledged action."""
        with closing(sqlite3.connect(self._database)) as db, db:
            stored = dict(db.execute("SELECT id, seq FROM rooms"))
            for diary in diaries:
                room_id, seq = diary.room_id, stored[diary.room_id]
                if self.victim is None and any(seq in act.acks for act in diary.acts.values()):
                    self.victim = room_id
                    before = db.execute("SELECT seq, data, id FROM previous WHERE id = ?", (room_id,)).fetchone()
                    db.execute("UPDATE rooms SET seq = ?, data = ? WHERE id = ?", before)
                    db.execute("DELETE FROM hands WHERE room = ? AND seq = ?", (room_id, seq))


class EchoingPhone(UnrulyPhone):
    """Has one of its acts applied a second time, behind the diary's back, by quoting a later turn under its id."""

    async def play(self, state: Json) -> None:
        for act_id, act in self.diary.acts.items():
            if act.seat == self.seat and act.acks and act.action in state["legal"] and not self._echoed():
                self.wire.send(encode({"type": "act", "turn": state["turn"], "action": act.action, "id": act_id}))
                return None
        return await super().play(state)

    def _echoed(self) -> bool:
        return any(len(set(act.acks)) > 1 for act in self.diary.acts.values())
