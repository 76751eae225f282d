"""Who is connected and who is away. Each step returns the same room when it has nothing to change."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from ..room import Claim, Room, Seat

TIMEOUTS_UNTIL_AWAY = 2


def people(room: Room) -> list[tuple[int, Seat]]:
    return [(number, seat) for number, seat in enumerate(room.seats) if seat and seat.bot is None]


def nodes(room: Room) -> set[str]:
    """The server processes that hold this room's seats."""
    return {seat.node for seat in room.seats if seat and seat.node}


def honours(room: Room, claim: Claim) -> bool:
    seat = room.seats[claim.seat]
    return seat is not None and seat.hello_seq == claim.hello_seq and seat.token_hash == claim.token_hash


def connect(room: Room, number: int, node: str, now: float) -> Room:
    """A `hello`: the seat passes to the new socket, whatever became of the old one."""
    return take_back(_update(room, number, hello_seq=room.seq + 1, node=node, gone_at=None), number, now)


def take_back(room: Room, number: int, now: float) -> Room:
    """The person is there after all. If the table had paused, its clock starts again."""
    seat = room.seats[number]
    if seat is None or not (seat.away or seat.timeouts):
        return room
    after = _update(room, number, away=False, timeouts=0)
    return replace(after, asked_at=now) if room.paused else after


def reconcile(room: Room, node: str, claims: Collection[Claim], dead: Collection[str], now: float) -> Room:
    """Brings the seats in line with the sockets that `node` really has, and lets go of those on dead nodes."""
    open_here = {claim.seat for claim in claims if honours(room, claim)}
    for number, seat in people(room):
        if number in open_here:
            if seat.node != node:  # Another node took this one for dead.
                room = take_back(_update(room, number, node=node, gone_at=None), number, now)
        elif seat.node == node or seat.node in dead:
            room = _update(room, number, node=None, gone_at=None if seat.away else now)
    return room


def restart_clocks(room: Room, now: float) -> Room:
    """After an outage, so that nobody loses time to it."""
    if not room.running:
        return room
    for number, seat in people(room):
        if seat.gone_at is not None:
            room = _update(room, number, gone_at=now)
    return room if room.terms.turn_seconds is None else replace(room, asked_at=now)


def expect_everyone(room: Room, now: float) -> Room:
    """At a match's start nobody is away, and whoever has no socket gets the full time to open one."""
    for number, seat in enumerate(room.seats):
        gone_at = now if seat and seat.bot is None and seat.node is None else None
        room = _update(room, number, away=False, timeouts=0, stand_in=False, gone_at=gone_at)
    return room


def time_out(room: Room, late: Collection[int]) -> Room:
    for number, seat in people(room) if late else ():
        if number in late:
            room = _update(room, number, timeouts=seat.timeouts + 1)
            if seat.timeouts + 1 >= TIMEOUTS_UNTIL_AWAY:
                room = _update(room, number, away=True, gone_at=None)
    return room


def give_up_on(room: Room, away_seconds: float, now: float) -> Room:
    """Marks as away those whom a running match has waited for long enough."""
    for number, seat in people(room) if room.running else ():
        if seat.gone_at is not None and seat.gone_at + away_seconds <= now:
            room = _update(room, number, away=True, gone_at=None)
    return room


def _update(room: Room, number: int, **fields: Any) -> Room:
    seat = room.seats[number]
    assert seat is not None
    return replace(room, seats=(*room.seats[:number], replace(seat, **fields), *room.seats[number + 1 :]))
