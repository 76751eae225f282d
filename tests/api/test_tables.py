import asyncio

import pytest

from tests.support.clients import DEAL, FOLD, PLAY, TRUCO, bearer, practice, refusal
from tests.support.servers import Pato


async def finish(table):
    """Ends a heads-up Simplificado match that stands at 5-0 with seat 0 to play."""
    await table[0].act(TRUCO)
    await table[1].act(FOLD)
    assert (await table[0].sync())["room"]["status"] == "finished"


@pytest.fixture
async def last_point(pato):
    return await pato.table("PP", variant="simplificado", practice=practice((5, 0), deals=()))


async def test_a_new_table_has_the_stated_defaults_and_links(pato):
    reply = await pato.http.post("/v1/rooms")
    created = reply.json()
    assert reply.status_code == 201
    assert created["invite_url"] == f"{pato.url}/t/{created['id']}"
    assert created["ws_url"] == f"ws{pato.url[4:]}/v1/rooms/{created['id']}/ws"
    assert (await pato.http.get(f"/v1/rooms/{created['id'].lower()}")).json().items() >= {
        "id": created["id"],
        "variant": "paulista",
        "status": "waiting",
        "practice": False,
        "seats": [None] * 4,
        "players": 4,
        "start": "when_full",
        "turn_seconds": 30,
        "bot_delay_ms": 700,
        "public": False,
        "paused": False,
        "tally": [0, 0],
        "latecomers": False,
        "best_of": 1,
        "absence": "cover",
        "host_seat": None,
    }.items()


async def test_a_waiting_table_shows_no_match(transport, pato):
    table = await pato.create()
    state = (await table.connect(await table.sit())).state
    assert [state[key] for key in ("match", "hand", "last_hand", "time_left_ms")] == [None] * 4
    assert (state["you"], state["cards"], state["legal"]) == (0, [], [])
    assert (await table[0].act(PLAY[0]))["code"] == "not_playing"


async def test_a_seat_is_the_one_asked_for_or_the_lowest_free(pato):
    table = await pato.create()
    assert [await table.sit(1), await table.sit(), await table.sit()] == [1, 0, 2]
    assert refusal(await pato.http.post(f"{table.path}/seats", json={"name": "B", "seat": 1})) == (409, "seat_taken")


async def test_a_heads_up_table_has_no_third_seat(pato):
    table = await pato.create(players=2)
    reply = await pato.http.post(f"{table.path}/seats", json={"name": "B", "seat": 2})
    assert refusal(reply) == (422, "invalid_message")
    assert refusal(await table.free(3, table.host_token)) == (422, "invalid_message")


async def test_five_join_at_once_and_four_get_different_seats_and_see_the_start(tmp_path):
    async with Pato(store=f"sqlite:///{tmp_path}/pato.db") as pato:
        table = await pato.create()
        replies = await asyncio.gather(*(pato.http.post(f"{table.path}/seats", json={"name": "A"}) for _ in range(5)))
        assert [refusal(reply) for reply in replies if reply.is_error] == [(409, "room_full")]
        table.tokens = {reply.json()["seat"]: reply.json()["token"] for reply in replies if reply.is_success}
        clients = await asyncio.gather(*map(table.connect, range(4)))
        assert [(c.state["you"], c.state["room"]["status"]) for c in clients] == [(n, "playing") for n in range(4)]


async def test_a_by_host_table_starts_only_when_full_and_only_for_the_host(pato):
    table = await pato.create(start="by_host", players=2)
    await table.sit()
    assert refusal(await table.start(table.host_token)) == (409, "not_ready")
    await table.sit()
    assert (await table.room())["status"] == "waiting"
    assert refusal(await table.start(table.tokens[0])) == (403, "forbidden")
    assert (await table.start(table.host_token)).json()["status"] == "playing"
    assert refusal(await table.start(table.host_token)) == (409, "already_playing")


async def test_only_the_host_seats_bots(pato):
    table = await pato.create()
    await table.sit()
    for headers, expected in [
        ({}, (401, "bad_token")),
        (bearer("wrong"), (401, "bad_token")),
        (bearer(table.tokens[0]), (403, "forbidden")),
    ]:
        assert refusal(await pato.http.post(f"{table.path}/bots", json={"bot": "duck"}, headers=headers)) == expected
    await table.add_bot("duck")
    assert (await table.room())["seats"][1] == {
        "name": "Duck",
        "bot": True,
        "connected": True,
        "away": False,
        "ready": False,
    }


async def test_freeing_a_seat_ends_its_token_and_its_socket(transport, pato):
    table = await pato.create()
    await table.sit(), await table.sit()
    client, old_token = await table.connect(0), table.tokens[0]
    assert refusal(await table.free(0, table.tokens[1])) == (403, "forbidden")
    assert (await table.free(0, old_token)).status_code == 204
    assert await client.closed() == 4401
    assert await table.sit() == 0
    assert await (await pato.hello(table.id, old_token)).closed() == 4401
    assert (await table.free(1, table.host_token)).status_code == 204
    assert (await table.room())["seats"][1] is None


async def test_nobody_gets_into_a_seat_that_is_in_play(transport, pato):
    table = await pato.table()
    assert refusal(await table.free(1, table.host_token)) == (403, "forbidden")
    await table.free(1, table.tokens[1])
    assert (await table.room())["seats"][1]["bot"]
    await table.free(1, table.host_token)
    for body in ({"name": "Eva"}, {"name": "Eva", "seat": 1}):
        assert refusal(await pato.http.post(f"{table.path}/seats", json=body)) == (409, "room_full")


async def test_the_hosts_token_opens_no_view(transport, pato):
    table = await pato.table()
    host = await pato.hello(table.id, table.host_token)
    assert await host.closed() == 4401
    assert [frame["type"] for frame in host.frames] == ["error"]


async def test_the_same_seats_play_again_and_the_tally_is_kept(transport, last_point):
    table = last_point
    await finish(table)
    ended = table[0].state
    assert (ended["hand"], ended["match"]["winner"], ended["room"]["tally"]) == (None, 0, [1, 0])
    assert (await table[0].act(PLAY[0]))["code"] == "not_playing"
    assert (await table.start(table.tokens[1])).status_code == 200
    again = await table[0].sync()
    assert (again["match"]["score"], again["room"]["tally"], again["last_hand"]) == ([0, 0], [1, 0], None)
    assert again["turn"] > ended["turn"]
    await asyncio.gather(table[1].sync(), table[0].sync())
    final, _ = await asyncio.gather(table[0].play_to_the_end(), table[1].play_to_the_end())
    assert sum(final["room"]["tally"]) == 2


async def test_a_stand_in_duck_gives_way_to_a_newcomer_after_the_match(transport, pato):
    table = await pato.table("PP", bot_delay_ms=0)
    await table.free(1, table.tokens[1])
    await table[0].play_to_the_end()
    assert (await table.room())["seats"][1]["stand_in"]
    assert await table.sit(name="Bia") == 1
    assert (await table.start(table.tokens[1])).json()["seats"][1]["name"] == "Bia"


async def test_history_holds_each_finished_hand_once_as_the_table_saw_it(transport, pato):
    table = await pato.table("PRSR", bot_delay_ms=0)
    assert len(await table.history()) <= 3
    final = await table[0].play_to_the_end()
    hands = await table.history()
    assert [hand["number"] for hand in hands] == list(range(1, len(hands) + 1))
    assert hands[-1] == final["last_hand"]
    assert [sum(h["points"] for h in hands if h["winner"] == team) for team in (0, 1)] == final["match"]["score"]


async def test_public_tables_with_a_free_seat_are_listed_in_pages(transport, pato):
    await pato.create(), await pato.table("PP", public=True)
    listed = sorted([(await pato.create(public=True)).id for _ in range(5)])
    seen, after = [], ""
    while after is not None:
        page = (await pato.http.get("/v1/rooms", params={"limit": 2, "after": after})).json()
        seen.append([room["id"] for room in page["rooms"]])
        after = page["next"]
    assert seen == [listed[:2], listed[2:4], listed[4:]]


async def test_a_practice_table_deals_its_hands_in_order_and_then_shuffles(transport, pato):
    second = {"hands": DEAL["hands"][::-1], "vira": "6d"}
    table = await pato.table(practice=practice((3, 5), leader=0, deals=(DEAL, second)))
    state = await table[0].sync()
    assert (state["room"]["practice"], state["match"]["score"]) == (True, [3, 5])
    dealt = []
    for leader in range(3):
        dealt.append([[held["card"] for held in (await table[seat].sync())["cards"]] for seat in range(4)])
        await table[leader].act(TRUCO)
        await table[leader + 1].act(FOLD)
    assert dealt[:2] == [DEAL["hands"], second["hands"]]
    assert dealt[2] not in dealt[:2]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"practice": practice(deals=[{**DEAL, "vira": "4c"}])}, "4c is repeated"),
        ({"practice": practice(deals=[{**DEAL, "vira": "1e"}])}, "not a card of the paulista deck"),
        ({"practice": practice(deals=[{**DEAL, "vira": None}])}, "vira"),
        ({"practice": practice((12, 0))}, "target"),
        ({"variant": "mineiro", "practice": practice((3, 0), deals=())}, "cannot occur"),
        ({"players": 2, "practice": practice(leader=2, deals=())}, "leader"),
        ({"rules": {"target": 15}}, "target of paulista is 12"),
        ({"variant": "poker"}, "variant"),
        ({"players": 3}, "players"),
        ({"players": 4.0}, "players"),
        ({"turn_seconds": 0}, "turn_seconds"),
        ({"turn_seconds": "30"}, "turn_seconds"),
        ({"public": 1}, "public"),
        ({"colour": "red"}, "colour: unknown field"),
    ],
)
async def test_an_impossible_table_is_refused_with_the_cause(pato, fields, cause):
    reply = await pato.http.post("/v1/rooms", json=fields)
    assert refusal(reply) == (422, "invalid_message")
    assert cause in reply.json()["message"]
    assert await pato.store.count() == 0


async def test_variants_are_described_as_data(pato):
    variants = {variant["name"]: variant for variant in (await pato.http.get("/v1/variants")).json()["variants"]}
    assert {name: (len(v["deck"]), v["ladder"], v["target"]) for name, v in variants.items()} == {
        "paulista": (40, [1, 3, 6, 9, 12], 12),
        "mineiro": (40, [2, 4, 6, 8, 10, 12], 12),
        "simplificado": (24, [1, 3, 6], 6),
        "argentino": (40, [1, 2, 3, 4], 30),
        "gaucho": (40, [1, 2, 3, 4], 24),
        "uruguayo": (40, [1, 2, 3, 4], 40),
    }
    assert variants["mineiro"]["order"][-5:] == [["3d", "3s", "3h", "3c"], ["7d"], ["As"], ["7h"], ["4c"]]
    assert variants["argentino"]["options"]["target"] == [30, 15]
