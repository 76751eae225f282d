"""Someone deletes, moves or overwrites the files of a running server."""

import asyncio
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from app.stores.base import Change, Entry, Row, StoreError
from app.stores.sqlite import disk, file, writer
from app.stores.sqlite.store import SqliteStore
from tests.support.clients import PLAY, eventually, practice, refusal
from tests.support.servers import Pato


@pytest.fixture(autouse=True)
def quick_looks(monkeypatch):
    for module in (disk, writer):
        monkeypatch.setattr(module, "LOOK_SECONDS", 0.01)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data" / "pato.db"


@pytest.fixture
async def store(path):
    """It holds room A, and so does backup.db beside its folder. Room B is only in its log."""
    store = SqliteStore(path)
    await add(store, "A")
    file.back_up(path, path.parent.with_name("backup.db"))
    await add(store, "B")
    yield store
    await store.close()


async def add(store, room_id):
    assert await store.save(Change(Row(room_id, 1, room_id.encode() * 9000), Entry(100, False)))


async def rooms_in(path):
    store = SqliteStore(path)
    try:
        assert await store._read("PRAGMA integrity_check") == [("ok",)]
        return [row.id for row in await store.listed("", 10, "all")]
    finally:
        await store.close()


def shell(command, path):
    """In another process, because closing a file here would drop SQLite's locks on it."""
    subprocess.run(command, shell=True, check=True, cwd=path.parent)


async def assert_stopped(store, caplog, cause):
    await eventually(lambda: cause in caplog.text)
    for call in (store.ping(), add(store, "Z"), store.load("A")):
        with pytest.raises(StoreError, match=cause):
            await call


def rescued(path):
    [copy] = path.parent.glob("pato.db-rescued-*[0-9]")
    return copy


@pytest.mark.parametrize(
    ("command", "left"),
    [
        ("rm pato.db", []),
        ("rm pato.db*", []),
        ("rm pato.db-wal", ["A", "B"]),
        ("mv pato.db ../moved.db", []),
        ("mv ../backup.db pato.db", ["A"]),
    ],
)
async def test_a_file_that_is_gone_stops_the_store_and_every_table_is_rescued(store, path, caplog, command, left):
    shell(command, path)
    await assert_stopped(store, caplog, "deleted, moved or replaced")
    await store.close()
    assert str(rescued(path)) in caplog.text and rescued(path).stat().st_mode & 0o777 == 0o600
    assert (await rooms_in(rescued(path)), await rooms_in(path)) == (["A", "B"], left)


async def test_what_was_acknowledged_before_the_loss_was_seen_is_rescued_even_at_a_stop(path, monkeypatch):
    monkeypatch.setattr(disk, "LOOK_SECONDS", 600)
    store = SqliteStore(path)
    await add(store, "A")
    shell("rm pato.db*", path)
    await add(store, "B")
    await store.close()
    assert await rooms_in(rescued(path)) == ["A", "B"]


async def test_a_rescue_waits_for_a_folder_that_was_deleted(store, path, caplog):
    shutil.rmtree(path.parent)
    await eventually(lambda: "could not be rescued yet" in caplog.text)
    path.parent.mkdir()
    await eventually(lambda: "every table was rescued" in caplog.text)
    assert await rooms_in(rescued(path)) == ["A", "B"]


async def test_a_backup_copied_over_the_database_stops_the_store_and_is_not_damaged(store, path, caplog):
    shell("cp ../backup.db pato.db", path)
    await assert_stopped(store, caplog, "overwritten")
    await store.close()
    assert await rooms_in(path) == ["A"]


async def test_a_log_that_was_emptied_stops_the_store_and_does_not_damage_the_database(path, caplog):
    store = SqliteStore(path)
    await add(store, "A")
    await store.close()
    store = SqliteStore(path)
    await add(store, "B")
    shell(": > pato.db-wal", path)
    await asyncio.gather(add(store, "C"), return_exceptions=True)
    await assert_stopped(store, caplog, "emptied")
    await store.close()
    assert await rooms_in(path) == ["A"]


async def test_another_programs_checkpoint_is_no_loss_and_looking_keeps_the_locks_and_no_files(store, path, caplog):
    checkpoint = (
        "import sqlite3; db = sqlite3.connect('pato.db'); db.execute('PRAGMA wal_checkpoint(TRUNCATE)'); db.close()"
    )
    open_files = []
    for room_id in "CDE":
        subprocess.run([sys.executable, "-S", "-c", checkpoint], check=True, cwd=path.parent)
        path.touch()
        await asyncio.sleep(0.02)
        await add(store, room_id)
        open_files.append(len([*Path("/dev/fd").iterdir()]))
    assert open_files[-1] <= open_files[0] + 1 and caplog.records == []
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("SELECT count(*) FROM rooms").fetchone() == (5,)


async def test_players_are_refused_and_play_on_from_the_rescued_copy(path, caplog):
    async with Pato(store=f"sqlite:///{path}") as pato:
        table = await pato.table(practice=practice())
        await table[0].act(PLAY[0])
        path.unlink()
        await eventually(lambda: "every table was rescued" in caplog.text)
        assert refusal(await pato.http.get("/readyz")) == (503, "unavailable")
        assert (await table[1].act(PLAY[0]))["code"] == "unavailable"
    rescued(path).rename(path)
    async with Pato(pato.clock, store=f"sqlite:///{path}") as pato:
        assert (await (await table.connect(1, pato)).act(PLAY[0], turn=2))["type"] == "ack"
