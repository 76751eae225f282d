"""One HTTP request to a Pato server."""

import asyncio
import json
import time
from typing import Any
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

from ..protocol.errors import Refusal
from .backoff import pauses
from .links import is_local

TRIES = 5
TIMEOUT_SECONDS = 15
RESEND_SECONDS = 45.0
"""For how long a request whose reply was lost is sent again. A server can restart in that time."""
PASSING = ("unavailable", "rate_limited")
"""Refusals that may not last, so the same thing is sent again."""
_PROXY_FAILURES = (502, 503, 504)


class _NotSent(ConnectionError):
    """No connection was made."""


class _NoReply(ConnectionError):
    """The server may have acted."""


def with_query(path: str, **fields: object) -> str:
    """Fields that are `None` are left out."""
    query = urlencode({name: value for name, value in fields.items() if value is not None})
    return f"{path}?{query}" if query else path


async def request(
    server: str, method: str, path: str, body: object = None, token: str | None = None, *, wait: float = 0
) -> Any:
    """The decoded reply. Raises `Refusal` if the server says no, and `ConnectionError` if no Pato server answers.

    A GET or a POST whose reply is lost is sent again, and a POST's `Idempotency-Key` makes it act once. `wait` is how
    many seconds the server may hold the request on purpose.
    """
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
    if method == "POST":
        headers["Idempotency-Key"] = str(uuid4())
    waits, refusals, lost_at = pauses(), 0, None
    while True:
        try:
            return await _request_once(server, method, path, body, headers, TIMEOUT_SECONDS + wait)
        except Refusal as refusal:
            refusals += 1
            if refusal.code not in PASSING or refusals >= TRIES:
                raise
        except (_NotSent, _NoReply) as error:
            # A second DELETE could free the seat of someone who has just sat down.
            if lost_at is None and isinstance(error, _NoReply) and method != "DELETE":
                lost_at = time.monotonic()
            if lost_at is None or time.monotonic() - lost_at > RESEND_SECONDS:
                raise ConnectionError(str(error)) from error.__cause__
        await asyncio.sleep(next(waits))


async def _request_once(
    server: str, method: str, path: str, body: object, headers: dict[str, str], seconds: float
) -> Any:
    import httpx  # Here, because a bot in the arena never needs it and it is slow to load.

    parts = urlsplit(server)
    try:
        # Loading the certificates is slow, and plain HTTP has no use for them. They are loaded here because
        # httpx ignores SSL_CERT_FILE wherever it is told to ignore the proxy variables.
        verify = parts.scheme == "https" and httpx.create_ssl_context()
        trust_env = not is_local(parts.hostname or "")
        async with httpx.AsyncClient(timeout=seconds, verify=verify, trust_env=trust_env) as http:
            content = None if body is None else json.dumps(body)
            response = await http.request(method, server + path, content=content, headers=headers)
    # On uvloop, httpx raises AttributeError if a connection is reset as it opens.
    except (httpx.HTTPError, httpx.InvalidURL, AttributeError) as error:
        cut = (httpx.ReadError, httpx.WriteError, httpx.ReadTimeout, httpx.WriteTimeout, httpx.RemoteProtocolError)
        failure = _NoReply if isinstance(error, cut) else _NotSent
        raise failure(f"cannot reach {server}: {str(error) or type(error).__name__}") from error
    if response.status_code == httpx.codes.NO_CONTENT:
        return None
    if response.has_redirect_location:
        raise ConnectionError(f"{server} redirects to {response.headers['location']!r}: use that address")
    try:
        reply = response.json()
    except ValueError:
        reply = None
    if isinstance(reply, dict) and response.is_success:
        return reply
    if isinstance(reply, dict) and {"code", "message"} <= reply.keys():
        raise Refusal(reply["code"], reply["message"])
    message = f"{server} answered {response.status_code}, and not as a Pato server does"
    raise _NoReply(message) if response.status_code in _PROXY_FAILURES else ConnectionError(message)
