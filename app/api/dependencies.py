"""What a route needs to know about its request."""

from contextlib import AbstractContextManager

from fastapi import Request

from ..protocol.errors import Refusal
from ..protocol.server_frames import RoomView
from .services import Services

LONGEST_HOST = 253 + len(":65535")


def services(request: Request) -> Services:
    found: Services = request.app.state.services
    return found


def _peer(request: Request) -> str:
    return request.client.host if request.client else ""


def address(request: Request) -> str:
    return services(request).origins.address(_peer(request), request.headers.getlist("x-forwarded-for"))


def base_url(request: Request) -> str:
    """Where clients reach this server, with no slash at the end."""
    server = services(request)
    if server.settings.public_url:
        return server.settings.public_url
    if len(request.url.netloc) > LONGEST_HOST:
        raise Refusal("invalid_message", "the Host header is longer than any host's name")
    forwarded = request.headers.get("x-forwarded-proto", "") if server.origins.is_proxy(_peer(request)) else ""
    return f"{'https' if forwarded.startswith('https') else request.url.scheme}://{request.url.netloc}"


def lookup(request: Request, token: str | None = None) -> AbstractContextManager[None]:
    """Wraps whatever names a table, so that misses count against the address."""
    return services(request).limits.lookup(address(request), has_token=token is not None)


async def read_room(request: Request, room_id: str) -> RoomView:
    with lookup(request):
        return await services(request).hub.view(room_id)
