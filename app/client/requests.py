"""One HTTP request to a Pato server."""

import asyncio
import json
from typing import Any
from urllib.parse import urlsplit

from ..protocol.errors import Refusal
from .backoff import pauses
from .links import is_local

TRIES = 5
TIMEOUT_SECONDS = 15
PASSING = ("unavailable", "rate_limited")
"""Refusals that changed nothing and may not last, so the same thing is sent again."""


async def request(server: str, method: str, path: str, body: object = None, token: str | None = None) -> Any:
    """The decoded reply. Raises `Refusal` if the server says no, and `ConnectionError` if no Pato server answers."""
    for pause, _ in zip(pauses(), range(TRIES - 1), strict=False):
        try:
            return await _request_once(server, method, path, body, token)
        except Refusal as refusal:
            if refusal.code not in PASSING:
                raise
        await asyncio.sleep(pause)
    return await _request_once(server, method, path, body, token)


async def _request_once(server: str, method: str, path: str, body: object, token: str | None) -> Any:
    import httpx  # Here, because a bot in the arena never needs it and it is slow to load.

    parts = urlsplit(server)
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
    try:
        # Loading the certificates is slow, and plain HTTP has no use for them. They are loaded here because
        # httpx ignores SSL_CERT_FILE wherever it is told to ignore the proxy variables.
        verify = parts.scheme == "https" and httpx.create_ssl_context()
        trust_env = not is_local(parts.hostname or "")
        async with httpx.AsyncClient(timeout=TIMEOUT_SECONDS, verify=verify, trust_env=trust_env) as http:
            content = None if body is None else json.dumps(body)
            response = await http.request(method, server + path, content=content, headers=headers)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise ConnectionError(f"cannot reach {server}: {str(error) or type(error).__name__}") from error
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
    raise ConnectionError(f"{server} answered {response.status_code}, and not as a Pato server does")
