"""Signals, leaving an answer to a partner, and hints, from the library."""

import pytest

import pato
from tests.library.tables import chosen_table, first_legal, until


async def four_seats(server, **options):
    table = await chosen_table(server, players=4, signals="private", **options)
    return table, [await table.sit(name) for name in ("Ana", "Bia", "Caio", "Duda")]


async def test_signal_reaches_the_partner_and_a_late_one_does_not_land_in_the_next_hand(server):
    _, (ana, bia, caio, _) = await four_seats(server)
    async with ana.connect() as connection:
        state = await until(connection, lambda state: state["legal"])
        assert await connection.signal(state, "zap")
        assert await caio.signal(await caio.state(), "nothing")
        assert [each["signal"] for each in (await caio.state())["signals"]] == ["zap", "nothing"]
        with pytest.raises(pato.Refusal, match="the signals of paulista are"):
            await connection.signal(state, "pieza_2")
        await connection.act(state, {"type": "truco"})
        await bia.act(await bia.state(), {"type": "fold"})
        assert not await connection.signal(state, "copas")
        assert (await ana.state())["signals"] == []


async def test_seat_defers_and_its_partner_is_told(server):
    _, (ana, bia, _, duda) = await four_seats(server)
    await ana.act(await ana.state(), {"type": "truco"})
    assert await bia.defer(await bia.state())
    assert (await duda.state())["deferred"] == [1]


async def test_bot_that_plays_with_signals_makes_its_strongest_true_one(server):
    table = await chosen_table(server, players=4, signals="private", score=(10, 10))
    seat, seen = await table.sit("Ana"), []
    for _ in range(3):
        await table.add_bot("steady")

    def bot(state):
        seen.append(state)
        return first_legal(state)

    await seat.play(bot, signals=True)
    assert [state for state in seen if state["hand"]["number"] == 1][-1]["signals"] == [{"seat": 0, "signal": "zap"}]


async def test_lone_person_gets_a_hint_that_is_legal(server):
    table = await chosen_table(server)
    seat = await table.sit("Ana")
    await table.add_bot("duckling")
    assert (await seat.hint())["action"] in (await seat.state())["legal"]
