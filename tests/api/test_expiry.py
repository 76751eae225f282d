import pytest

from tests.support.clients import refusal
from tests.support.servers import Pato


@pytest.fixture(params=["memory://", "sqlite:///{}/pato.db"])
async def pato(request, tmp_path):
    lifetimes = {"waiting_seconds": 100, "paused_seconds": 200, "finished_seconds": 50}
    async with Pato(store=request.param.format(tmp_path), **lifetimes) as running:
        yield running


async def assert_released(pato, table):
    assert (await pato.store.count(), await pato.store.history(table.id)) == (0, [])
    assert (pato.metric("pato_live_tables"), pato.metric("pato_timers")) == (0, 0)
    assert refusal(await pato.http.get(table.path)) == (404, "room_not_found")


async def test_a_waiting_table_expires_and_closes_its_sockets(transport, pato):
    table = await pato.create()
    client = await table.connect(await table.sit())
    await pato.clock.advance(99)
    assert (await client.sync())["room"]["status"] == "waiting"
    await pato.clock.advance(2)
    assert await client.closed() == 4404
    await assert_released(pato, table)


async def test_a_table_that_nobody_ever_opens_is_swept(pato):
    table = await pato.create(public=True)
    await pato.clock.advance(106)
    assert (await pato.http.get("/v1/rooms")).json()["rooms"] == []
    await assert_released(pato, table)


async def test_a_paused_table_leaves_memory_first_and_the_store_later(transport, pato):
    table = await pato.table("PSSS")
    await pato.drop(table[0])
    await pato.clock.advance(210)
    assert (pato.metric("pato_live_tables"), await pato.store.count()) == (0, 1)
    assert (await table.room())["paused"]
    await pato.clock.advance(16)
    await assert_released(pato, table)


async def test_a_finished_table_expires_with_its_history(transport, pato):
    table = await pato.table("PS", variant="simplificado", bot_delay_ms=0)
    await table[0].play_to_the_end()
    await pato.clock.advance(49)
    assert await table.history()
    await pato.clock.advance(2)
    assert await table[0].closed() == 4404
    await assert_released(pato, table)


async def test_a_match_with_people_at_it_never_expires(transport, pato):
    table = await pato.table("PP", turn_seconds=None)
    await pato.clock.advance(1700)
    assert (await table[0].sync())["room"]["status"] == "playing"
    assert await pato.store.count() == 1


async def test_wrong_tokens_neither_lock_the_owner_out_nor_keep_the_table_alive(transport, pato):
    table = await pato.create()
    await table.sit()
    assert await (await pato.hello(table.id, "wrong")).closed() == 4401
    assert (await table.connect(0)).state["you"] == 0
    await pato.clock.advance(99)
    assert await (await pato.hello(table.id, "wrong")).closed() == 4401
    await pato.clock.advance(2)
    await assert_released(pato, table)
