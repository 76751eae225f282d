"""Real nodes, killed and paused."""

import signal

from tests.cluster.nodes import all_see, seat_is, spread_table, turn_is
from tests.stores.redis_servers import redis_server
from tests.support.clients import ACCEPT, PLAY, TRUCO, Api, practice, refusal
from tools.server_process import ServerProcess


async def test_the_players_of_a_killed_node_find_the_same_question_on_another(redis, a):
    with ServerProcess(redis.url) as doomed:
        async with Api(doomed.url) as api:
            table = await spread_table(a, api, a, api, practice=practice(), turn_seconds=None)
            await table[0].act(TRUCO)
            before = await table[1].sees(turn_is(2))
            doomed.kill()
            await table[1].closed()
            await a.clock.advance(6)
            await table[0].sees(seat_is(1, connected=False))
            for seat in (1, 3):
                await table.connect(seat, a)
            for field in ("turn", "hand", "cards", "legal"):
                assert table[1].state[field] == before[field]
            assert (await table[1].act(ACCEPT))["type"] == "ack"
            await all_see(table, turn_is(3))


async def test_a_paused_node_cannot_undo_what_happened_without_it(redis, a):
    with ServerProcess(redis.url) as sleeper:
        async with Api(sleeper.url) as api:
            table = await spread_table(api, a, api, a, practice=practice(), turn_seconds=None)
            old = table[0]
            sleeper.process.send_signal(signal.SIGSTOP)
            try:
                await old.send(type="act", turn=1, action=PLAY[1], id="late")
                await (await table.connect(0, a)).act(PLAY[0])
                await table[1].act(PLAY[0], turn=2)
            finally:
                sleeper.process.send_signal(signal.SIGCONT)
            assert await old.closed() == 4409
            assert (await table[2].act(PLAY[0], turn=3))["type"] == "ack"
            assert [card["slot"] for card in (await table[0].sees(turn_is(4)))["cards"]] == [1, 2]


async def test_a_silent_redis_gives_unavailable_and_does_not_keep_a_node_from_stopping():
    with (
        redis_server(requirepass="s3cret") as redis,
        ServerProcess(f"redis://:s3cret@127.0.0.1:{redis.port}", log_level="debug") as node,
    ):
        async with Api(node.url) as api:
            table = await api.table(practice=practice())
            redis.pause()
            assert (await table[0].act(PLAY[0]))["code"] == "unavailable"
            assert refusal(await api.http.get("/readyz")) == (503, "unavailable")
            node.process.terminate()
            assert await table[0].closed() == 1012
        assert node.process.wait(20) == 0
        assert "stopped answering" in node.log() and "s3cret" not in node.log()
