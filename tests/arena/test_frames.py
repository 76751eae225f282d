from contextlib import AsyncExitStack

import pytest

import pato
from app.arena.match import play_match
from app.bots.baselines import random_bot, steady
from app.client.bot import own_copy
from app.rules.catalog import game_for

OWN_TO_A_TABLE = ("id", "practice", "match_id")


def but_for(frame, *fields):
    return {field: value for field, value in frame.items() if field not in fields}


@pytest.mark.parametrize(
    ("variant", "players"), [("paulista", 4), ("mineiro", 2), pytest.param("gaucho", 6, marks=pytest.mark.slow)]
)
async def test_arena_frames_equal_a_live_seats_for_a_whole_match(server, variant, players):
    moves, deals = [], []

    def spy(state, rng):
        moves.append((own_copy(state), rng.choice([steady, steady, random_bot])(state, rng)))
        return moves[-1][1]

    play_match(game_for(variant, players), [spy] * players, "live", lambda deal, *_: deals.append(deal))
    practice = {
        "leader": moves[0][0]["hand"]["leader"],
        "deals": [{"hands": deal.hands, "vira": deal.vira} for deal in dict.fromkeys(deals)],
    }
    table = await pato.Table.create(
        server.url, variant=variant, players=players, turn_seconds=None, bot_delay_ms=0, practice=practice
    )
    async with AsyncExitStack() as stack:
        seats = [await table.sit(f"Seat {number}") for number in range(players)]
        connections = [await stack.enter_async_context(seat.connect()) for seat in seats]
        for expected, action in moves:
            connection = connections[expected["you"]]
            live = await anext(state async for state in connection if state["turn"] == expected["turn"])
            assert but_for(live, "room", "seq", "may_defer") == but_for(expected, "room", "seq")
            assert await connection.act(live, action)
    assert but_for(live["room"], *OWN_TO_A_TABLE) == but_for(expected["room"], *OWN_TO_A_TABLE)
    assert (await table.room())["status"] == "finished"
