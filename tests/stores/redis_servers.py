"""Real Redis and Valkey servers for tests, and what it takes to wait for them."""

import asyncio
import inspect

from app.stores.base import StoreError
from tests.support.programs import installed
from tools.redis_process import RedisProcess

PROGRAMS = ["redis-server", "newest-redis-server", "valkey-server"]
"""The system's Redis, and those of `make cluster-tools`."""


def redis_server(program="redis-server", **settings):
    installed(program)
    return RedisProcess(program, **settings)


async def eventually(check, patience=30):
    """Waits for `check`, plain or async, to give something true, and returns that. A store's error counts as false."""
    async with asyncio.timeout(patience):
        while True:
            try:
                result = check()
                if result := (await result if inspect.isawaitable(result) else result):
                    return result
            except StoreError:
                pass
            await asyncio.sleep(0.01)


async def sweep(store, now):
    """Deletes every room that has expired, and returns how many."""
    swept = 0
    while rows := await store.expired(now):
        swept += sum(await asyncio.gather(*(store.delete(row.id, row.seq) for row in rows)))
    return swept


async def reachable(store):
    async def pings():
        await store.ping()
        return True

    await eventually(pings)
