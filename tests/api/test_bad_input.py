import json

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from tests.support.clients import DEAL, PLAY, practice, refusal


def act(action, **fields):
    return json.dumps({"type": "act", "turn": 1, "action": action, **fields})


BAD_FRAMES = [
    ("truco!", "not valid JSON"),
    ("", "not valid JSON"),
    ("[]", "expected a JSON object"),
    ("{}", "type is required"),
    (b'{"type": "ping"}', "binary"),
    ('{"type": "dance"}', "unknown type"),
    ('{"type": "ping", "loud": true}', "loud: unknown field"),
    ('{"type": "say", "phrase": "<b>"}', "phrase"),
    ('{"type": "act", "turn": NaN, "action": {"type": "truco"}}', "turn"),
    ('{"type": "act", "turn": 1, "action": {"type": "truco"}, "id": "\\ud800"}', "not valid JSON"),
    ("[" * 4000, "recursion limit"),
    (act(PLAY[0], turn=int("9" * 400)), "turn"),
    (act(PLAY[0], turn="1"), "turn"),
    (act(PLAY[0], id=7), "id"),
    (act({"type": "play"}), "slot: this field is required"),
    *((act({"type": "play", "slot": slot}), "slot") for slot in ("0", True, 0.0, -1, 3, None)),
    (act({"type": "truco", "slot": 0}), "slot: unknown field"),
    (act({"type": "decide", "play": 1}), "play"),
    (act({"type": "mus"}), "unknown type"),
]


async def test_a_bad_frame_is_refused_with_its_cause_and_the_socket_plays_on(transport, pato):
    client = (await pato.table(practice=practice()))[0]
    before = await client.sync()
    for frame, cause in BAD_FRAMES:
        await client.socket.send(frame)
        error = await client.next("error")
        assert (error["code"], cause in error["message"]) == ("invalid_message", True), (frame, error)
    assert await client.sync() == before
    assert (await client.act(PLAY[0]))["type"] == "ack"


@pytest.mark.parametrize("text", [b'{"type": "\xff"}', b'{"type": "hello", "token": "\xed\xa0\x80"}', b"\xff" * 5000])
async def test_a_text_frame_that_is_not_utf8_closes_the_socket_with_1007(transport, pato, text):
    client = await (await pato.create()).connect(None)
    await client.socket.send(text, text=True)
    assert await client.closed() == 1007


async def test_an_invalid_frame_is_answered_with_its_id(transport, pato):
    client = await (await pato.create()).connect(None)
    await client.socket.send(act({"type": "play", "slot": "0"}, id="c1"))
    assert (await client.next("error"))["id"] == "c1"


async def test_a_frame_may_come_in_fragments(transport, pato):
    client = await (await pato.create()).connect(None)
    await client.socket.send(['{"type"', ': "pi', 'ng"}'])
    assert await client.next("pong", "error") == {"type": "pong"}


async def test_names_are_kept_as_the_text_that_they_are(transport, pato):
    for name in ["João 🦆", "<img src=x onerror=alert(1)>", "'); DROP TABLE rooms;--", "👩‍👩‍👧", "李"]:
        table = await pato.create()
        state = (await table.connect(await table.sit(name=name))).state
        assert state["room"]["seats"][0]["name"] == name


async def test_a_name_that_cannot_be_shown_is_refused_with_the_cause(pato):
    table = await pato.create()
    for name, cause in [
        ("x" * 10_000, "at most 40"),
        ("", "at least 1"),
        ("   ", "blank"),
        ("\u200b\u3164", "blank"),
        ("Ana\nBia", "line break"),
        ("\x1b[2J", "control"),
        ("\u202eanA", "control"),
        ("\ud800", "surrogate"),
        ("\udc00", "surrogate"),
        (7, "string"),
    ]:
        reply = await pato.http.post(f"{table.path}/seats", content=json.dumps({"name": name}))
        assert (refusal(reply), cause in reply.json()["message"]) == ((422, "invalid_message"), True), reply.text


async def test_a_body_that_is_not_a_json_object_is_refused(pato):
    for body in [
        b"{",
        b"[1]",
        b"\xff\xfe",
        b"[" * 50_000,
        b"[" * 4000,
        b'{"turn_seconds": NaN}',
        b'{"players": %s}' % (b"9" * 5000),
    ]:
        assert refusal(await pato.http.post("/v1/rooms", content=body)) == (422, "invalid_message")


async def test_json_is_understood_with_a_bom_or_the_wrong_content_type(pato):
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    reply = await pato.http.post("/v1/rooms", content=b'\xef\xbb\xbf{"players": 2}', headers=headers)
    assert (await pato.http.get(f"/v1/rooms/{reply.json()['id']}")).json()["players"] == 2


async def test_unknown_routes_and_methods_get_coded_errors(transport, pato):
    assert refusal(await pato.http.get("/v2/rooms")) == (404, "not_found")
    wrong_method = await pato.http.put("/v1/rooms")
    assert (refusal(wrong_method), wrong_method.headers["Allow"]) == ((405, "method_not_allowed"), "GET, POST")
    assert refusal(await pato.http.post("/v1/rooms", headers={"Host": "a" * 3000})) == (422, "invalid_message")
    assert refusal(await pato.http.get("/v1/rooms?limit=many")) == (422, "invalid_message")
    with pytest.raises(InvalidStatus) as refused:
        await connect(f"ws{pato.url[4:]}/v1/rooms", proxy=None)
    assert json.loads(refused.value.response.body)["code"] == "not_found"


async def test_a_body_survives_an_offer_to_upgrade_to_http_2(pato):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""}
    reply = await pato.http.post("/v1/rooms", json={"players": 2}, headers=offer)
    assert (await pato.http.get(f"/v1/rooms/{reply.json()['id']}")).json()["players"] == 2


async def test_a_trailing_slash_is_served_and_a_lost_upgrade_is_explained(pato):
    created = (await pato.http.post("/v1/rooms/")).json()
    assert "Upgrade" in (await pato.http.get(f"/v1/rooms/{created['id']}/ws")).json()["message"]
    assert (await pato.http.head("/readyz")).status_code == 200


async def test_a_body_of_too_many_values_is_refused_unparsed_and_the_largest_real_one_is_not(pato):
    reply = await pato.http.post("/v1/rooms", content=b"[" + b"0," * 30_000 + b"not even JSON")
    assert (refusal(reply), "too many values" in reply.text) == ((422, "invalid_message"), True)
    await pato.create(practice=practice(deals=[DEAL] * 100), metadata={"a": [0] * 1000})
