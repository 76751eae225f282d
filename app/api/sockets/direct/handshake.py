"""The HTTP request that opens a websocket, and its answer."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from ....rooms.views import encode

_ROUTE = re.compile(r"/v1/rooms/([^/?]+)/ws/?(?:\?.*)?")


class Opening(NamedTuple):
    """What an accepted request said."""

    room_id: str
    forwarded_for: list[str]
    origin: str | None
    host: str | None


def answer(request: Request, protocol: ServerProtocol) -> Opening | None:
    """Leaves the response with `protocol`, to be sent. `None` if it is a refusal."""
    route, headers = _ROUTE.fullmatch(request.path), request.headers
    if route is None:
        body = encode({"code": "not_found", "message": "the only websocket is /v1/rooms/{id}/ws"})
        response = protocol.reject(404, body.decode())
        del response.headers["Content-Type"]
        response.headers["Content-Type"] = "application/json"
    else:
        response = protocol.accept(request)
    protocol.send_response(response)
    if route is None or protocol.state is not State.OPEN:
        return None
    origin, host = (next(iter(headers.get_all(name)), None) for name in ("Origin", "Host"))
    return Opening(unquote(route[1]), headers.get_all("X-Forwarded-For"), origin, host)
