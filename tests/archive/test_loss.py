"""The archive's files are deleted, replaced or restored, or the power fails."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from app.archive import recorder
from app.archive.db.base import ArchiveError
from app.archive.db.database import Database
from app.cli.commands.backup import backup
from tests.archive import matches as m
from tests.archive.matches import KEY, OPERATOR
from tests.archive.test_database import packed
from tests.support.clients import eventually, refusal
from tests.support.clock import FakeClock
from tests.support.servers import Pato

pytestmark = pytest.mark.slow
ANOTHER = "this is not the archive that the store was used with"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "data").mkdir()
    return tmp_path / "data"


def server(folder, clock=None):
    return Pato(clock, store=f"sqlite:///{folder}/pato.db", api_keys=KEY)


def shell(command, folder):
    """In another process, because closing a file here would drop SQLite's locks on it."""
    subprocess.run(command, shell=True, check=True, cwd=folder)


def back_up(folder):
    backup(folder.parent / "copy.db", f"sqlite:///{folder}/pato.db")


def put_back_rescued(folder, name):
    [copy] = folder.glob(f"{name}-rescued-*[0-9]")
    (folder / f"{name}-wal").unlink(missing_ok=True)
    copy.replace(folder / name)


async def recorded(pato):
    match_id = await m.closed_match(pato)
    await pato.clock.advance(recorder.GATHER)
    return match_id


async def assert_down_with_one_waiting(pato):
    assert await pato.store.count_records() == 1
    assert (pato.metric("pato_archive_backlog"), pato.metric("pato_archive_lost")) == (1, 1)
    assert refusal(await pato.http.get("/readyz")) == (503, "unavailable")
    assert refusal(await pato.http.post("/v1/tournaments", json={"title": "Late"})) == (503, "unavailable")


@pytest.mark.parametrize(
    "command", ["rm pato.db-archive", "rm pato.db-archive-wal", "mv ../copy.db-archive pato.db-archive"]
)
async def test_an_archive_that_has_lost_its_name_is_down_and_is_rescued(folder, caplog, command):
    async with server(folder) as pato:
        await pato.clock.settle()
        back_up(folder)
        before = await recorded(pato)
        cup = (await pato.http.post("/v1/tournaments", json={"title": "Friday"})).json()["id"]
        shell(command, folder)
        after = await recorded(pato)
        await assert_down_with_one_waiting(pato)
    assert "the archive is lost" in caplog.text
    put_back_rescued(folder, "pato.db-archive")
    async with server(folder) as pato:
        assert await m.feed_ids(pato) == [before, after]
        assert (await pato.http.get(f"/v1/tournaments/{cup}")).json()["title"] == "Friday"
        assert (await pato.http.get("/readyz")).is_success and ANOTHER not in caplog.text


async def test_a_match_that_is_written_as_the_file_goes_stays_in_the_queue(folder, monkeypatch):
    def losing(*arguments):
        shell("rm pato.db-archive", folder)
        return add(*arguments)

    add = Database.add
    monkeypatch.setattr(Database, "add", losing)
    async with server(folder) as pato:
        await recorded(pato)
        await assert_down_with_one_waiting(pato)


async def test_the_rescue_of_a_deleted_folder_has_the_matches_too(folder, caplog):
    async with server(folder) as pato:
        match_id = await recorded(pato)
        shutil.rmtree(folder)
        await eventually(lambda: caplog.text.count("could not be rescued yet") == 2)
        folder.mkdir()
        await eventually(lambda: "every table was rescued" in caplog.text and "every match was rescued" in caplog.text)
    for name in ("pato.db", "pato.db-archive"):
        put_back_rescued(folder, name)
    async with server(folder) as pato:
        assert await m.feed_ids(pato) == [match_id]


@pytest.mark.parametrize(
    ("command", "left"),
    [(": > pato.db-archive", 0), ("cp ../copy.db-archive pato.db-archive", 1), ("cp ../cold pato.db-archive", 1)],
)
async def test_an_archive_that_is_overwritten_is_down_and_later_matches_wait(folder, command, left):
    async with server(folder) as pato:
        ids = [await recorded(pato)]
    back_up(folder)
    shutil.copy(folder / "pato.db-archive", folder.parent / "cold")
    async with server(folder) as pato:
        await recorded(pato)
        shell(command, folder)
        after = await recorded(pato)
        await assert_down_with_one_waiting(pato)
    async with server(folder) as pato:
        assert await m.feed_ids(pato) == [*ids[:left], after]


async def test_a_log_that_is_emptied_takes_no_match_with_it(folder):
    async with server(folder) as pato:
        before = await recorded(pato)
        shell(": > pato.db-archive-wal", folder)
        after = await recorded(pato)
    async with server(folder) as pato:
        assert await m.feed_ids(pato) == [before, after]


def test_a_log_that_is_emptied_before_it_is_folded_is_noticed_and_does_not_damage_the_file(folder):
    with closing(Database(url := f"sqlite:///{folder}/matches.db")) as database:
        database.add([packed("a")], 0)
        with database.guard._lock:
            database._add([packed("b")], 0, False, None)
            os.truncate(folder / "matches.db-wal", 0)
        with pytest.raises(Exception, match=r"disk I/O error|emptied"):
            database.guard.fold()
        with pytest.raises(ArchiveError, match="emptied"):
            database.guard.verify()
    with closing(Database(url)) as database:
        assert [kept.id for kept in database.page(0, 9)] == ["a"]


def test_workers_that_share_a_file_do_not_take_each_others_folds_for_a_loss(folder):
    url = f"sqlite:///{folder}/matches.db"
    with closing(Database(url)) as one, closing(Database(url)) as other:
        for number, database in enumerate((one, other, other, one)):
            with database.guarded():
                database.add([packed(number)], 0)
        assert (len(other.page(0, 9)), one.guard.fault, other.guard.fault) == (4, None, None)


def test_no_checkpoint_begins_while_a_commit_could_start_the_log_over(folder):
    """SQLite before 3.51.3 may lose that commit. It can happen only to a log that is wholly folded."""

    def at_checkpoint(sql):
        if "wal_checkpoint" in sql:
            one.guard._db.set_trace_callback(None)
            other.guard.fold()  # Another worker, at the worst moment.
            with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as without_log:
                is_folded.append(folds(without_log) == folds(program))
            one.guard._db.set_trace_callback(at_checkpoint)

    def folds(db):
        return db.execute("PRAGMA user_version").fetchall()

    is_folded, path = [], folder / "matches.db"
    with (
        closing(Database(f"sqlite:///{path}")) as one,
        closing(Database(f"sqlite:///{path}")) as other,
        closing(sqlite3.connect(path, isolation_level=None)) as program,
        one.guard._lock,
        other.guard._lock,
    ):
        one.guard._db.set_trace_callback(at_checkpoint)
        one.add([packed("a")], 0)
        assert (is_folded, (folder / "matches.db-wal").stat().st_size) == ([False], 0)
        one._add([packed("b")], 0, False, None)
        program.execute("PRAGMA wal_checkpoint(PASSIVE)")
        program.execute("BEGIN IMMEDIATE")
        one.guard.fold()
        one.guard._db.set_trace_callback(None)
        assert is_folded == [False]


async def test_an_archive_that_vanished_while_no_server_ran_is_reported_once(folder, caplog):
    for command, reports, metric in (("true", 0, 0), ("true", 0, 0), ("rm pato.db-archive", 1, 1), ("true", 1, 0)):
        shell(command, folder)
        async with server(folder) as pato:
            await recorded(pato)
            assert (caplog.text.count(ANOTHER), pato.metric("pato_archive_lost")) == (reports, metric)


async def test_a_match_is_not_archived_until_the_store_has_it_on_the_disk(folder, monkeypatch):
    def failing(opened):
        synced.append(opened.name)
        raise OSError("the power failed")

    synced = []
    async with server(folder) as pato:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", failing)
            match_id = await recorded(pato)
            assert await m.feed(pato) == []
        assert (await m.feed_ids(pato), {*synced}) == ([match_id], {f"{folder}/pato.db-wal"})


async def page(pato, after=""):
    return await pato.http.get("/v1/matches", params={"after": after}, headers=OPERATOR)


async def cursor_after_a_restore(folder, clock):
    """It was given for three matches more than the backup has."""
    async with server(folder, clock) as pato:
        await recorded(pato)
        back_up(folder)
        for _ in range(3):
            await recorded(pato)
        cursor = (await page(pato)).json()["next"]
    shell("rm *; mv ../copy.db pato.db; mv ../copy.db-archive pato.db-archive", folder)
    return cursor


async def test_a_cursor_from_before_a_restore_skips_no_new_match(folder):
    cursor = await cursor_after_a_restore(folder, clock := FakeClock())
    async with server(folder, clock) as pato:
        assert await m.feed_ids(pato, after=cursor) == []
        ids = [await recorded(pato) for _ in range(4)]
        assert await m.feed_ids(pato, after=cursor) == ids


async def test_if_the_date_was_ahead_such_a_cursor_is_refused_and_the_archives_own_still_work(folder):
    cursor = await cursor_after_a_restore(folder, FakeClock(FakeClock().now() + 365 * 86400))
    async with server(folder) as pato:
        own = (await page(pato)).json()["next"]
        new = await recorded(pato)
        assert (await page(pato, cursor)).json()["code"] == "invalid_message"
        assert await m.feed_ids(pato, after=own) == [new]
