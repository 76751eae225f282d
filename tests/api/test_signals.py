"""Signals at a real table."""

import pytest

from app.bots.house import HOUSE_BOTS
from tests.support.clients import DEAL, FOLD, PLAY, TRUCO, bearer, practice, refusal
from tests.support.servers import Pato

FIELDS = {"signals", "signalled", "true_signals", "signals_left"}
TWO_HANDS = practice(deals=[DEAL, DEAL])


async def signal(client, name, id="s", **more):
    """The error's code, or else "ack"."""
    await client.send(type="signal", signal=name, id=id, **more)
    reply = await client.next("ack", "error")
    await client.sync()
    return reply.get("code", "ack")


def seen(state):
    return [(each["seat"], each["signal"]) for each in state["signals"]]


async def end_the_hand(table):
    seat = (await table[0].sync())["waiting_for"][0]
    await table[seat].act(TRUCO)
    await table[(seat + 1) % 4].act(FOLD)


async def test_a_partner_sees_which_signal_and_everyone_else_only_who_made_one(pato):
    table = await pato.table(signals="private", practice=TWO_HANDS)
    await table.connect(None)
    await pato.clock.advance(5)
    assert await signal(table[2], "zap") == "ack"
    states = {viewer: await client.sync() for viewer, client in table.clients.items()}
    assert [seen(state) for state in states.values()] == [[(2, "zap")], [], [(2, "zap")], [], []]
    assert [state["signals_left"] for state in states.values()] == [4, 4, 3, 4, 0]
    assert [state["true_signals"] for state in states.values()] == [["copas", "three"], ["two"], *[["nothing"]] * 2, []]
    assert all((each["signalled"], each["turn"], each["time_left_ms"]) == ([2], 1, 25_000) for each in states.values())
    await table[0].act(PLAY[1])
    assert table[0].state["true_signals"] == ["three"]
    await end_the_hand(table)
    state = await table[2].sync()
    assert (state["hand"]["number"], state["signals"], state["signalled"], state["signals_left"]) == (2, [], [], 4)


async def test_a_table_has_no_signals_unless_it_asks(pato):
    table = await pato.table("PDDD")
    assert await signal(table[0], "zap") == "forbidden"
    assert table[0].state["room"]["signals"] == "off" and not FIELDS & table[0].state.keys()


async def test_each_refusal_has_its_code_and_changes_nothing(pato):
    table = await pato.table(signals="risky")
    assert [await signal(table[0], "two", id=str(n)) for n in range(5)] == ["ack"] * 4 + ["illegal_action"]
    assert await signal(table[1], "envido") == "illegal_action"
    assert await signal(table[1], "wink") == "invalid_message"
    assert await signal(table[1], "zap", hand=2) == "stale_turn"
    assert await signal(await table.connect(None), "zap") == "not_seated"
    assert table[None].state["signalled"] == [0] * 4
    waiting = await pato.table(signals="risky", start="by_host")
    assert await signal(waiting[0], "zap") == "not_playing"


@pytest.mark.parametrize(
    ("seats", "rules", "allowed"),
    [("PD", {"iron_hand": "open"}, False), ("PDDD", {}, False), ("PDDD", {"iron_hand": "open"}, True)],
)
async def test_nobody_signals_heads_up_or_in_a_blind_iron_hand(pato, seats, rules, allowed):
    table = await pato.table(seats, signals="risky", rules=rules, practice=practice((11, 11), deals=()))
    assert [bool(table[0].state[field]) for field in FIELDS] == [allowed] * 4
    assert await signal(table[0], "zap") == ("ack" if allowed else "illegal_action")


async def test_a_signal_that_is_sent_again_lands_once_even_after_its_hand(pato):
    table = await pato.table(signals="private", practice=TWO_HANDS)
    for name in ("zap", "two", "zap"):
        assert await signal(table[0], name, id=name) == "ack"
    assert table[0].state["signalled"] == [0, 0]
    await end_the_hand(table)
    assert await signal(await table.connect(0), "zap", id="zap") == "ack"
    assert await signal(table[0], "three", hand=1) == "stale_turn"
    assert table[0].state["signalled"] == []
    first, *again = [frame["seq"] for frame in table[0].frames if frame["type"] == "ack"]
    assert first < table[0].state["seq"] and not again


async def test_ducks_signal_truthfully_once_at_the_deal_and_other_bots_never(pato):
    table = await pato.table("PSDR", signals="private", practice=TWO_HANDS)
    assert (table[0].state["signalled"], seen(table[0].state)) == ([2], [(2, "nothing")])
    table = await pato.table("DDPD", signals="private", practice=practice(leader=2))
    assert (table[2].state["signalled"], seen(table[2].state)) == ([0, 1, 3], [(0, "copas")])


async def test_the_duck_signals_for_a_seat_that_it_covers_or_stands_in_for(pato):
    table = await pato.table(signals="private", turn_seconds=600, practice=practice(leader=1, deals=[DEAL] * 2))
    await pato.drop(table[0])
    await pato.clock.advance(100)
    await table.free(3, table.tokens[3])
    await table[1].act(TRUCO)
    await table[2].act(FOLD)
    assert (table[2].state["signalled"], seen(table[2].state)) == ([0, 3], [(0, "copas")])


async def test_a_bot_keeps_its_pace_and_heeds_a_signal_made_at_the_last_moment(pato, monkeypatch):
    monkeypatch.setitem(HOUSE_BOTS, "steady", lambda state, rng: PLAY[len(state["signals"])])
    table = await pato.table("SPPP", signals="private", practice=practice())
    await pato.clock.advance(0.6)
    await signal(table[2], "zap")
    await pato.clock.advance(0.09)
    assert (await table[2].sync())["turn"] == 1
    await pato.clock.advance(0.02)
    assert (await table[2].sync())["hand"]["table"] == [{"seat": 0, "card": "Qh"}]


async def test_signals_and_who_caught_them_outlast_a_restart(tmp_path):
    async with Pato(store=f"sqlite:///{tmp_path}/pato.db") as pato:
        table = await pato.table("PPPPPP", signals="risky")
        for seat in range(6):
            for number, name in enumerate(["zap", "copas", "three", "two"]):
                await signal(table[seat], name, id=str(number))
        before = [seen(await table[seat].sync()) for seat in range(6)]
    assert 6 * 12 < sum(map(len, before)) < 6 * 24
    async with Pato(store=f"sqlite:///{tmp_path}/pato.db") as pato:
        assert [seen((await table.connect(seat, pato)).state) for seat in range(6)] == before


async def test_a_seat_that_polls_can_signal(pato):
    table = await pato.create(signals="private", practice=practice())
    for _ in range(4):
        await table.sit()
    headers = bearer(table.tokens[0]) | {"Idempotency-Key": "0123456789abcdef0123456789abcdef"}
    for _ in range(2):
        reply = await pato.http.post(f"{table.path}/signals", json={"signal": "zap"}, headers=headers)
        assert seen(reply.json()) == [(0, "zap")]
    late = await pato.http.post(f"{table.path}/signals", json={"signal": "zap", "hand": 7}, headers=headers)
    assert refusal(late) == (409, "stale_turn")


async def test_a_table_of_strangers_has_risky_signals(pato):
    found = (await pato.http.post("/v1/quick", json={"name": "Ana"})).json()
    assert (await pato.http.get(f"/v1/rooms/{found['id']}")).json()["signals"] == "risky"


async def test_each_variant_lists_its_signals_with_a_guide(pato):
    variants = {each["name"]: each for each in (await pato.http.get("/v1/variants")).json()["variants"]}
    assert variants["mineiro"]["signals"] == ["zap", "copas", "espadao", "pica_fumo", "three", "two", "nothing"]
    gestures = [{each["signal"]: each["gesture"] for each in variants[name]["signal_guide"]} for name in variants]
    assert [[*each] for each in gestures] == [variant["signals"] for variant in variants.values()]
    assert [each["two"] for each in gestures] == [*["two fingers"] * 3, "a kiss", "a kiss", "an open mouth"]


@pytest.mark.parametrize(
    ("seats", "fields", "hints"),
    [
        ("PDDD", {}, True),
        ("PDPD", {}, False),
        ("PP", {"variant": "simplificado"}, True),
        ("PD", {"variant": "simplificado", "hints": False}, False),
    ],
)
async def test_hints_are_for_simplificado_and_for_a_lone_person(pato, seats, fields, hints):
    assert (await (await pato.table(seats, **fields)).room())["hints"] is hints
