"""Taking and freeing seats, and asking for a match."""

from random import Random

from msgspec.structs import replace

from ...protocol.errors import Refusal
from ...protocol.server_frames import BotName
from ..room import Room, Seat
from . import play, tokens


def house_bot(bot: BotName) -> Seat:
    return Seat(bot.capitalize(), bot=bot)


def choose_seat(room: Room, wanted: int | None) -> int:
    """The seat that a newcomer gets."""
    if wanted is not None:
        _check_exists(room, wanted)
    free = room.free_seats
    if room.status == "playing":
        raise Refusal("room_full", "a match is running, and seats change hands only between matches")
    if not free:
        raise Refusal("room_full", "every seat is taken")
    if wanted is not None and wanted not in free:
        raise Refusal("seat_taken", f"seat {wanted} is taken")
    return free[0] if wanted is None else wanted


def sit(room: Room, number: int, seat: Seat, now: float, rng: Random) -> Room:
    """Fills a free seat. Only a table's first match starts by itself: a rematch is asked for."""
    room = _change_hands(room, number, seat)
    if room.status == "waiting" and room.terms.start == "when_full" and None not in room.seats:
        return play.start_match(room, now, rng)
    return room


def check_host(room: Room, token_hash: str, deed: str) -> None:
    if tokens.bearer(room, token_hash) is not None:
        raise Refusal("forbidden", f"only the host can {deed}")


def vacate(room: Room, number: int, token_hash: str) -> Room:
    asker = tokens.bearer(room, token_hash)
    _check_exists(room, number)
    if asker not in (None, number):
        raise Refusal("forbidden", "only a seat's owner or the host can free it")
    seat = room.seats[number]
    if seat is None:
        return room
    if room.status != "playing":
        return _change_hands(room, number, None)
    if seat.stand_in:
        return room
    if asker is None and seat.bot is None and not seat.away:
        raise Refusal("forbidden", "during a match the host can free a person's seat only if that seat is away")
    return _change_hands(room, number, replace(house_bot("duck"), stand_in=seat.bot is None))


def start(room: Room, token_hash: str, now: float, rng: Random) -> Room:
    asker = tokens.bearer(room, token_hash)
    if room.status == "playing":
        raise Refusal("already_playing", "a match is already running")
    if room.status == "waiting" and asker is not None:
        raise Refusal("forbidden", "only the host can start a table's first match")
    if None in room.seats:
        raise Refusal("not_ready", f"the table is not full: seat {room.seats.index(None)} is free")
    return play.start_match(room, now, rng)


def _check_exists(room: Room, number: int) -> None:
    if not 0 <= number < len(room.seats):
        raise Refusal("invalid_message", f"this table's seats are 0 to {len(room.seats) - 1}")


def _change_hands(room: Room, number: int, seat: Seat | None) -> Room:
    return replace(
        room,
        seats=(*room.seats[:number], seat, *room.seats[number + 1 :]),
        receipts=(*room.receipts[:number], None, *room.receipts[number + 1 :]),
    )
