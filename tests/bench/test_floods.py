"""The flood scenario and the search for costly input reach what they are meant to. No speed is asserted."""

import asyncio

import pytest

from bench.costliest import search
from bench.load.flooder import Flooder
from bench.load.floods import FLOODS, set_up
from bench.load.process import port_of
from bench.scenarios.floods import beside_floods
from bench.scenarios.scenario import Size
from tests.support.clients import Api, eventually
from tools.server_process import ServerProcess


async def test_a_table_plays_through_a_flood_that_is_served():
    figures = await beside_floods(Size(rate=20, seconds=2, warm_up=0.1, store="memory"), ["the page"], rested=False)
    assert (
        min(figures[name] for name in ("the page: its answers a second", "worst p99, ms", "slowest /healthz, ms")) > 0
    )


@pytest.mark.parametrize(("name", "by"), [("its own tables", "client"), ("tables of Ducks", "bot")])
async def test_the_floods_of_play_make_moves(name, by):
    with ServerProcess() as server:
        flooder, targets = Flooder(port_of(server), "127.0.0.2"), await set_up(port_of(server), "127.0.0.1")
        players = asyncio.gather(*(FLOODS[name](flooder, targets, number) for number in range(4)))
        await eventually(lambda: flooder.answers > 20 or players.done())
        players.cancel()
        async with Api(server.url) as api:
            assert f'pato_actions_total{{by="{by}"}} 0.0' not in (await api.http.get("/metrics")).text


async def test_maximal_input_is_both_accepted_and_refused_and_never_fails_the_server():
    with ServerProcess() as server:
        results = await search(server, seed=1, count=12)
    assert {"POST /v1/rooms", "a frame"} <= {place for _, place, _, _ in results}
    assert {"accepted", "invalid_message"} <= (codes := {code for _, _, code, _ in results})
    assert not {"unavailable", "too_large"} & codes
    assert "not_found" not in {code for _, place, code, _ in results if place.endswith("/list")}
    assert max(len(sent) for *_, sent in results) > 65_500
