"""`pato serve --workers`."""

import json
from contextlib import suppress

import psutil
import pytest

from tests.stores.redis_servers import eventually
from tests.support.clients import PLAY, Api, practice
from tools.server_process import ServerProcess, free_port


def logged(server, event):
    lines = [json.loads(line) for line in server.log().split("\n")[:-1]]
    return [line for line in lines if line["event"] == event]


def ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


async def test_workers_share_tables_are_replaced_and_stop_together(redis):
    with ServerProcess(redis.url, workers=2) as server:
        await eventually(lambda: len(logged(server, "serving")) == 2)
        first, second = (psutil.Process(line["pid"]) for line in logged(server, "worker started"))
        second.suspend()  # So that it is the first that takes every connection.
        try:
            async with Api(server.url) as api:
                table = await api.table("PP", practice={"leader": 0})
                await table[0].act(PLAY[0])
                first.kill()
        finally:
            second.resume()
        async with Api(server.url) as api:
            client = await table.connect(1, api)
            assert (await client.act(PLAY[0], turn=2))["type"] == "ack"
            await eventually(lambda: len(logged(server, "serving")) == 3)
            family = psutil.Process(server.pid).children()
            server.process.terminate()
            assert await client.closed() == 1012
        assert server.process.wait(20) == 0
        assert len(logged(server, "stopping")) == 2
        await eventually(lambda: all(map(ended, family)))


async def test_a_parent_that_is_killed_leaves_no_worker_behind(redis):
    with ServerProcess(redis.url, workers=2) as server:
        async with Api(server.url) as api:
            table = await api.table(practice=practice())
            family = psutil.Process(server.pid).children()
            server.kill()
            assert await table[0].closed() == 1012
        assert len(family) >= 2
        await eventually(lambda: all(map(ended, family)))


@pytest.mark.parametrize(("store", "cause"), [("memory://", "needs Redis"), ("redis://127.0.0.1:{}", "cannot use")])
def test_workers_without_a_redis_say_so_and_end(store, cause):
    server = ServerProcess(store.format(free_port()), workers=2)
    with pytest.raises(RuntimeError, match=cause):
        server.start()
    assert server.process.returncode == 2


def test_workers_whose_archive_can_never_open_say_so_and_end(redis, tmp_path):
    server = ServerProcess(redis.url, workers=2, archive=f"sqlite:///{tmp_path}/none/matches.db")
    with pytest.raises(RuntimeError, match="its folder does not exist"):
        server.start()
    assert server.process.returncode == 2
