"""What a room does next if nobody acts, and when. It all follows from the stored room, so any node can take over."""

from dataclasses import dataclass

from msgspec import Struct

from ...protocol.server_frames import BotName
from ..room import Room

LEASE = 600.0
"""A running match never expires. But its server may die, so its row holds an expiry this many seconds past a paused
table's, and that is renewed as it runs low."""


@dataclass(frozen=True)
class Lifetimes:
    """In seconds. A table's counts from its last change."""

    away: float
    waiting: float
    paused: float
    finished: float


class Move(Struct, frozen=True, gc=False):
    """A move that falls to the server."""

    at: float
    turn: int
    seat: int
    bot: BotName
    auto: bool
    late: tuple[int, ...] = ()
    """The people whose clock will have run out."""


def deadline(room: Room) -> float | None:
    seconds = room.terms.turn_seconds
    return room.asked_at + seconds if seconds is not None and room.running else None


def next_move(room: Room) -> Move | None:
    """A house bot leaves a question to a partner who is a person and is present, until the clock runs out."""
    if room.match is None or not room.running:
        return None
    present: tuple[int, ...] = ()
    house: tuple[int, BotName] | None = None
    waiting, terms = room.game.waiting_for(room.match), room.terms
    for number in waiting:
        seat = room.seats[number]
        if seat and seat.bot:
            house = house or (number, seat.bot)
        elif seat and not seat.away:
            present += (number,)
    bot_pace = room.asked_at + terms.bot_delay_ms / 1000
    if house and not present:
        return Move(bot_pace, room.turn, *house, auto=False)
    if terms.turn_seconds is None:
        return None
    if not present:
        return Move(bot_pace, room.turn, waiting[0], "duck", auto=True)
    mover, bot = house or (present[0], "duck")
    return Move(room.asked_at + terms.turn_seconds, room.turn, mover, bot, auto=True, late=present)


def renew_at(room: Room, lifetimes: Lifetimes) -> float:
    return room.expires_at - lifetimes.paused - LEASE / 2


def expiry(room: Room, now: float, lifetimes: Lifetimes) -> float:
    """When a room that changes at `now` expires."""
    if room.running:
        lease = now + lifetimes.paused + LEASE
        return room.expires_at if now < renew_at(room, lifetimes) and room.expires_at <= lease else lease
    if room.status == "waiting":
        return now + lifetimes.waiting
    resumable = room.status == "playing" and any(seat and seat.bot is None for seat in room.seats)
    return now + (lifetimes.paused if resumable else lifetimes.finished)


def chores_at(room: Room, lifetimes: Lifetimes) -> float:
    """When something other than a move is next due: expiry, a renewal, or a seat going away."""
    if not room.running:
        return room.expires_at
    at = renew_at(room, lifetimes)
    for seat in room.seats:
        if seat and seat.gone_at is not None:
            at = min(at, seat.gone_at + lifetimes.away)
    return at
