"""What any release stored opens whole, and plays on."""

import asyncio
import json
import shutil
from pathlib import Path

import pytest

from app.rooms.codec import FORMAT
from app.stores.sqlite.file import LAYOUT
from tests.stores.redis_servers import redis_server
from tests.support.clients import Table, bearer
from tests.support.clock import FakeClock
from tests.support.servers import Pato

RELEASED = Path(__file__).with_name("released")


def as_shaped(now, then):
    """`now` without the fields that have been added since `then`."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_shaped(now[key], then[key]) for key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_shaped, now, then))
    return now


def test_the_present_format_has_a_fixture():
    assert (RELEASED / f"layout-{LAYOUT}-format-{FORMAT}.db").exists()


@pytest.mark.slow
@pytest.mark.parametrize("database", sorted(RELEASED.glob("*.db")), ids=lambda path: path.stem)
async def test_every_table_opens_as_it_was_and_plays_to_its_end(database, tmp_path):
    for file in RELEASED.glob(f"{database.name}*"):
        shutil.copy(file, tmp_path)
    await check_tables(f"sqlite:///{tmp_path / database.name}", database.with_suffix(".json"))


@pytest.mark.slow
@pytest.mark.parametrize("dump", sorted(RELEASED.glob("*.rdb")), ids=lambda path: path.stem)
async def test_every_table_of_a_redis_dump_opens_as_it_was_and_plays_to_its_end(dump):
    redis = redis_server()
    shutil.copy(dump, redis.folder / "dump.rdb")
    with redis:
        await check_tables(redis.url, dump.with_suffix(".json"))


async def check_tables(store, seen):
    recorded = json.loads(seen.read_text())
    async with Pato(FakeClock(recorded["time"] + 60), store=store) as pato:
        assert len((await pato.http.get("/v1/rooms")).json()["rooms"]) == 1
        for path, token, then in recorded.get("archived", ()):
            assert as_shaped((await pato.http.get(path, headers=bearer(token))).json(), then) == then
        for stored in recorded["tables"]:
            table = Table(pato, stored)
            table.tokens = {seat["state"]["you"]: seat["token"] for seat in stored["seats"]}
            for seat in table.tokens:
                await table.connect(seat)
            for seat in stored["seats"]:
                then = {key: value for key, value in seat["state"].items() if key not in ("seq", "time_left_ms")}
                assert as_shaped(await table[then["you"]].sync(), then) == then
            assert as_shaped(await table.history(), stored["history"]) == stored["history"]
            await play_on(pato, table)


async def play_on(pato, table):
    room = await table.room()
    for _ in range(room["seats"].count(None)):
        await table.add_bot()
    if room["status"] != "playing":
        assert (await table.start(table.host_token)).status_code == 200
    await asyncio.gather(*(client.sync() for client in table.clients.values()))
    people = asyncio.gather(*(client.play_to_the_end() for client in table.clients.values()))
    has_bots = len(table.clients) < room["players"]
    while has_bots and not people.done():
        await pato.clock.advance(0.7)
    assert sum((await people)[0]["room"]["tally"]) == sum(room["tally"]) + 1
