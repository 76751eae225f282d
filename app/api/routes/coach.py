"""The coach's routes: a hint at a live table, and the review of a finished match."""

from fastapi import APIRouter, Request, Response

from ...bots.coach import advise
from ...protocol.coach import Hint
from ...protocol.errors import Refusal
from ...rooms import views
from ...rooms.steps import tokens
from ..dependencies import lookup, services
from .common import RoomId, Token, errors
from .matches import private_reply

router = APIRouter(prefix="/v1", tags=["coach"])
_NO_HINTS = "hints are only for Simplificado and for a person alone with bots, at a table that has not forbidden them"


@router.get(
    "/rooms/{id}/hint",
    response_model=Hint,
    responses=errors("bad_token", "room_not_found", "not_seated", "not_playing", "not_your_turn"),
)
async def get_hint(request: Request, room_id: RoomId, token: Token) -> Response:
    """What the Duck would do in your seat, seeing only what you see, and why. It needs `room.hints`."""
    server = services(request)
    with lookup(request, token):
        room = (await server.hub.registry.current(room_id)).room
        seat = tokens.seat_at(room, tokens.place_of(room, tokens.hashed(token)))
    state = views.state_frame(room, seat, server.clock.now())
    if not state["room"].get("hints"):
        raise Refusal("forbidden", _NO_HINTS)
    if room.status != "playing":
        raise Refusal("not_playing", f"no match is running: the table is {room.status}")
    if not state["legal"]:
        raise Refusal("not_your_turn", "the table is not waiting for you")
    return private_reply({"turn": room.turn, **advise(state)})
