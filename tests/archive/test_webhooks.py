"""The webhook, against a receiver that checks each signature."""

from email.utils import formatdate

import pytest
import uvloop
from pydantic import ValidationError

from app.api.settings import Settings
from app.archive import recorder, webhooks
from app.archive.records import today
from tests.archive import matches as m
from tests.archive.matches import KEY, OPERATOR
from tests.archive.receiver import SECRET
from tests.support.clients import eventually
from tests.support.clock import FakeClock
from tests.support.resetting import resetting_port
from tests.support.servers import Pato
from tests.tournaments.night import Night

OTHER_SECRET = "whsec_" + "A" * 32


def attempts(pato, outcome):
    return pato.metric("pato_webhook_attempts_total", outcome=outcome)


async def test_a_finished_match_is_sent_once_signed_and_as_an_api_key_reads_it(receiver):
    async with Pato(api_keys=KEY, **receiver.settings) as pato:
        match_id = await m.finish(await m.reserve(pato, metadata={"chat": "São João"}))
        await pato.clock.advance(60)
        match = await m.read(pato, match_id, KEY)
    body = {"type": "match.finished", "timestamp": match["ended_at"], "data": match}
    assert receiver.tried == [(f"msg_{match_id}", body)]
    assert (match["metadata"], match["seats"][0]["external_id"]) == ({"chat": "São João"}, "user-1")


@pytest.mark.slow
async def test_another_secret_fails_the_receivers_check(receiver):
    async with Pato(**{**receiver.settings, "webhook_secret": OTHER_SECRET}) as pato:
        await m.closed_match(pato)
        await pato.clock.advance(recorder.GATHER)
    assert (len(receiver.forged), receiver.tried) == (1, [])


@pytest.mark.slow
async def test_it_is_tried_less_and_less_often_for_a_day(receiver, monkeypatch):
    for module in (recorder, webhooks):
        monkeypatch.setattr(module, "LOOK_EVERY", 86400)
    monkeypatch.setattr("app.rooms.runtime.expiry.EVERY", 86400)
    receiver.status = 302
    async with Pato(**receiver.settings) as pato:
        await m.closed_match(pato)
        counts = []
        for seconds in (1, 2, 4, 8, 3000 - 15, 22 * 3600):
            await pato.clock.advance(seconds)
            counts.append(len(receiver.tried))
        assert counts[:5] == [1, 2, 3, 4, 11] and 33 <= counts[5] <= 39
        assert (pato.metric("pato_webhook_backlog"), attempts(pato, "given_up")) == (1, 0)
        await pato.clock.advance(5 * 3600)
        assert (pato.metric("pato_webhook_backlog"), attempts(pato, "given_up")) == (0, 1)
    assert receiver.tried == [receiver.tried[0]] * len(receiver.tried) and 35 <= len(receiver.tried) <= 42


async def test_giving_up_on_a_tournaments_event_logs_only_half_of_its_id(receiver, monkeypatch, caplog):
    monkeypatch.setattr(webhooks, "KEEP_TRYING", 0)
    monkeypatch.setattr(webhooks, "FEWEST_TRIES", 0)
    receiver.status = 500
    async with Pato(**receiver.settings, webhook_events="table.opened") as pato:
        await Night.of(pato, ["Ana", "Bo"])
        await pato.clock.advance(30)
    tournament = receiver.tried[0][1]["data"]["tournament"]
    assert f"given up after a day tournament='{tournament[:4]}'" in caplog.text


@pytest.mark.parametrize(("asked", "tries"), [("43", [1, 2]), ("a date", [1, 2]), ("9" * 400, [1, 1]), ("-1", [4, 5])])
async def test_a_receiver_may_ask_for_a_longer_wait(receiver, asked, tries):
    async with Pato(**receiver.settings) as pato:
        date = formatdate(today(pato.clock) + 43, usegmt=True)
        receiver.status, receiver.header, counts = 429, f"Retry-After: {asked.replace('a date', date)}", []
        await m.closed_match(pato)
        for _ in range(2):
            await pato.clock.advance(22)
            counts.append(len(receiver.tried))
    assert counts == tries


async def test_what_failed_together_is_not_tried_again_together(receiver):
    receiver.status = 503
    async with Pato(**receiver.settings) as pato:
        for _ in range(8):
            await m.closed_match(pato)
        counts = []
        for seconds in (45, *[0.5] * 60):
            await pato.clock.advance(seconds)
            counts.append(len(receiver.tried))
    assert (counts[0], counts[-1]) == (5 * 8, 6 * 8) and len(set(counts)) > 2


@pytest.mark.parametrize("secrets", [f"{SECRET},{OTHER_SECRET}", f"{OTHER_SECRET}, {SECRET}"])
async def test_while_a_secret_is_changed_a_receiver_may_hold_the_old_or_the_new(receiver, secrets):
    async with Pato(**{**receiver.settings, "webhook_secret": secrets}) as pato:
        await m.closed_match(pato)
        await pato.clock.advance(recorder.GATHER)
    assert (len(receiver.taken), receiver.forged) == (1, [])
    with pytest.raises(ValidationError, match="expected whsec_"):
        Settings(webhook_secret=f"{secrets},whsec_short")


async def test_after_a_410_nothing_is_sent_until_a_restart_and_nothing_is_lost(receiver, url, caplog):
    receiver.status, clock, ids = 410, FakeClock(), []
    async with Pato(clock, archive=url, api_keys=KEY, **receiver.settings) as pato:
        for _ in range(2):
            ids.append(await m.closed_match(pato))
            await clock.advance(30)
        assert (len(receiver.tried), pato.metric("pato_webhook_backlog")) == (1, 2)
        assert [
            match["id"] for match in (await pato.http.get("/v1/matches", headers=OPERATOR)).json()["matches"]
        ] == ids
    assert caplog.text.count("410 Gone") == 1 and "the feed has them all" in caplog.text
    receiver.status = 204
    async with Pato(clock, archive=url, **receiver.settings):
        await clock.advance(1)
    assert sorted(body["data"]["id"] for _, body in receiver.taken) == sorted(ids)


async def test_a_receiver_that_hangs_holds_no_table_up_and_another_node_sends_again(receiver, url):
    receiver.status, clock = None, FakeClock()
    async with Pato(clock, archive=url, **receiver.settings) as pato:
        await m.read(pato, first := await m.closed_match(pato))
        await eventually(lambda: receiver.tried)
        await m.read(pato, second := await m.finish(await m.reserve(pato)))
    receiver.status = 200
    async with Pato(clock, archive=url, **receiver.settings), Pato(clock, archive=url, **receiver.settings):
        await clock.advance(webhooks.LEASE - 1)
        assert [body["data"]["id"] for _, body in receiver.taken] == [second]
        await clock.advance(30)
    assert [body["data"]["id"] for _, body in receiver.taken] == [second, first]
    assert receiver.taken[1] == receiver.tried[0]


@pytest.mark.slow
async def test_no_answer_and_no_receiver_are_failures_and_a_deleted_match_is_not_sent(receiver, monkeypatch, caplog):
    receiver.status = None
    async with Pato(api_keys=KEY, **receiver.settings) as pato:
        kept, deleted = await m.closed_match(pato), await m.closed_match(pato)
        with monkeypatch.context() as patch:
            patch.setattr(webhooks, "TIMEOUT", 0.05)
            await pato.clock.advance(1)
        receiver.kill()
        await pato.clock.advance(webhooks.FIRST_WAIT + webhooks.REST)
        assert attempts(pato, "failed") == 4
        await pato.http.delete(f"/v1/matches/{deleted}", headers=OPERATOR)
        receiver.status = 204
        await receiver.start()
        await pato.clock.advance(60)
    assert [body["data"]["id"] for _, body in receiver.taken] == [kept]
    assert "the webhook is failing cause='TimeoutError'" in caplog.text
    assert "/hook" not in caplog.text


def test_a_receiver_that_resets_the_connection_as_it_opens_is_a_failed_attempt_on_uvloop_too(receiver):
    async def send_one():
        async with resetting_port() as url, Pato(**{**receiver.settings, "webhook_url": url}) as pato:
            await m.closed_match(pato)
            await pato.clock.advance(recorder.GATHER)
            return attempts(pato, "failed")

    assert uvloop.run(send_one()) == 1
