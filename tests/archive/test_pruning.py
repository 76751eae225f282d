"""What goes when the archive is full or time passes, and what never does."""

import logging
import zlib
from contextlib import closing
from random import Random

import pytest
from alembic import command
from sqlalchemy import event, func, select, text

from app.archive import pruner
from app.archive.db import engines, pruning, schema
from app.archive.db.base import Consequences, Retention, TournamentRow
from app.archive.db.database import Database
from app.archive.records import ROW_OVERHEAD, Packed
from app.rooms.steps.tokens import OPERATOR
from tests.archive import matches as m
from tests.archive.matches import KEY
from tests.support.clock import START, FakeClock
from tests.support.servers import Pato

DAY, YEAR, SIZE = 86400, 365 * 86400, 1000
ROOMY = Retention(YEAR, 30 * DAY, 1e9)


@pytest.fixture
def database(url):
    with closing(Database(url)) as opened:
        yield opened
        assert_accounts_add_up(opened)


def assert_accounts_add_up(database):
    with database.engine.connect() as db:
        rows = "SELECT maker, played, size FROM pato_matches UNION ALL SELECT maker, TRUE, size FROM pato_tournaments"
        sums = db.execute(text(f"SELECT maker, played, sum(size) FROM ({rows}) AS kept GROUP BY maker, played")).all()
        assert {*map(tuple, sums)} == {*map(tuple, db.execute(select(schema.holdings)))}
        assert db.scalar(select(schema.totals.c.size)) == sum(size for _, _, size in sums)


def add(database, maker, *names, played=True, date=START):
    database.add([Packed(str(name), "ROOM", date, SIZE, b"data", maker, played) for name in names], date)


def cup(name, maker="", status="finished", active=False, size=SIZE, version=1):
    return TournamentRow(name, version, maker, status, active, bytes(size - ROW_OVERHEAD))


def prune(database, date=START, seconds_run=0, room_for=1e6):
    """Returns what is left."""
    while database.prune(ROOMY._replace(most_bytes=room_for * SIZE), date, seconds_run):
        seconds_run = 0
    with database.engine.connect() as db:
        return {name for table in (schema.matches, schema.tournaments) for name in db.scalars(select(table.c.id))}


def test_unplayed_matches_go_first_and_then_the_oldest_of_whoever_holds_the_most(database):
    add(database, "club", "c1", "c2")
    add(database, "club", "walkover", played=False)
    add(database, "big", "b1")
    database.tournaments.add(cup("cup", "big"), START + 1)
    add(database, "big", "b2", "b3", "b4", date=START + 2)
    add(database, "big", "junk1", "junk2", played=False, date=START + 2)
    gone, left = [], prune(database)
    for room_for in range(9, 3, -1):
        before, left = left, prune(database, room_for=room_for)
        gone += before - left
    assert (gone[0], {*gone[1:3]}, gone[3:]) == ("junk1", {"junk2", "walkover"}, ["b1", "cup", "b2"])


@pytest.mark.parametrize("crowd", ["", OPERATOR])
@pytest.mark.parametrize("played", [False, True], ids=["walkovers", "one move in each"])
def test_a_flood_does_not_push_out_a_crowds_matches_although_it_holds_more(database, crowd, played):
    add(database, crowd, *range(180))
    add(database, "club", "final")
    for wave in range(4):
        add(database, "flood", *(f"junk{wave}x{n}" for n in range(50)), played=played)
        left = prune(database, room_for=200)
    assert len(left) == 200 and left >= {"final", *map(str, range(180))}


def test_a_newcomer_still_finds_room_in_an_archive_that_a_crowd_has_filled(database):
    add(database, "", *range(300))
    add(database, "club", "semi", "final")
    assert prune(database, room_for=300) == {"semi", "final", *map(str, range(2, 300))}


def test_the_newest_walkovers_stay_in_an_archive_that_played_matches_have_filled(database):
    add(database, "club", *range(300))
    for number in range(5):
        add(database, "club", f"walkover{number}", played=False)
        assert f"walkover{number}" in (left := prune(database, room_for=300))
    assert left == {"walkover2", "walkover3", "walkover4", *map(str, range(3, 300))}


def test_tournaments_in_use_stay_and_nobody_else_makes_room_for_them(database):
    add(database, "club", "c1", "c2")
    for name, status, active in (("open", "open", False), ("paused", "playing", False), ("on", "finished", True)):
        database.tournaments.add(cup(name, "big", status, active), START)
    assert prune(database, room_for=2) == {"c1", "c2", "open", "paused", "on"}
    database.tournaments.delete("open")
    assert prune(database, START + 31 * DAY, 31 * DAY, room_for=3) == {"c1", "c2", "on"}


def test_a_tournament_lasts_from_its_last_change_and_for_as_long_as_it_has_tables(database):
    rows = database.tournaments
    for name, status in (("idle", "open"), ("busy", "open"), ("paused", "playing"), ("done", "finished")):
        rows.add(cup(name, name, status), START)
    rows.add(cup("on", "busy", "playing", active=True), START)
    assert rows.count("busy", START, 30 * DAY) == (4, 2)
    assert rows.update(cup("busy", "busy", "open", size=3000, version=2), START + 20 * DAY, Consequences())
    assert rows.count("busy", START + 30 * DAY, 30 * DAY) == (1, 1)
    assert prune(database, START + 30 * DAY, 30 * DAY) == {"busy", "paused", "done", "on"}
    assert prune(database, START + YEAR - 1, YEAR) == {"paused", "done", "on"}
    assert prune(database, START + YEAR, 1) == {"on"}


@pytest.mark.parametrize("jump", [2 * YEAR, -50 * YEAR])
def test_a_date_that_jumps_and_comes_back_deletes_nothing_and_pruning_goes_on(database, jump):
    add(database, "", "before")
    database.tournaments.add(cup("cup", status="open"), START)
    prune(database)
    for _ in range(24):
        prune(database, START + jump, 3600)
    add(database, "", "during", date=START + jump)
    prune(database, START + jump, 3600)
    add(database, "", "after", date=START + DAY)
    assert prune(database, START + DAY, 3600) == {"before", "cup", "during", "after"}
    assert prune(database, START + YEAR - 20 * DAY, YEAR) == {"before", "during", "after"}
    assert prune(database, START + YEAR + 11 * DAY, 31 * DAY) == ({"during"} if jump > 0 else set())


def test_a_webhook_that_was_queued_while_the_date_was_ahead_is_sent_when_it_is_right(database):
    database.add([Packed("a", "ROOM", START + YEAR, SIZE, b"data")], START + YEAR, deliver=True)
    prune(database)
    assert [delivery.about.id for delivery in database.claim(START, START + 9, 9)] == ["a"]


def test_whatever_happens_the_archive_fits_and_a_small_holder_keeps_what_it_played():
    rng = Random(1)
    with closing(Database("memory://")) as database:
        add(database, "small", "s1", "s2")
        for step in range(150):
            maker = rng.choice(["a", "b", "c"])
            add(database, maker, *(f"{step}x{n}" for n in range(rng.randrange(9))), played=rng.random() < 0.7)
            database.delete(f"{rng.randrange(step + 1)}x0")
            database.tournaments.add(cup(f"cup{step}", maker, size=rng.randrange(300, 5000)), START)
            assert prune(database, room_for=40) >= {"s1", "s2"}
            assert_accounts_add_up(database)
            with database.engine.connect() as db:
                assert db.scalar(select(func.sum(schema.holdings.c.size))) <= 40 * SIZE


def test_no_query_of_pruning_reads_or_sorts_a_whole_table():
    with closing(Database("memory://")) as database:
        add(database, "a", *range(9))
        add(database, "b", "junk", played=False)
        asked = []
        event.listen(database.engine, "before_cursor_execute", lambda *call: asked.append(call[2:4]))
        prune(database, room_for=5)
        with database.engine.connect() as db:
            plans = [
                row[3] for sql, values in [*asked] for row in db.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}", values)
            ]
    whole = {plan for plan in plans if plan.startswith(("SCAN pato", "USE TEMP")) and "COVERING" not in plan}
    assert whole == {"SCAN pato_totals"}


def test_the_second_revisions_rows_come_through_with_their_lifetimes_and_positions(url, monkeypatch):
    upgrade = command.upgrade
    with monkeypatch.context() as patch:
        patch.setattr(command, "upgrade", lambda config, _: upgrade(config, "2"))
        engine = engines.open_engine(url)
    rows = {status: b'{"body": {"status": "%s"}}' % status.encode() for status in ("open", "playing", "finished")}
    with engine.begin() as db:
        for name, data in {**rows, "damaged": b"\xff"}.items():
            values = {"id": name, "at": START, "data": data}
            db.execute(text("INSERT INTO pato_tournaments VALUES (:id, 1, FALSE, :at, :data)"), values)
        db.execute(text(f"INSERT INTO pato_matches VALUES (7, 'old', 'ROOM', {START}, {SIZE}, :data)"), {"data": b"x"})
        db.execute(text(f"UPDATE pato_totals SET position = 7, size = {SIZE}"))
    engine.dispose()
    with closing(Database(url)) as database:
        assert_accounts_add_up(database)
        assert zlib.decompress(database.tournaments.newer("playing", 0).data) == rows["playing"]
        add(database, "", "new")
        assert [[kept.id for kept in database.page(after, 9)] for after in (6, 7)] == [["old", "new"], ["new"]]
        assert prune(database, START + 2 * YEAR) == {*rows, "damaged", "old", "new"}
        assert prune(database, START + 30 * DAY, 30 * DAY) == {"playing", "finished", "damaged", "old", "new"}
        assert prune(database, START + YEAR, YEAR) == set()


async def test_walkovers_and_bots_do_not_push_out_a_match_that_people_played(caplog):
    caplog.set_level(logging.INFO)
    async with Pato(archive_megabytes=0.006, api_keys=KEY) as pato:
        played = await m.finish(await m.reserve(pato))
        for _ in range(4):
            await m.closed_match(pato)
            await m.reserve(pato, [{"bot": "duck"}] * 2, bot_delay_ms=0)
            await m.reserve(pato, turn_seconds=1, bot_delay_ms=0)
            await pato.clock.advance(30)
        assert (recorded := pato.metric("pato_archive_matches_total")) > 8
        # How many fit depends on the deals.
        assert (kept := await m.feed_ids(pato))[0] == played and len(kept) < recorded
    assert "the archive was pruned by=size matches=" in caplog.text.replace("'", "")


@pytest.mark.slow
async def test_a_start_with_the_date_a_year_ahead_deletes_nothing(tmp_path):
    settings = {"archive": f"sqlite:///{tmp_path}/matches.db", "api_keys": KEY}
    async with Pato(**settings) as pato:
        await m.read(pato, match_id := await m.closed_match(pato))
        path = f"/v1/tournaments/{(await pato.http.post('/v1/tournaments', json={'title': 'Friday'})).json()['id']}"
    for date in (START + YEAR + DAY, START + DAY):
        async with Pato(FakeClock(date), **settings) as pato:
            await pato.clock.advance(2 * pruner.PRUNE_EVERY)
            assert (await m.feed_ids(pato), (await pato.http.get(path)).status_code) == ([match_id], 200)


async def test_a_listener_hears_which_tournaments_were_pruned():
    async with Pato(tournament_seconds=60) as pato:
        heard, listener = [], pato.services.archive.on_pruned
        pato.services.archive.on_pruned = lambda ids: (heard.extend(ids), listener(ids))
        made = (await pato.http.post("/v1/tournaments", json={"title": "Friday"})).json()
        await pato.clock.advance(60)
        assert heard == [made["id"]]


def test_a_batch_is_bounded():
    with closing(Database("memory://")) as database:
        add(database, "a", *range(pruning.BATCH + 2))
        assert database.prune(ROOMY._replace(most_bytes=0), START, 0).matches == pruning.BATCH
