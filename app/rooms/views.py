"""What a room looks like to its clients: the `room` object, and each seat's state frame."""

from typing import Any, cast

from msgspec.json import Encoder, decode

from ..protocol.house_rules import rules_view
from ..protocol.server_frames import PlayerView, QueuedView, RoomView, SeatView, StateFrame
from ..rules.game import Game
from ..rules.state import Match
from .events import Player
from .room import Room, Seat
from .steps import seating, timing

encode = Encoder().encode


def room_view(room: Room, with_metadata: bool = False) -> RoomView:
    terms, seats, host_seat = room.terms, [], None
    for number, seat in enumerate(room.seats):
        seats.append(None if seat is None else _seat_view(room, number, seat))
        if seat and seat.host:
            host_seat = number
    view: RoomView = {
        "id": room.id,
        "variant": terms.variant,
        "status": room.status,
        "practice": terms.practice,
        "seats": seats,
        "players": terms.players,
        "start": terms.start,
        "turn_seconds": terms.turn_seconds,
        "bot_delay_ms": terms.bot_delay_ms,
        "public": terms.public,
        "rules": rules_view(terms.game),
        "paused": room.paused,
        "tally": [*room.tally],
        "latecomers": terms.latecomers,
        "best_of": terms.best_of,
        "series": {"wins": [*room.wins], "winner": room.series_winner},
        "host_seat": host_seat,
        "watchers": sum(room.watchers.values()),
        "queue": [*map(_queued_view, room.queue)],
        "lineup": None if room.lineup is None else _lineup(room, room.lineup),
        "match_id": room.match_id,
        "ending": room.ending,
        "title": terms.title,
        "absence": terms.absence,
        "forfeit_seconds": terms.forfeit_seconds,
        "locked": terms.locked,
        "fill_seconds": terms.fill_seconds,
    }
    if with_metadata:
        view["metadata"] = None if terms.metadata is None else decode(terms.metadata)
        for seat, seat_view in zip(room.seats, seats, strict=True):
            if seat and seat_view and seat.external_id is not None:
                seat_view["external_id"] = seat.external_id
    return view


def player_view(player: Player) -> PlayerView:
    view: PlayerView = {"name": player.name, "bot": player.bot is not None}
    if player.namesake:
        view["namesake"] = player.namesake
    return view


def _seat_view(room: Room, number: int, seat: Seat) -> SeatView:
    is_bot = seat.bot is not None
    connected = is_bot or seat.node is not None
    view: SeatView = {"name": seat.name, "bot": is_bot, "connected": connected, "away": seat.away, "ready": seat.ready}
    if seat.namesake:
        view["namesake"] = seat.namesake
    if seat.stand_in:
        view["stand_in"] = True
    if seat.covered:
        view["covered"] = True
    elif (seat.away or room.stalled_turn == room.turn) and seating.coverable(room, number):
        view["coverable"] = True
    return view


def _queued_view(person: Seat) -> QueuedView:
    view: QueuedView = {"name": person.name, "connected": person.node is not None, "seat": person.next_seat}
    if person.namesake:
        view["namesake"] = person.namesake
    return view


def _lineup(room: Room, players: tuple[Player, ...]) -> list[PlayerView]:
    seat_of = {seat.token_hash: number for number, seat in enumerate(room.seats) if seat and seat.token_hash}
    return [{**player_view(player), "now": seat_of.get(player.token_hash or "")} for player in players]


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
