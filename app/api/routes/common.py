"""The parameters, the documented errors and the replies that the routes share."""

from typing import Annotated, Any

from fastapi import Depends, Header, Path, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from msgspec.json import encode

from ...budget import Price
from ...players.service import Known
from ...protocol.errors import HTTP_STATUS, ErrorCode, Refusal
from ...protocol.frames.server import RoomView
from ...protocol.http.requests import Newcomer, RoomRequest
from ...protocol.room_id import parse_room_id
from ...rooms.commands import Command
from ...rooms.model.room import Seat
from ...rooms.model.views import room_view
from ...rooms.steps.retries import Retry
from ...rooms.steps.tokens import hashed
from ..dependencies import budget, hashed_address, lookup, services

_bearer = HTTPBearer(
    scheme_name="token", description="A host's, a seat's or a player's, or an API key.", auto_error=False
)
_KEY = "Makes the request safe to send again. Use a random UUID, and keep it secret: it yields the reply's tokens."


def errors(*codes: ErrorCode) -> dict[int | str, dict[str, Any]]:
    """Documents a route's refusals, with those that any of these routes can give. The schema adds their body."""
    by_status: dict[int, list[str]] = {}
    for code in ("forbidden", *codes, "too_large", "invalid_message", "rate_limited", "unavailable"):
        by_status.setdefault(HTTP_STATUS[code], []).append(f"`{code}`")
    return {status: {"description": ", ".join(by_status[status])} for status in sorted(by_status)}


def private_reply(body: object) -> Response:
    """JSON that no cache keeps: it may hold one reader's cards, or a match that an operator deletes."""
    return Response(encode(body), media_type="application/json", headers={"Cache-Control": "no-store"})


def ws_url(base: str, room_id: str) -> str:
    return f"ws{base.removeprefix('http')}/v1/rooms/{room_id}/ws"


def token_hash(request: Request, token: str) -> str:
    return services(request).hub.hashed(token)


async def change_table(
    request: Request, room_id: str, token: str, command: Command[None], retry: Retry | None = None
) -> RoomView:
    with lookup(request, token):
        room, _ = await services(request).hub.do(room_id, command, retry)
    return room_view(room)


def check_practice(request: Request, table: RoomRequest) -> None:
    if table.practice is not None and not services(request).settings.practice:
        raise Refusal("forbidden", "practice tables are switched off on this server")


def check_operator(request: Request, token: str) -> None:
    with lookup(request, token):
        if not services(request).hub.is_api_key(token):
            raise Refusal("bad_token", "this route needs one of the keys in the server's PATO_API_KEYS")


async def known_player(request: Request, token: str, even_banned: bool = False) -> Known:
    budget(request).spend(Price.QUERY)
    with lookup(request, token):
        return await services(request).players.known(token, even_banned)


async def player_of(request: Request, player_token: str | None) -> Known | None:
    return None if player_token is None else await known_player(request, player_token)


def parse_club_id(typed: str) -> str:
    if (club_id := parse_room_id(typed)) is None:
        raise Refusal("not_found", "there is no such club")
    return club_id


async def check_member(request: Request, club: str | None, player_token: str | None) -> str | None:
    """For something that is made for a club: the club's id, if that player is in it."""
    player = await player_of(request, player_token)
    if club is None:
        return None
    if player is None:
        raise Refusal("forbidden", "only a member can make something for a club: send their player_token")
    with lookup(request):
        club_id = parse_club_id(club)
        await services(request).players.read(lambda db: db.clubs.for_member(club_id, player.id))
    return club_id


async def newcomer(request: Request, body: Newcomer) -> tuple[Seat, Known | None]:
    """Who asks for a place, as yet with no token."""
    if body.external_id is not None and not services(request).has_api_key(request.headers):
        raise Refusal("forbidden", "external_id needs an API key, in the header Authorization: Bearer <key>")
    player = await player_of(request, body.player_token)
    name, player_id = (player.name, player.id) if player else (body.name or "", None)
    return Seat(name, external_id=body.external_id, address=hashed_address(request), player_id=player_id), player


async def known_query(request: Request) -> None:
    """As a dependency, refuses a field that the route does not take: a misspelt filter would give everything."""
    known = [field.alias for field in request.scope["route"].dependant.query_params]
    if unknown := next((name for name in request.query_params if name not in known), None):
        raise Refusal(
            "invalid_message", f"{unknown[:32]!a}: unknown query field; expected {', '.join(known) or 'none'}"
        )


OPTIONAL_TOKEN: dict[str, Any] = {"security": [{}]}
"""As a route's `openapi_extra`, says that it also works with no token."""


async def _optional_token(credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> str | None:
    return None if credentials is None else credentials.credentials


async def _token(credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> str:
    if credentials is None:
        raise Refusal("bad_token", "this route needs the header Authorization: Bearer <token>")
    return credentials.credentials


async def _retry(
    request: Request,
    key: Annotated[str, Header(alias="Idempotency-Key", max_length=255, description=_KEY)] = "",
) -> Retry | None:
    if not key:
        return None
    parts = (key, request.scope["path"].lower(), request.headers.get("authorization", ""), (await request.body()).hex())
    return Retry(key, hashed("\0".join(parts))[:16])


Token = Annotated[str, Depends(_token)]
OptionalToken = Annotated[str | None, Depends(_optional_token)]
Resend = Annotated[Retry | None, Depends(_retry)]
RoomId = Annotated[str, Path(alias="id", description="The table's id, in any letter case.", examples=["K7QM2XWD"])]
