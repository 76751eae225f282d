"""State frames: a public part that is serialised once, and each socket's private part added to it."""

from typing import Any, cast

from msgspec import Raw
from msgspec.json import Encoder

from ..protocol.server_frames import RoomView, RulesView, SeatView, StateFrame
from ..rules.game import Game
from .parts import Parts
from .room import Room, Seat
from .steps import timing

encode = Encoder().encode


def rules_view(game: Game) -> RulesView:
    rules = game.rules
    return {
        "tie_lead": rules.tie_lead,
        "iron_hand": rules.iron_hand,
        "concede": bool(rules.concede),
        "target": game.target,
    }


def room_view(room: Room) -> RoomView:
    terms = room.terms
    return {
        "id": room.id,
        "variant": terms.variant,
        "status": room.status,
        "practice": terms.practice,
        "seats": [None if seat is None else _seat_view(seat) for seat in room.seats],
        "players": terms.players,
        "start": terms.start,
        "turn_seconds": terms.turn_seconds,
        "bot_delay_ms": terms.bot_delay_ms,
        "public": terms.public,
        "rules": rules_view(room.game),
        "paused": room.paused,
        "tally": [*room.tally],
    }


def _seat_view(seat: Seat) -> SeatView:
    is_bot = seat.bot is not None
    view: SeatView = {"name": seat.name, "bot": is_bot, "connected": is_bot or seat.node is not None, "away": seat.away}
    if seat.stand_in:
        view["stand_in"] = True
    return view


def _public(room: Room, now: float, shown: RoomView | Raw) -> dict[str, Any]:
    deadline = timing.deadline(room)
    return {
        "type": "state",
        "seq": room.seq,
        "turn": room.turn,
        "room": shown,
        **room.game.public_view(room.match),
        "time_left_ms": None if deadline is None else max(0, round((deadline - now) * 1000)),
    }


def state_frame(room: Room, seat: int | None, now: float) -> StateFrame:
    """What a socket in that seat is sent, before it is serialised. House bots get this."""
    return cast(StateFrame, {**_public(room, now, room_view(room)), **room.game.private_view(room.match, seat)})


class Framer:
    """Serialises one table's frames, and keeps its `room` object for as long as that stays the same."""

    __slots__ = ("_key", "_parts", "_shown")

    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._key: object = None
        self._shown = Raw()

    def frames(self, room: Room, seats: list[int | None], now: float) -> list[bytes]:
        """The same bytes as `encode(state_frame(room, seat, now))`, for each seat."""
        key = (room.seats, room.status, room.tally)
        if key != self._key:
            self._key, self._shown = key, Raw(encode(room_view(room)))
        view = _public(room, now, self._shown)
        view["last_hand"] = self._parts.last_hand.of(view["last_hand"])
        public = encode(view)[:-1] + b","
        return [public + encode(private)[1:] for private in room.game.private_views(room.match, seats)]
