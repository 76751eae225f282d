"""Turns rooms and finished hands into the rows that a store keeps, and back. A row is JSON that names its format.

Format 2 only adds fields to format 1, and each has a default that means what format 1 meant, so decoding is the
migration. To change the format, raise `FORMAT`, bring older bodies up to date in `_open`, and record a fixture.
"""

from typing import Generic, TypeVar

import msgspec
from msgspec import Raw, Struct

from ..rules.errors import ImpossibleSetup
from ..rules.views import HandResult
from ..stores.base import Change, Entry, Row
from .events import HandEnded
from .room import Room

FORMAT = 2
T = TypeVar("T")


class Damaged(Exception):
    """A row that cannot be read. It does not say what the row holds, which may be cards."""


class TooNew(Damaged):
    """A row that a newer version wrote: its format is higher, or it names a variant, bot or option unknown here."""


class _Envelope(Struct, Generic[T], frozen=True):
    format: int
    body: T


_encode = msgspec.json.Encoder().encode
_envelopes = msgspec.json.Decoder(_Envelope[Raw])
_rooms, _hands = msgspec.json.Decoder(Room), msgspec.json.Decoder(HandResult)


class _Draft(Struct, frozen=True):
    """A room, serialised when its `data` is read."""

    id: str
    seq: int
    room: Room

    @property
    def data(self) -> bytes:
        return _encode(_Envelope(FORMAT, self.room))


def to_store(before: Room | None, after: Room) -> Change:
    """What a store must write, all at once, to go from one room to the next."""
    hand, listed = None, after.listed
    for event in after.events:
        if isinstance(event, HandEnded):
            hand = _encode(_Envelope(FORMAT, event.result))
    same_entry = before is not None and after.expires_at == before.expires_at and listed == before.listed
    entry = None if same_entry else Entry(after.expires_at, listed)
    return Change(_Draft(after.id, after.seq, after), entry, hand)


def room_from(row: Row) -> Room:
    """Raises `Damaged` or `TooNew`."""
    room = _open(row.data, _rooms)
    if (room.id, room.seq) != (row.id, row.seq) or len(room.seats) != room.terms.players:
        raise Damaged
    try:
        room.game.public_view(room.match)
    except ImpossibleSetup:
        raise TooNew from None
    except (ValueError, LookupError, AssertionError):  # Well-formed, but not a state of its game.
        raise Damaged from None
    return room


def hand_from(data: bytes) -> HandResult:
    """Raises `Damaged` or `TooNew`."""
    return _open(data, _hands)


def _open(data: bytes, decoder: msgspec.json.Decoder[T]) -> T:
    try:
        envelope = _envelopes.decode(data)
        if envelope.format > FORMAT:
            raise TooNew
        return decoder.decode(envelope.body)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        is_unknown_name = str(error).startswith(("Invalid enum value", "Invalid value"))
        raise (TooNew if is_unknown_name else Damaged) from None
