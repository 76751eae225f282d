"""Tells the operator's URL of each finished match, or other event, at least once, signed as Standard Webhooks says."""

import asyncio
import base64
import hmac
import random
import time
from email.utils import parsedate_to_datetime
from typing import TYPE_CHECKING

import httpx
from msgspec.json import encode

from ..log import log
from ..protocol.http.matches import MatchFinished
from ..rooms.model.codec import Damaged
from ..rooms.runtime.background import Recurring
from ..rooms.runtime.node import Node
from ..rooms.steps.tokens import OPERATOR
from . import views
from .db.base import Event
from .db.threads import Threads
from .metrics import ArchiveMetrics
from .options import Options, signing_keys
from .records import Kept, today

if TYPE_CHECKING:
    from .db.database import Delivery

AT_ONCE = 16
TIMEOUT = 15.0
"""Seconds that the receiver has to answer. Standard Webhooks asks for 15 to 30."""
LEASE = TIMEOUT + 5
"""Seconds after which a delivery is tried again, if the node that took it has died."""
FIRST_WAIT, LONGEST_WAIT, KEEP_TRYING = 2.0, 3600.0, 86400.0
FEWEST_TRIES = 30
"""About as many as fit in that day. A stop, or a date that jumps, does not use them up."""
JITTER = 0.2
"""The most by which a wait is shortened at random, so that what failed together does not come back together."""
LOOK_EVERY = 10.0
"""Seconds between looks for what other nodes have left."""
REST = 1.0
"""Seconds after a batch of which nothing got through. It bounds what a dead receiver costs."""
GONE = (
    "the webhook's receiver answered 410 Gone, so nothing more is sent until the server restarts; "
    "matches wait to be sent then, and the feed has them all"
)


class Webhooks:
    def __init__(self, options: Options, node: Node, threads: Threads, metrics: ArchiveMetrics) -> None:
        self._url, self._keys = options.webhook_url, signing_keys(options.webhook_secret)
        self._clock, self._threads, self._metrics = node.clock, threads, metrics
        # A bare transport follows no redirect and does not log the URL, which may hold a secret.
        self._http = httpx.AsyncHTTPTransport()
        self._sending = Recurring(node.background, self._send_due, FIRST_WAIT, metrics.report)
        self._rest_until = self._counted_at = 0.0
        self._is_gone = False

    def notice(self) -> None:
        """Deliveries may be due."""
        self._sending.run_within(0)

    async def close(self) -> None:
        await self._http.aclose()

    async def _send_due(self) -> float:
        now = today(self._clock)
        if 0 < self._rest_until - now <= REST:
            return self._rest_until - now
        due = await self._threads.run(lambda db: db.next_due())
        if due is None or abs(now - self._counted_at) >= REST:
            self._metrics.deliveries.set(
                0 if due is None else await self._threads.run(lambda db: db.count_deliveries())
            )
            self._counted_at = now
        if due is None or self._is_gone:
            return LOOK_EVERY
        if due > now:
            return min(LOOK_EVERY, due - now)
        claimed = await self._threads.run(lambda db: db.claim(now, today(self._clock) + LEASE, AT_ONCE))
        times = await asyncio.gather(*map(self._attempt, claimed))
        retry_at = {delivery.position: at for delivery, at in zip(claimed, times, strict=True)}
        await self._threads.run(lambda db: db.settle(retry_at))
        if None not in times:
            self._rest_until = today(self._clock) + REST
        return 0

    async def _attempt(self, delivery: "Delivery") -> float | None:
        """When to try again, if ever."""
        trouble, asked = await self._post(delivery.about)
        now = today(self._clock)
        if trouble is None:
            self._metrics.attempts["delivered"].inc()
            return None
        if now - delivery.queued_at >= KEEP_TRYING and delivery.attempts >= FEWEST_TRIES and not self._is_gone:
            self._metrics.attempts["given_up"].inc()
            subject = {"tournament" if isinstance(delivery.about, Event) else "match": delivery.about.id}
            log.error("a webhook was given up after a day", **subject, cause=trouble)
            return None
        self._metrics.attempts["failed"].inc()
        self._metrics.complain("the webhook is failing", trouble)
        wait = min(LONGEST_WAIT, FIRST_WAIT * 2.0**delivery.attempts) * (1 - JITTER * random.random())
        return now + max(wait, min(LONGEST_WAIT, asked))

    async def _post(self, about: Kept | Event) -> tuple[str | None, float]:
        """What went wrong, if anything, and the seconds that the receiver asked for before another try."""
        try:
            body = about.body if isinstance(about, Event) else _match_finished(about)
        except Damaged:
            return "the match is damaged, or a newer version of Pato recorded it", 0
        request = httpx.Request("POST", self._url, content=body, headers=self._headers(f"msg_{about.id}", body))
        try:
            async with asyncio.timeout(TIMEOUT):
                reply = await self._http.handle_async_request(request)
                await reply.aclose()
        # On uvloop, httpx raises AttributeError if a connection is reset as it opens.
        except (httpx.HTTPError, OSError, AttributeError) as error:
            return f"{type(error).__name__} {error}".strip(), 0
        if reply.status_code == httpx.codes.GONE and not self._is_gone:
            self._is_gone = True
            log.error(GONE)
        trouble = None if reply.is_success else f"the receiver answered {reply.status_code}"
        return trouble, _seconds(reply.headers.get("retry-after", ""), today(self._clock))

    def _headers(self, message_id: str, body: bytes) -> dict[str, str]:
        sent_at = str(int(time.time()))  # The receiver compares it with a real clock.
        signatures = (hmac.digest(key, f"{message_id}.{sent_at}.".encode() + body, "sha256") for key in self._keys)
        return {
            "content-type": "application/json",
            "user-agent": "Pato",
            "webhook-id": message_id,
            "webhook-timestamp": sent_at,
            "webhook-signature": " ".join(f"v1,{base64.b64encode(signature).decode()}" for signature in signatures),
        }


def _seconds(retry_after: str, now: float) -> float:
    """The header holds a number of them, or a date. Anything else asks for none."""
    try:
        return float(retry_after) if retry_after.isdigit() else parsedate_to_datetime(retry_after).timestamp() - now
    except (ValueError, OverflowError):
        return 0


def _match_finished(kept: Kept) -> bytes:
    match = views.whole(kept, OPERATOR)
    return encode(MatchFinished(type="match.finished", timestamp=match["ended_at"], data=match))
