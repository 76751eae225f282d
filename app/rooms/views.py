"""What a room looks like to its clients: the `room` object, and each seat's state frame."""

from typing import Any, cast

from msgspec.json import Encoder

from ..protocol.server_frames import RoomView, RulesView, SeatView, StateFrame
from ..rules.game import Game
from ..rules.state import Match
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
        "variant": room.game.variant.name,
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


def frame_of(
    game: Game,
    match: Match | None,
    room: RoomView,
    seat: int | None,
    seq: int,
    turn: int,
    time_left_ms: int | None = None,
) -> StateFrame:
    """A seat's state frame, or with `None` a spectator's. It shares its parts with `match` and `room`."""
    return cast(StateFrame, {**_public(game, match, room, seq, turn, time_left_ms), **game.private_view(match, seat)})


def state_frame(room: Room, seat: int | None, now: float) -> StateFrame:
    """What a socket in that seat is sent, before it is serialised. House bots get this."""
    return frame_of(room.game, room.match, room_view(room), seat, room.seq, room.turn, _time_left_ms(room, now))


def encoded_frames(room: Room, seats: list[int | None], now: float) -> list[bytes]:
    """`encode(state_frame(room, seat, now))` for each seat, with the public part serialised only once."""
    game = room.game
    public = encode(_public(game, room.match, room_view(room), room.seq, room.turn, _time_left_ms(room, now)))
    opening = public[:-1] + b","
    return [opening + encode(private)[1:] for private in game.private_views(room.match, seats)]


def _public(
    game: Game, match: Match | None, room: RoomView, seq: int, turn: int, time_left_ms: int | None
) -> dict[str, Any]:
    view = game.public_view(match)
    return {"type": "state", "seq": seq, "turn": turn, "room": room, **view, "time_left_ms": time_left_ms}


def _time_left_ms(room: Room, now: float) -> int | None:
    deadline = timing.deadline(room)
    return None if deadline is None else max(0, round((deadline - now) * 1000))
