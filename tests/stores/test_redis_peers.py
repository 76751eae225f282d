"""What nodes hear of each other through Redis and Valkey."""

import asyncio

import pytest

from app.stores.base import Change, Entry, Row, StoreError
from app.stores.redis import keys
from app.stores.redis.peers import DOUBTFUL_BEATS
from app.stores.urls import open_store
from tests.stores.redis_servers import PROGRAMS, eventually, reachable, redis_server, sweep

ID, OTHER = "K7QM2XWD", "2222ZZZZ"


class Ears:
    def __init__(self):
        self.heard = []

    def changed(self, row):
        self.heard.append(row)

    def announced(self, room_id, frame):
        self.heard.append((room_id, frame))

    def reconnected(self):
        self.heard.append("reconnected")


@pytest.fixture(scope="module", params=PROGRAMS)
def redis(request):
    with redis_server(request.param) as server:
        yield server


@pytest.fixture
async def join(redis):
    redis.command("FLUSHALL")
    stores = []

    async def join(name, database=0):
        store, ears = await open_store(f"{redis.url}/{database}"), Ears()
        stores.append(store)
        await store.peers.join(name, ears)
        await store.peers.watch(ID)
        return store, ears.heard

    yield join
    for store in stores:
        await store.close()


def change(seq, room_id=ID, expires_at=100):
    return Change(Row(room_id, seq, b"two words"), Entry(expires_at, True))


async def flush(*stores):
    """A reply comes after every hint that was published before its command."""
    for store in stores:
        await store.ping()


async def test_a_node_hears_the_others_and_not_itself(join):
    (a, a_heard), (b, b_heard) = await join("a"), await join("b")
    await a.save(change(1))
    await a.peers.announce(ID, b"a frame")
    await flush(a, b)
    assert (a_heard, b_heard) == ([], [change(1).row, (ID, b"a frame")])


async def test_a_writer_that_does_not_watch_is_heard_by_a_lone_watcher(join):
    (a, _), (b, heard) = await join("a"), await join("b")
    await a.peers.unwatch(ID)
    await a.save(change(1))
    await flush(b)
    assert heard == [change(1).row]


async def test_nothing_is_published_for_a_room_that_only_its_writer_watches(join, redis):
    a, _ = await join("a")
    redis.command("CONFIG", "RESETSTAT")
    await a.save(change(1))
    assert "cmdstat_hset" in redis.info() and "cmdstat_publish" not in redis.info()


async def test_a_refused_change_and_an_unwatched_room_are_not_heard(join):
    (a, _), (b, heard) = await join("a"), await join("b")
    await a.save(change(5))
    await a.save(change(1, OTHER))
    await b.peers.unwatch(ID)
    await a.save(change(1))
    await flush(b)
    assert heard == []


async def test_watch_and_unwatch_take_effect_in_the_order_asked(join):
    (a, _), (b, heard) = await join("a"), await join("b")
    await asyncio.gather(b.peers.unwatch(ID), b.peers.watch(ID), b.peers.watch(OTHER), b.peers.unwatch(OTHER))
    await asyncio.gather(a.save(change(1)), a.save(change(1, OTHER)))
    await flush(b)
    assert heard == [change(1).row]


async def test_two_databases_of_one_server_share_nothing(join):
    (a, _), (b, heard) = await join("a"), await join("b", database=1)
    await a.peers.beat(60)
    await a.save(change(1))
    await a.peers.announce(ID, b"a frame")
    assert (await b.load(ID), await b.count(), await b.peers.dead(["a"]), heard) == (None, 0, {"a"}, [])


async def test_a_strangers_message_does_not_break_the_link(join, redis):
    a, heard = await join("a")
    assert redis.command("PUBLISH", f"pato:0:room:{ID}", "nonsense") == 1
    await flush(a)
    assert await a.save(change(1)) and heard == []


async def test_a_lost_link_comes_back_with_its_subscriptions(join, redis):
    (a, a_heard), (b, b_heard) = await join("a"), await join("b")
    await b.peers.beat(60)
    redis.command("CLIENT", "KILL", "TYPE", "pubsub")
    await eventually(lambda: a_heard and b_heard)
    await flush(b)
    await a.save(change(1))
    await flush(b)
    assert b_heard == ["reconnected", change(1).row]
    assert await a.peers.dead(["b"]) == set()


async def test_seqs_answers_in_the_order_asked(join):
    a, _ = await join("a")
    for seq in (1, 2, 3):
        await a.save(change(seq))
    await a.save(change(1, OTHER))
    missing = [f"K{number:07}" for number in range(1200)]
    assert await a.peers.seqs([*missing, ID, OTHER]) == [None] * 1200 + [3, 1]
    assert await a.peers.seqs([]) == []


async def test_a_node_is_dead_once_its_beat_runs_out_or_its_connection_closes(join):
    (a, _), (b, _), (c, _) = await join("a"), await join("b"), await join("c")
    await asyncio.gather(b.peers.beat(60), c.peers.beat(60))
    assert await a.peers.dead(["b", "c", "stranger"]) == {"stranger"}
    await b.peers.beat(0.01)
    assert await eventually(lambda: a.peers.dead(["b", "c"])) == {"b"}
    await c.close()
    assert await eventually(lambda: a.peers.dead(["c"])) == {"c"}


async def test_a_node_whose_own_beat_lapsed_gives_the_others_time_to_beat_again(join, redis):
    """Every beat lapses at once when Redis's clock steps forward."""
    (a, _), (b, _) = await join("a"), await join("b")
    await asyncio.gather(a.peers.beat(60), b.peers.beat(60))
    redis.command("DEL", keys.beat("a"), keys.beat("b"))
    for _ in range(1 + DOUBTFUL_BEATS):
        assert await a.peers.dead(["b"]) == set()
        await a.peers.beat(60)
    assert await a.peers.dead(["b"]) == {"b"}


async def test_a_node_that_is_refused_its_channels_is_not_ready_blames_nobody_and_asks_again(join, redis):
    (a, heard), (b, _) = await join("a"), await join("b")
    await b.peers.unwatch(ID)
    redis.command("ACL", "SETUSER", "default", "-subscribe")
    try:
        redis.command("CLIENT", "KILL", "TYPE", "pubsub")
        await eventually(lambda: heard)
        await a.peers.watch(OTHER)
        with pytest.raises(StoreError, match="subscribe"):
            await a.ping()
        assert await a.peers.dead(["b"]) == set()
    finally:
        redis.command("ACL", "SETUSER", "default", "+subscribe")
    await a.peers.beat(60)
    assert await a.peers.dead(["b"]) == set(), "which has not asked again yet"
    await reachable(b)
    await b.save(change(1))
    await b.save(change(1, OTHER))
    await flush(a)
    assert heard == ["reconnected", "reconnected", change(1).row, change(1, OTHER).row]


async def test_an_evicted_room_does_not_cut_the_listing_short_and_is_swept(join, redis):
    a, _ = await join("a")
    for room_id in (OTHER, ID, "ZZZZZZZZ"):
        await a.save(change(1, room_id))
    assert redis.command("DEL", f"pato:{{0}}:room:{OTHER}") == 1
    assert [row.id for row in await a.listed("", 2)] == [ID, "ZZZZZZZZ"]
    await sweep(a, 100)
    assert redis.command("KEYS", "pato:{*") == []
