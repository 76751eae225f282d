"""The server's next move at a table, and when the table expires. Both follow from the stored room."""

from dataclasses import dataclass

from msgspec import Struct

from ...protocol.server_frames import BotName
from ..room import Room

LEASE = 600.0
"""A running match never expires. But its server may die, so its row is due for a look this many seconds after a paused
table would expire, and that is put off as it comes near."""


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
    if not present:
        for number in waiting:
            if terms.turn_seconds is not None or ((seat := room.seats[number]) and seat.covered):
                return Move(bot_pace, room.turn, number, "duck", auto=True)
    if terms.turn_seconds is None:
        return None
    mover, bot = house or (present[0], "duck")
    return Move(room.asked_at + terms.turn_seconds, room.turn, mover, bot, auto=True, late=present)


def is_leased(room: Room) -> bool:
    """Whether the match goes on by itself, or soon pauses. Only a table that waits for the absent does neither."""
    waits_for_ever = room.terms.absence == "wait" and room.terms.turn_seconds is None
    return room.running and not (waits_for_ever and not any(seat and seat.node for seat in room.seats))


def has_expired(room: Room, now: float) -> bool:
    """A match that was running when its server died has not, however long ago the clock says that was."""
    return room.expires_at <= now and not is_leased(room)


def renew_at(room: Room, lifetimes: Lifetimes) -> float:
    """When the room must next be written, or else removed."""
    return room.expires_at - lifetimes.paused - LEASE / 2 if is_leased(room) else room.expires_at


def expiry(room: Room, now: float, lifetimes: Lifetimes) -> float:
    """When a room that changes at `now` expires."""
    if is_leased(room):
        lease = now + lifetimes.paused + LEASE
        return room.expires_at if now < renew_at(room, lifetimes) and room.expires_at <= lease else lease
    if room.status == "waiting":
        return now + lifetimes.waiting
    resumable = room.status == "playing" and any(seat and seat.bot is None for seat in room.seats)
    return now + (lifetimes.paused if resumable else lifetimes.finished)
