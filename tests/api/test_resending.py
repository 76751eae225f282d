"""A POST with an Idempotency-Key acts once, and gives the same reply."""

import asyncio

import pytest

from tests.support.clients import bearer, refusal
from tests.support.clock import FakeClock
from tests.support.servers import Pato

KEY = {"Idempotency-Key": "0f8fad5b-d9cb-469f-a165-70867728950e"}


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("/v1/rooms", {"players": 2, "seats": [{"name": "Ana"}, None]}),
        ("/v1/quick", {"name": "Ana"}),
        ("/seats", {"name": "Ana"}),
        ("/queue", {"name": "Ana"}),
        ("/bots", {}),
        ("/swap", {"seats": [0, 1]}),
    ],
)
async def test_sent_twice_at_once_and_again_after_a_restart_it_acts_once(tmp_path, route, body):
    clock, store = FakeClock(), f"sqlite:///{tmp_path}/pato.db"
    async with Pato(clock, store=store) as first:
        table = await first.create(start="by_host")
        await table.sit(name="Bo")
        path, headers = route if route.startswith("/v1") else table.path + route, KEY | bearer(table.host_token)
        replies = list(await asyncio.gather(*(first.http.post(path, json=body, headers=headers) for _ in range(2))))
        tables, room = await first.store.count(), await table.room()
    async with Pato(clock, store=store) as second:
        replies.append(await second.http.post(path, json=body, headers=headers))
        assert (await second.store.count(), (await second.http.get(table.path)).json()) == (tables, room)
    texts = {reply.raise_for_status().text.replace(first.url[4:], "").replace(second.url[4:], "") for reply in replies}
    assert (len(texts), tables) == (1, 1 + route.startswith("/v1"))
    secrets = [KEY["Idempotency-Key"], *(value for field, value in replies[0].json().items() if "token" in field)]
    stored = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert [secret for secret in secrets if secret.encode() in stored] == []


async def test_a_start_sent_again_is_not_refused(pato):
    table = await pato.table("PP", start="by_host")
    replies = [await pato.http.post(f"{table.path}/start", headers=KEY | bearer(table.host_token)) for _ in range(2)]
    assert replies[0].json() == replies[1].json() and replies[1].status_code == 200


async def test_a_key_serves_one_request_and_a_refused_request_does_not_use_it_up(pato):
    table = await pato.create()
    for path, bad, good, other in (
        ("/v1/rooms", {"rules": {"target": 7}}, {}, {"players": 2}),
        (f"{table.path}/seats", {"name": "Ana", "host_token": "wrong"}, {"name": "Ana"}, {"name": "Bo"}),
    ):
        assert (await pato.http.post(path, json=bad, headers=KEY)).is_client_error
        assert (await pato.http.post(path, json=good, headers=KEY)).status_code == 201
        assert refusal(await pato.http.post(path, json=other, headers=KEY)) == (422, "invalid_message")
