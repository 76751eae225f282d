"""What a developer with an API key does: tables, finished matches, the feed and webhooks."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest
from standardwebhooks import Webhook

import pato
from tests.library.tables import HANDS, first_legal
from tools.server_process import ServerProcess

KEY = "a-key-that-is-long-enough-for-a-test"
SECRET = "whsec_c2VjcmV0LXRoYXQtaXMtbG9uZy1lbm91Z2g="
BODY = '{"type": "match.finished", "data": {"title": "Sábado"}}'


@pytest.mark.slow
async def test_match_is_read_with_a_seats_cards_found_in_the_feed_and_outlives_its_table():
    practice = {"score": [11, 11], "leader": 0, "deals": [{"hands": HANDS[:2], "vira": "7d"}]}
    with ServerProcess(api_keys=KEY) as process:
        server = pato.Server(process.url, api_key=KEY)
        seats = [{"name": "Ana"}, {"bot": "steady"}]
        table = await server.create(players=2, seats=seats, practice=practice, bot_delay_ms=0, metadata={"chat": 7})
        match_id = (await table.reserved[0].play(first_legal))["room"]["match_id"]
        assert [(room["id"], room["metadata"]) async for room in server.rooms()] == [(table.id, {"chat": 7})]
        await server.table(table.id).close()
        while not (page := await server.feed())["matches"]:
            await asyncio.sleep(0.1)
        assert [match["id"] for match in page["matches"] + await table.matches()] == [match_id] * 2
        assert await server.feed(page["next"]) == {"matches": [], "next": page["next"]}
        assert (await server.match(match_id, table.reserved[0].token))["hands"][0]["dealt"] == HANDS[0]
        assert "dealt" not in (await server.match(match_id))["hands"][0]
        assert (await server.review(match_id, table.reserved[0].token))["hands"][0]["number"] == 1
        await server.delete_match(match_id)
        with pytest.raises(pato.Refusal, match="not_found"):
            await server.match(match_id)


@pytest.mark.slow
async def test_api_key_frees_players_and_seats_of_the_limits_for_an_address():
    with ServerProcess(api_keys=KEY, rate_limits=True, players_per_day=1, tables_per_hour=1) as process:
        server = pato.Server(process.url, api_key=KEY)
        for variant in ("paulista", "mineiro"):
            player = await server.create_player(variant)
            await server.quick(None, variant, player_token=player["token"])
        table = await server.create(players=2, start="by_host")
        for number in range(2):
            await table.sit(f"Seated {number}")
        for number in range(8):
            await table.queue(f"Waiting {number}")
        assert len((await table.room())["queue"]) == 8
        for _ in range(9):
            public = await server.create(public=True)
            assert (await server.table(public.id).sit("Ana")).number == 0


def signed(age=0, secret=SECRET):
    at = datetime.now(UTC) - timedelta(seconds=age)
    signatures = f"v1,b2xk {Webhook(secret).sign('msg_1', at, BODY)}"
    return {"Webhook-Id": "msg_1", "Webhook-Timestamp": str(int(at.timestamp())), "Webhook-Signature": signatures}


def test_webhook_signed_by_the_reference_library_is_accepted():
    assert pato.verify_webhook(SECRET, signed(), BODY.encode())["data"] == {"title": "Sábado"}


@pytest.mark.parametrize(
    ("headers", "body", "cause"),
    [
        (signed, BODY + " ", "does not match"),
        (lambda: signed(secret="whsec_b3RoZXI="), BODY, "does not match"),
        (lambda: signed() | {"Webhook-Id": "msg_2"}, BODY, "does not match"),
        (dict, BODY, "missing"),
        (lambda: signed(age=600), BODY, "300 seconds"),
    ],
)
def test_webhook_that_was_changed_or_is_old_is_refused(headers, body, cause):
    with pytest.raises(ValueError, match=cause):
        pato.verify_webhook(SECRET, headers(), body.encode())
