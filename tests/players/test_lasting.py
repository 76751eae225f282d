"""Players on real databases: counting once, rebuilding, erasure and expiry."""

import asyncio
import re
import shutil
import sqlite3
import zlib
from contextlib import closing
from functools import partial
from math import inf

import pytest
import typer
from sqlalchemy import event

from app.archive.db.database import Database
from app.archive.db.schema import deliveries, metadata, ratings
from app.cli.commands.backup import backup
from app.cli.commands.players import players
from app.players import service
from app.players.db import erasing
from app.protocol.room_id import parse_room_id
from app.rooms.runtime import lobby
from app.stores.base import StoreError
from tests.archive import matches as m
from tests.archive.receiver import Receiver
from tests.players.people import SHORT, Person, club_of, cup_of, friendly, leave, meet, ok, people, play_out
from tests.schemas.published import ROOT
from tests.support.clients import Table, refusal
from tests.support.servers import Pato

NAME = "Zebulina"


def rows_of(url, table):
    with closing(Database(url)) as database, database.engine.connect() as db:
        return sorted(map(tuple, db.execute(table.select())), key=str)


def as_text(rows):
    def plain(value):
        is_packed = isinstance(value, bytes) and value.startswith(b"x\x01")
        return zlib.decompress(value) if is_packed else value

    return str([[*map(plain, row)] for row in rows])


async def test_a_match_counts_once_through_a_crash_and_on_two_nodes_and_ratings_can_be_rebuilt(url, monkeypatch):
    async with Pato(archive=url) as pato, Pato(archive=url) as other:
        ana, bia, caio = await people(pato, "Ana", "Bia", "Caio")
        for pair in ((ana, bia), (bia, caio), (caio, ana), (ana, bia)):
            table = await meet(*pair)
            await leave(table, 1, 0)
            await pato.clock.advance(21)
        await ana.ratings()

        async def crash(records):
            raise StoreError("stopped between the archive and the queue")

        table = await meet(ana, caio)
        with monkeypatch.context() as patch:
            patch.setattr(pato.store, "drop_records", crash)
            await leave(table, 1)
            for method in ("records", "count_records", "drop_records"):
                patch.setattr(other.store, method, getattr(pato.store, method))
            await asyncio.gather(pato.http.get(ana.path), other.http.get(ana.path))
        assert [(await person.ratings())[0][1] for person in (ana, bia, caio)] == [4, 3, 3]
        ok(await bia.send("DELETE", "/v1/players/me"))
    before = rows_of(url, ratings)
    with closing(Database(url)) as database, database.engine.begin() as db:
        db.execute(ratings.update().values(mu=0))
    players("rebuild", archive=url)
    assert rows_of(url, ratings) == before and len(before) == 2


async def test_a_rebuild_drops_the_results_of_matches_that_are_gone_only_by_force(url, capsys):
    async with Pato(archive=url, api_keys=m.KEY) as pato:
        ana, bia = await people(pato, "Ana", "Bia")
        for _ in range(2):
            await leave(await meet(ana, bia), 1, 0)
            await pato.clock.advance(21)
        ok(await pato.http.delete(f"/v1/matches/{(await m.feed_ids(pato))[0]}", headers=m.OPERATOR))
    before = rows_of(url, ratings)
    with pytest.raises(typer.Exit):
        players("rebuild", archive=url)
    assert "count 2 results" in capsys.readouterr().err and rows_of(url, ratings) == before
    players("rebuild", archive=url, force=True)
    counted = ratings.c.keys().index("matches")
    assert [[row[counted] for row in rows] for rows in (before, rows_of(url, ratings))] == [[2, 2], [1, 1]]


async def test_erasure_leaves_no_name_or_id_in_the_archive_the_tables_or_a_backup(url, tmp_path, monkeypatch):
    monkeypatch.setattr(erasing, "BATCH", 2)
    store = f"sqlite:///{tmp_path}/pato.db"
    async with Pato(store=store, archive=url, api_keys=m.KEY) as pato:
        gone, bia = await people(pato, NAME, "Bia")
        _, club = await club_of(gone, bia)
        ok(await bia.send("POST", f"/v1/players/me/blocks/{gone.id}"))
        for _ in range(3):
            await play_out(await friendly(gone, bia, practice={"score": [28, 0]}), winner=0)
        ok(await bia.send("DELETE", f"/v1/players/me/blocks/{gone.id}"))
        finished = await meet(gone, bia)
        await play_out(finished, winner=0, hands=1)
        match_id = await leave(finished, 0)
        await pato.clock.advance(21)
        running = await friendly(gone, bia, club=club["id"], player_token=gone.token)
        await play_out(running, winner=0, hands=1)
        ok(await bia.send("POST", f"/v1/players/me/blocks/{gone.id}"))
        cup = ok(await pato.http.post("/v1/tournaments", json={"title": "Cup", "table": {"players": 2}}))
        for person in (gone, bia):
            team = {"name": "A" if person is gone else "B", "players": [{"player_token": person.token}]}
            ok(await pato.http.post(f"/v1/tournaments/{cup['id']}/teams", json=team))
        ok(await pato.http.post(f"/v1/tournaments/{cup['id']}/start", headers=m.OPERATOR))
        await pato.clock.advance(1)
        assert sum(NAME in str(room) for room in ok(await pato.http.get("/v1/rooms", headers=m.OPERATOR))["rooms"]) == 6
        ok(await gone.send("DELETE", "/v1/players/me"))
        assert refusal(await gone.send("GET", "/v1/players/me")) == (401, "bad_token")
        await m.close(running)
        assert len(await m.feed(pato)) == 5
        assert (await bia.ratings(), (await m.read(pato, match_id))["seats"][0]) == (
            [(1541, 1)],
            {"name": "—", "bot": False},
        )
        backup(tmp_path / "copy.db", store, url)
    with closing(sqlite3.connect(tmp_path / "copy.db")) as db:
        kept = as_text(row for table in ("rooms", "hands", "records") for row in db.execute(f"SELECT * FROM {table}"))
    kept += "".join(as_text(rows_of(url, table)) for table in metadata.tables.values())
    kept += "".join(str(file.read_bytes()) for file in tmp_path.glob("copy.db*"))
    assert "Bia" in kept and bia.id in kept
    assert [secret for secret in (NAME, gone.id, bia.token) if secret in kept] == []


async def test_no_query_reads_a_whole_table_that_grows(pato):
    database, statements = await pato.services.archive.ask(lambda db: db), {}

    @event.listens_for(database.engine, "before_cursor_execute")
    def note(_db, _cursor, statement, values, _context, is_many):
        statements[statement] = values[0] if is_many else values

    ana, bia = await people(pato, "Ana", "Bia")
    path, club = await club_of(ana, bia)
    await leave(await meet(ana, bia), 1)
    for route in (ana.path, f"{ana.path}/matches", f"{bia.path}/matches", f"{bia.path}/record", "/v1/players/me", path):
        await ana.get(route)
    for query in ("", "?after=48500", f"?club={club['id']}"):
        await ana.get(f"/v1/rankings{query}")
    for query in (f"player={ana.id}", "external_id=17"):
        ok(await pato.http.get(f"/v1/matches?{query}", headers=m.OPERATOR))
    ok(await ana.send("DELETE", "/v1/players/me"))
    with database.engine.connect() as db:
        plans = {
            sql: str(db.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}", values).all())
            for sql, values in [*statements.items()]
        }
    assert len(plans) > 40
    assert [sql for sql, plan in plans.items() if re.search(r"SCAN pato_(?!totals)", plan)] == []
    assert [
        sql for sql, plan in plans.items() if "LIMIT" in sql and "FOR ORDER BY" in plan and "members" not in sql
    ] == []


async def test_matches_from_before_players_are_found_by_their_external_ids(tmp_path):
    archive = shutil.copy(ROOT / "tests/stores/released/layout-2-format-2.db-archive", tmp_path)
    async with Pato(archive=f"sqlite:///{archive}", api_keys=m.KEY, archive_days=36500) as pato:
        known = {
            seat["external_id"]: match["id"]
            for match in await m.feed(pato)
            for seat in match["seats"]
            if "external_id" in seat
        }
        assert known
        for external_id, match_id in known.items():
            page = ok(await pato.http.get("/v1/matches", params={"external_id": external_id}, headers=m.OPERATOR))
            assert match_id in [match["id"] for match in page["matches"]]


async def test_a_match_that_reaches_the_archive_after_its_player_was_erased_does_not_name_them(pato):
    gone, bia = await people(pato, NAME, "Bia")
    table = await meet(gone, bia)
    await pato.services.players.write(lambda db: db.erasing.erase_some(gone.id, "nobody"))
    match = str(await m.read(pato, await leave(table, 0)))
    assert (NAME in match, gone.id in match, await bia.ratings()) == (False, False, [(1541, 1)])


@pytest.mark.parametrize(
    ("days", "left"), [(29, ["unused", "played", "back"]), (31, ["played", "back"]), (41, ["back"])]
)
async def test_players_who_never_come_back_expire(days, left):
    """A jump of the date alone expires nobody: the archive must have seen that much time pass."""
    async with Pato(archive_days=40) as pato:
        everyone = {name: await Person.named(pato, name) for name in ("unused", "played", "back")}
        await friendly(everyone["played"], everyone["back"])
        pato.clock.time += 86400 * days
        await everyone["back"].get("/v1/players/me")
        await pato.clock.advance(1)
        assert [name for name, person in everyone.items() if (await pato.http.get(person.path)).is_success] == [
            *everyone
        ]
        await pato.services.archive.ask(
            lambda db: db.prune(pato.services.archive._pruner._retention, pato.clock.time, 86400 * days)
        )
        await pato.clock.advance(3600)
        assert [name for name, person in everyone.items() if (await pato.http.get(person.path)).is_success] == left


async def test_someone_who_only_enters_tournaments_is_kept_as_long_as_those_who_sit_down(pato):
    ana, unused = await people(pato, "Ana", "Bia")
    await cup_of(ana)
    assert await pato.services.players.read(lambda db: db.erasing.expired(inf, -inf)) == [unused.id]


async def test_erasure_reaches_every_live_table_and_those_that_are_gone_are_forgotten(pato, monkeypatch):
    monkeypatch.setattr(lobby, "new_room_id", partial(next, (f"{n:08}" for n in range(99999999, 0, -1) if is_id(n))))
    gone = await Person.named(pato, NAME)
    first = await friendly(gone, await Person.named(pato, "Bia"))
    for _ in range(service.SHOWN_TABLES):
        await gone.sit(await pato.create())
    for _ in range(10):
        await gone.sit(table := await pato.create())
        ok(await pato.http.delete(table.path, headers=m.OPERATOR))
    assert len(await pato.services.players.read(lambda db: db.visits.of(gone.id))) == 1 + service.SHOWN_TABLES + 1
    ok(await gone.send("DELETE", "/v1/players/me"))
    assert NAME not in str(await first.room())


def is_id(number):
    return parse_room_id(f"{number:08}") == f"{number:08}"


async def finished_cup(pato, *persons):
    """Of two, in which the first wins."""
    cup = ok(await pato.http.post("/v1/tournaments", json={"title": "Cup", "table": SHORT}))
    path, tokens = f"/v1/tournaments/{cup['id']}", {}
    for person, name in zip(persons, (NAME, "Bia"), strict=True):
        team = {"name": name, "players": [{"player_token": person.token}]}
        tokens[person.id] = ok(await pato.http.post(f"{path}/teams", json=team))["players"][0]["token"]
    ok(await pato.http.post(f"{path}/start", headers=m.OPERATOR))
    [room] = ok(await pato.http.get("/v1/rooms", headers=m.OPERATOR))["rooms"]
    table, seated = Table(pato, {**room, "host_token": None}), [seat["player"] for seat in room["seats"]]
    table.tokens = dict(enumerate(map(tokens.get, seated)))
    for seat in table.tokens:
        await m.state(table, seat)
    await play_out(table, seated.index(persons[0].id))
    await pato.clock.advance(1)
    assert ok(await pato.http.get(path))["status"] == "finished"
    return path


@pytest.mark.parametrize("before", ["nothing", "replaced", "deleted"])
async def test_erasure_reaches_a_tournaments_unsent_webhooks_and_finished_tables(url, before):
    async with Receiver() as receiver:
        receiver.status, events = 503, "table.opened,tournament.finished"
        async with Pato(archive=url, api_keys=m.KEY, webhook_events=events, **receiver.settings) as pato:
            gone, bia = await people(pato, NAME, "Bia")
            path = await finished_cup(pato, gone, bia)
            assert as_text(rows_of(url, deliveries)).count(NAME) == 3
            if before == "replaced":
                ok(await pato.http.post(f"{path}/teams/t1/players/0", json={"name": "Caio"}, headers=m.OPERATOR))
            elif before == "deleted":
                ok(await pato.http.delete(path, headers=m.OPERATOR))
            ok(await gone.send("DELETE", "/v1/players/me"))
            kept = as_text(rows_of(url, deliveries)) + (await pato.http.get("/v1/rooms", headers=m.OPERATOR)).text
            assert NAME not in kept and gone.id not in kept
            receiver.status = 204
            await pato.clock.advance(60)
    told = {body["type"]: body["data"] for _, body in receiver.taken}
    if before == "deleted":
        assert told == {}
    else:
        name = "Caio" if before == "replaced" else "#1.1"
        assert sorted(team["players"] for team in told["table.opened"]["teams"]) == sorted([[name], ["Bia"]])
        assert told["tournament.finished"]["champion"] == name


async def test_the_archive_holds_a_bounded_number_of_players(url):
    async with Pato(archive=url, archive_megabytes=0.004) as pato:
        ana, _ = await people(pato, "Ana", "Bia")
        reply = await pato.http.post("/v1/players", json={"name": "Caio"})
        assert refusal(reply) == (403, "forbidden") and "limit of 2 players" in reply.text
        ok(await ana.send("DELETE", "/v1/players/me"))
        await Person.named(pato, "Caio")


async def test_a_player_sits_down_while_the_archives_writers_are_held_up(pato, monkeypatch):
    ana, table, released = await Person.named(pato, "Ana"), await pato.create(), asyncio.Event()
    write = pato.services.players.write

    async def held_up(work):
        await released.wait()
        return await write(work)

    monkeypatch.setattr(service, "NOTE_SECONDS", 0)
    monkeypatch.setattr(pato.services.players, "write", held_up)
    before = {*pato.services.background.tasks}
    await ana.sit(table)
    released.set()
    await asyncio.wait(pato.services.background.tasks - before)
    assert [room["id"] for room in (await ana.get("/v1/players/me"))["tables"]] == [table.id]
