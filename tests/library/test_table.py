import asyncio
import socket
from types import SimpleNamespace

import pytest
import uvloop

import pato
from app.client.requests import request
from tests.library.tables import asked, chosen_table, first_legal, until
from tests.support.resetting import resetting_port


async def test_host_fills_a_table_starts_it_and_a_spectator_sees_it_to_the_end(server):
    table = await pato.Table.create(server.url + "/", variant="mineiro", players=2, start="by_host", bot_delay_ms=0)
    assert await table.add_bot("steady", seat=1) == 1
    seat = await pato.Table(table.invite_url.lower()).sit("João 🦆")
    assert [each["name"] for each in (await table.room())["seats"]] == ["João 🦆", "Steady"]
    states = table.watch()
    assert (await anext(states))["room"]["status"] == "waiting"
    await table.start()
    last = await seat.play(first_legal)
    seen = [state async for state in states]
    assert seen[-1]["match"] == last["match"]
    assert max(last["match"]["score"]) >= 12
    assert not any(state["cards"] for state in seen)
    assert (await table.history())[-1] == last["last_hand"]


async def test_play_at_a_finished_table_waits_for_the_rematch_with_a_new_object(server):
    table = await chosen_table(server, score=(11, 11))
    seat, _ = await table.sit("Ana"), await table.add_bot("random")
    made = []

    class Bot:
        def __init__(self):
            made.append(self)

        async def __call__(self, state):
            return first_legal(state)

    await seat.play(Bot)
    async with pato.Connection(table.ws_url) as spectator:
        await until(spectator, lambda state: not state["room"]["seats"][0]["connected"])
        again = asyncio.create_task(seat.play(Bot))
        await until(spectator, lambda state: state["room"]["seats"][0]["connected"])
    await table.start(seat)
    assert sum((await again)["room"]["tally"]) == len(made) == 2


async def test_partners_that_answer_at_once_play_on_and_each_hears_a_question_once(server):
    table = await chosen_table(server, players=4, score=(9, 9))
    seats, heard = [await table.sit(f"Bot {number}") for number in range(4)], []

    async def bot(state):
        heard.append((state["you"], state["turn"]))
        await asyncio.sleep(0.05 if state["hand"]["call"] else 0)
        return {"type": "truco"} if {"type": "truco"} in state["legal"] else state["legal"][0]

    ends = await asyncio.gather(*(seat.play(bot) for seat in seats))
    assert [end["match"]["winner"] for end in ends] == [0] * 4
    assert len(heard) == len(set(heard))


@pytest.mark.parametrize(
    ("bot", "cause"),
    [(lambda state: state["crads"], "raised KeyError"), (lambda _: {"type": "raise"}, "not in legal")],
)
async def test_bot_that_fails_gets_the_state_that_caused_it_and_can_return(server, bot, cause):
    table = await chosen_table(server, score=(9, 9))
    seat, _ = await table.sit("Ana"), await table.add_bot("steady")
    with pytest.raises(pato.BotError, match=cause) as error:
        await seat.play(bot)
    assert error.value.state["cards"][0]["card"] == "Qc"
    assert '"card": "Qc"' in str(error.value)
    assert (await pato.Seat(pato.Table(table.invite_url), 0, seat.token).play(first_legal))["hand"] is None


async def test_late_answer_is_false_and_an_illegal_one_names_the_rule(server):
    table = await chosen_table(server)
    seat, _ = await table.sit("Ana"), await table.add_bot("steady")
    async with seat.connect() as connection:
        state = await until(connection, asked)
        with pytest.raises(pato.Refusal, match="only from the second round"):
            await connection.act(state, {"type": "play_face_down", "slot": 0})
        assert await connection.act(state, state["legal"][0]) is True
        assert await connection.act(state, state["legal"][1]) is False


async def test_refusals_carry_the_servers_code_and_no_repr_shows_a_token(server):
    table = await chosen_table(server)
    seat = await table.sit("Ana", seat=1)
    for attempt, code in [
        (table.sit("Bia", seat=1), "seat_taken"),
        (table.sit(" "), "invalid_message"),
        (table.sit("\ud800"), "invalid_message"),
        (pato.Table(table.invite_url).add_bot(), "bad_token"),
        (pato.Table("AAAAAAAA", server=server.url).room(), "room_not_found"),
        (pato.Table.create(server.url, varient="mineiro"), "invalid_message"),
    ]:
        with pytest.raises(pato.Refusal) as refusal:
            await attempt
        assert refusal.value.code == code
    assert seat.token not in repr(seat)
    assert table.host_token not in repr(seat)


async def test_server_that_is_not_there_is_a_connection_error():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(ConnectionError, match="cannot reach"):
            await chosen_table(SimpleNamespace(url=f"127.0.0.1:{unheard.getsockname()[1]}"))


def test_a_connection_that_is_reset_as_it_opens_is_a_connection_error_on_uvloop_too():
    async def close_a_table():
        async with resetting_port() as url:
            await request(url, "DELETE", "/v1/rooms/K7QM2XWD")

    with pytest.raises(ConnectionError, match="cannot reach"):
        uvloop.run(close_a_table())
