"""Nodes in the test's own event loop, which share a fake clock and a real Redis."""

import asyncio
import time
from contextlib import AsyncExitStack

from app.stores.base import StoreError
from tests.cluster.relay import Relay
from tests.stores.redis_servers import eventually, reachable
from tests.support.clock import FakeClock
from tests.support.servers import Pato


class Node(Pato):
    relay: Relay

    async def cut_off(self):
        async def noticed():
            try:
                await self.store.ping()
            except StoreError:
                return True

        self.relay.cut()
        await eventually(noticed)

    async def rejoin(self):
        self.relay.mend()
        await reachable(self.store)
        await self.clock.settle()

    async def miss_hints(self, table):
        await self.store.peers.unwatch(table.id)

    def actions(self, by):
        return self.metric("pato_actions_total", by=by)


class Nodes(AsyncExitStack):
    def __init__(self, redis):
        super().__init__()
        # From the real time, so that a node in a process of its own can share their tables.
        self.redis, self.clock = redis, FakeClock(float(int(time.time())))

    async def start(self, **settings):
        relay = await self.enter_async_context(Relay(self.redis.port))
        node = await self.enter_async_context(Node(self.clock, store=relay.url, **settings))
        node.relay = relay
        return node


async def spread_table(*apis, bots=(), **fields):
    """A full table: a person for each of `apis`, connected through it, and then the house bots."""
    table = await apis[0].create(players=len(apis) + len(bots), **fields)
    for _ in apis:
        await table.sit()
    for bot in bots:
        await table.add_bot(bot)
    for seat, api in enumerate(apis):
        await table.connect(seat, api)
    await all_see(table, lambda state: all(seat["connected"] for seat in state["room"]["seats"][: len(apis)]))
    return table


async def all_see(table, wanted):
    return await asyncio.gather(*(client.sees(wanted) for client in table.clients.values()))


def turn_is(turn):
    return lambda state: state["turn"] == turn


def seat_is(number, **facts):
    return lambda state: facts.items() <= state["room"]["seats"][number].items()
