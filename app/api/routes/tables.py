"""The routes under /v1/rooms."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from ...protocol.errors import HTTP_STATUS, ErrorCode, Refusal
from ...protocol.replies import BotSeated, ErrorReply, History, RoomCreated, RoomPage, SeatTaken
from ...protocol.requests import BotRequest, RoomRequest, SeatNumber, SeatRequest
from ...protocol.server_frames import RoomView
from ..dependencies import address, base_url, lookup, read_room, services


def _errors(*codes: ErrorCode) -> dict[int | str, dict[str, Any]]:
    """Documents a route's refusals, with those that any of these routes can give."""
    by_status: dict[int, list[str]] = {}
    for code in ("forbidden", *codes, "too_large", "invalid_message", "rate_limited", "unavailable"):
        by_status.setdefault(HTTP_STATUS[code], []).append(f"`{code}`")
    return {status: {"model": ErrorReply, "description": ", ".join(by_status[status])} for status in sorted(by_status)}


_bearer = HTTPBearer(scheme_name="token", description="The host's token, or a seat's.", auto_error=False)


async def _token(credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> str:
    if credentials is None:
        raise Refusal("bad_token", "this route needs the header Authorization: Bearer <token>")
    return credentials.credentials


Token = Annotated[str, Depends(_token)]
RoomId = Annotated[str, Path(alias="id", description="The table's id, in any letter case.", examples=["K7QM2XWD"])]
router = APIRouter(prefix="/v1/rooms", tags=["tables"])


@router.post("", status_code=201, responses=_errors())
async def create_room(request: Request, body: RoomRequest | None = None) -> RoomCreated:
    """Creates a table. Its creator gets the host's token, and takes a seat like anyone else."""
    server, body = services(request), body or RoomRequest()
    if body.practice is not None and not server.settings.practice:
        raise Refusal("forbidden", "practice tables are switched off on this server")
    server.limits.new_table(address(request))
    base = base_url(request)
    room_id, token = await server.hub.create(body)
    return {
        "id": room_id,
        "invite_url": f"{base}/t/{room_id}",
        "ws_url": f"ws{base.removeprefix('http')}/v1/rooms/{room_id}/ws",
        "host_token": token,
    }


@router.get("", responses=_errors())
async def list_rooms(
    request: Request,
    after: Annotated[str, Query(pattern="^[0-9A-Za-z]{0,16}$", description="The `next` of the page before.")] = "",
    limit: Annotated[int, Query(ge=1, le=100, description="The most tables on a page.")] = 50,
) -> RoomPage:
    """Lists the public tables that have a free seat, in id order."""
    return await services(request).hub.public(after, limit)


@router.get("/{id}", responses=_errors("room_not_found"))
async def get_room(request: Request, room_id: RoomId) -> RoomView:
    """The `room` object of a state frame."""
    return await read_room(request, room_id)


@router.post("/{id}/seats", status_code=201, responses=_errors("room_not_found", "seat_taken", "room_full"))
async def take_seat(request: Request, room_id: RoomId, body: SeatRequest) -> SeatTaken:
    """Takes a seat. Seats change hands only between matches."""
    with lookup(request):
        seat, token = await services(request).hub.sit(room_id, body)
    return {"seat": seat, "token": token}


@router.post("/{id}/bots", status_code=201, responses=_errors("bad_token", "room_not_found", "seat_taken", "room_full"))
async def seat_bot(request: Request, room_id: RoomId, token: Token, body: BotRequest | None = None) -> BotSeated:
    """Seats a house bot. Host only."""
    with lookup(request, token):
        return {"seat": await services(request).hub.seat_bot(room_id, body or BotRequest(), token)}


@router.delete("/{id}/seats/{seat}", status_code=204, responses=_errors("bad_token", "room_not_found"))
async def free_seat(request: Request, room_id: RoomId, seat: Annotated[SeatNumber, Path()], token: Token) -> None:
    """Frees a seat, for its owner or the host, and ends its token.

    During a match the Duck takes it over, and the host can free a person's seat only if it is `away`.
    """
    with lookup(request, token):
        await services(request).hub.free(room_id, seat, token)


@router.post("/{id}/start", responses=_errors("bad_token", "room_not_found", "not_ready", "already_playing"))
async def start_match(request: Request, room_id: RoomId, token: Token) -> RoomView:
    """The host starts a full `by_host` table. The host or any seat starts a rematch."""
    with lookup(request, token):
        return await services(request).hub.start(room_id, token)


@router.get("/{id}/ws", include_in_schema=False)
async def explain_missing_upgrade(room_id: RoomId) -> None:
    raise Refusal("invalid_message", "this is a websocket, but no Upgrade header came; a proxy must pass it on")


@router.get("/{id}/history", responses=_errors("room_not_found"))
async def get_history(request: Request, room_id: RoomId) -> History:
    """The finished hands, with only what was public."""
    services(request).limits.costly_read(address(request))
    with lookup(request):
        return {"hands": await services(request).hub.history(room_id)}
