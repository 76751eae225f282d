"""The statements that store changes."""

import sqlite3
from collections.abc import Sequence

from ..base import HISTORY_LENGTH, Change

ROWS_AT_ONCE = 32
"""Few enough that a statement of every length stays in sqlite3's cache of 128."""


def save_one(change: Change, db: sqlite3.Connection) -> bool:
    saved = _save_row(change, db)
    if saved:
        _add_events([change], db)
    return saved


def save_all(changes: Sequence[Change], db: sqlite3.Connection) -> bool:
    """It uses few statements, because this thread must win the interpreter's lock back after each.

    If any change loses its compare-and-set it returns false, and the transaction must be rolled back.
    """
    plain = [change.row for change in changes if change.entry is None]
    saved = sum(_save_row(change, db) for change in changes if change.entry is not None)
    for start in range(0, len(plain), ROWS_AT_ONCE):
        rows = plain[start : start + ROWS_AT_ONCE]
        saved += db.execute(
            "UPDATE rooms SET seq = column2, data = column3"
            f" FROM ({_values(len(rows))}) WHERE id = column1 AND seq = column2 - 1",
            [value for row in rows for value in (row.id, row.seq, row.data)],
        ).rowcount
    if saved != len(changes):
        return False
    _add_events(changes, db)
    return True


def _save_row(change: Change, db: sqlite3.Connection) -> bool:
    row, entry = change.row, change.entry
    values: tuple[object, ...] = (row.id, row.seq, row.data)
    if entry is None:
        sql = "UPDATE rooms SET seq = ?2, data = ?3 WHERE id = ?1 AND seq = ?2 - 1"
    else:
        values += (entry.expires_at, entry.listed, entry.watchable)
        sql = "UPDATE rooms SET seq = ?2, data = ?3, expires_at = ?4, listed = ?5, watchable = ?6"
        sql += " WHERE id = ?1 AND seq = ?2 - 1"
        if row.seq == 1:
            sql = "INSERT OR IGNORE INTO rooms (id, seq, data, expires_at, listed, watchable) VALUES (?, ?, ?, ?, ?, ?)"
    return db.execute(sql, values).rowcount == 1


def _add_events(changes: Sequence[Change], db: sqlite3.Connection) -> None:
    hands = [(change.row.id, change.row.seq, change.hand) for change in changes if change.hand is not None]
    for start in range(0, len(hands), ROWS_AT_ONCE):
        some = hands[start : start + ROWS_AT_ONCE]
        db.execute(f"INSERT INTO hands {_values(len(some))}", [value for hand in some for value in hand])
    for change in changes:
        if change.record is not None:
            db.execute("INSERT INTO records VALUES (?)", (change.record,))
    for room_id, seq, _ in hands:
        if seq > HISTORY_LENGTH:
            db.execute(
                "DELETE FROM hands WHERE room = ?1"
                " AND seq <= (SELECT seq FROM hands WHERE room = ?1 ORDER BY seq DESC LIMIT 1 OFFSET ?2)",
                (room_id, HISTORY_LENGTH),
            )


def _values(rows: int) -> str:
    return "VALUES " + ", ".join(["(?, ?, ?)"] * rows)
