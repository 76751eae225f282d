import asyncio
import sqlite3
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest

from app.stores.base import CannotOpen, Change, Entry, Row, StoreError
from app.stores.sqlite import file, worker, writer
from app.stores.sqlite.store import SqliteStore


def new(room_id):
    return Change(Row(room_id, 1, b"data"), Entry(100, False))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "pato.db"


@pytest.fixture
async def store(path):
    store = SqliteStore(path)
    yield store
    await store.close()


def assert_refused_untouched(path, cause):
    def snapshot():
        return {each.name: (each.read_bytes(), each.stat().st_mode) for each in path.parent.iterdir()}

    before = snapshot()
    with pytest.raises(CannotOpen, match=cause):
        SqliteStore(path)
    assert snapshot() == before


@pytest.mark.parametrize("content", [b"x", b"a shopping list\n", b"SQLite format 3\0" + b"\xff" * 5000])
async def test_a_file_that_is_not_a_database_is_refused_untouched(path, content):
    path.write_bytes(content)
    assert_refused_untouched(path, "untouched")


async def test_another_programs_database_is_refused_untouched(path):
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE recipes (name)")
    assert_refused_untouched(path, "not a Pato database")


async def test_a_file_from_a_newer_version_is_refused_untouched(path):
    await SqliteStore(path).close()
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    assert_refused_untouched(path, "newer version")


async def test_a_second_store_is_refused_by_any_name_until_the_first_closes(path):
    first, link = SqliteStore(path), path.with_name("link.db")
    link.symlink_to(path)
    with pytest.raises(CannotOpen, match="in use"):
        SqliteStore(link)
    assert await first.save(new("A"))
    await first.close()
    second = SqliteStore(link)
    assert await second.count() == 1
    await second.close()


async def test_a_missing_folder_or_a_folder_for_a_file_is_named(tmp_path):
    for path in (tmp_path / "nowhere" / "pato.db", tmp_path):
        with pytest.raises(CannotOpen, match=str(path)):
            SqliteStore(path)


async def test_an_empty_file_that_others_could_read_is_taken_and_made_private(path):
    path.touch(0o644)
    await SqliteStore(path).close()
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(("fsync", "level"), [(False, 1), (True, 2)])
async def test_fsync_chooses_how_hard_sqlite_flushes(path, fsync, level):
    store = SqliteStore(path, fsync)
    assert await store._write(lambda db: db.execute("PRAGMA synchronous").fetchone()) == (level,)
    await store.close()


async def test_a_stalled_disk_holds_up_neither_the_loop_nor_reads_and_new_writes_are_refused(store, monkeypatch):
    assert await store.save(new("A"))
    stalled, released = threading.Event(), threading.Event()
    stall = store._write(lambda db: (stalled.set(), released.wait(30)))
    await asyncio.to_thread(stalled.wait)
    assert (await store.load("A")).data == b"data"
    with monkeypatch.context() as patch, pytest.raises(StoreError, match="not answering"):
        patch.setattr(worker, "STALLED_AFTER", 0)
        await store.save(new("B"))
    released.set()
    await stall
    assert await store.save(new("B"))


async def save_together(store, changes):
    """Holds the writer until all of them are queued."""
    held, released = threading.Event(), threading.Event()
    store._write(lambda db: (held.set(), released.wait(30)))
    await asyncio.to_thread(held.wait)
    saves = asyncio.gather(*map(store.save, changes), return_exceptions=True)
    await asyncio.sleep(0)
    released.set()
    return await saves


async def test_one_failing_change_does_not_take_the_rest_of_its_transaction_with_it(store):
    first, failed, last = await save_together(store, (new("A"), Change(Row("A", 2, None)), new("B")))
    assert (first, type(failed), last, await store.count()) == (True, StoreError, True, 2)


@pytest.mark.parametrize("tables", [writer.FEW, 100])
async def test_many_tables_changes_share_a_commit_and_a_lost_compare_and_set_loses_alone(store, tables):
    ids, statements = [f"room {number}" for number in range(tables)], []
    assert await save_together(store, map(new, ids)) == [True] * tables
    await store._write(lambda db: db.set_trace_callback(statements.append))
    assert await save_together(store, [Change(Row(i, 2, b"two"), hand=i.encode()) for i in ids]) == [True] * tables
    assert statements.count("BEGIN IMMEDIATE") == 2, "one to hold the writer, and one for the changes"
    changes = [Change(Row(i, 9 if i == ids[5] else 3, b"three"), hand=b"more") for i in ids]
    assert await save_together(store, changes) == [i != ids[5] for i in ids]
    assert statements.count("COMMIT") == 5, "the trace's own, and two for each batch"
    assert [await store.history(i) for i in ids[5:7]] == [[b"room 5"], [b"room 6", b"more"]]


async def test_a_crowd_of_changes_is_split_so_that_no_commit_looks_like_a_stalled_disk(store):
    crowd, statements = [new(f"room {number}") for number in range(writer.WRITES_AT_ONCE + 1)], []
    await store._write(lambda db: db.set_trace_callback(statements.append))
    assert await save_together(store, crowd) == [True] * len(crowd)
    assert statements.count("BEGIN IMMEDIATE") == 3, "one to hold the writer, and two for the changes"


async def test_the_writer_rests_to_gather_changes_but_not_for_a_table_alone(store, monkeypatch):
    rests = []
    monkeypatch.setattr(writer, "sleep", rests.append)
    for seq in range(1, 6):
        assert await store.save(new("A") if seq == 1 else Change(Row("A", seq, b"more")))
    assert len(rests) == 1
    assert await store.save(new("B")) and await store.save(Change(Row("A", 6, b"more")))
    await store.ping()
    assert len(rests) == 3 and all(0 <= rest <= writer.GATHER for rest in rests)


async def test_a_crowd_of_readers_is_not_taken_for_a_stalled_disk(path, monkeypatch):
    """As when every client comes back at once. Each read takes 50 ms of a pretended clock."""
    reads, connect = [], file.connect
    crowd_is_queued, most_are_read, newcomer_is_queued = (threading.Event() for _ in range(3))

    def note(sql):
        reads.append(sql)
        crowd_is_queued.wait(30)
        if len(reads) == 90:
            most_are_read.set()
            newcomer_is_queued.wait(30)

    def traced(*args):
        db = connect(*args)
        db.set_trace_callback(lambda sql: "FROM rooms WHERE id" in sql and note(sql))
        return db

    monkeypatch.setattr(file, "connect", traced)
    monkeypatch.setattr(worker, "time", SimpleNamespace(monotonic=lambda: 0.05 * len(reads)))
    store = SqliteStore(path)
    crowd = asyncio.gather(*(store.load("A") for _ in range(100)))
    await asyncio.sleep(0)
    crowd_is_queued.set()
    await asyncio.to_thread(most_are_read.wait, 30)
    newcomer = asyncio.create_task(store.load("A"))
    await asyncio.sleep(0)
    newcomer_is_queued.set()
    assert [*await crowd, await newcomer] == [None] * 101
    await store.close()


async def test_a_long_rest_is_not_taken_for_a_stalled_disk(store, monkeypatch):
    """As when the whole process is suspended for a while."""
    resting, released = threading.Event(), threading.Event()
    monkeypatch.setattr(writer, "sleep", lambda seconds: (resting.set(), released.wait(30)))
    monkeypatch.setattr(worker, "STALLED_AFTER", 0)
    assert await store.save(new("A"))
    await asyncio.to_thread(resting.wait)
    saved = asyncio.create_task(store.save(new("B")))
    await asyncio.sleep(0)
    released.set()
    assert await saved
