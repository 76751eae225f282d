"""Rooms and finished hands as a store keeps them: JSON that names its format.

To change the format, raise `FORMAT`, bring older bodies up to date in `_open`, and add a fixture database.
"""

from typing import Generic, TypeVar

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from ..rules.views import HandResult
from ..stores.base import Change, Entry, Row
from .parts import Parts
from .room import Room

FORMAT = 1
T = TypeVar("T")


class Damaged(Exception):
    """A row that cannot be read. It does not say what the row holds, which may be cards."""


class TooNew(Damaged):
    """A row that a newer version wrote."""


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
    parts: Parts

    @property
    def data(self) -> bytes:
        room, parts = self.room, self.parts
        match = room.match and replace(room.match, last_hand=parts.last_hand.of(room.match.last_hand))
        body = replace(room, terms=parts.terms.of(room.terms), seats=parts.seats.of(room.seats), match=match)
        return _encode(_Envelope(FORMAT, body))


def to_store(before: Room | None, after: Room, parts: Parts) -> Change:
    """What a store must write to go from one room to the next."""
    match, hand, listed = after.match, None, after.listed
    if match and match.last_hand and before and before.match and match.last_hand is not before.match.last_hand:
        hand = _encode(_Envelope(FORMAT, parts.last_hand.of(match.last_hand)))
    same_entry = before is not None and after.expires_at == before.expires_at and listed == before.listed
    entry = None if same_entry else Entry(after.expires_at, listed)
    return Change(_Draft(after.id, after.seq, after, parts), entry, hand)


def room_from(row: Row) -> Room:
    room = _open(row.data, _rooms)
    if (room.id, room.seq) != (row.id, row.seq) or len(room.seats) != room.terms.players:
        raise Damaged
    try:
        room.game.public_view(room.match)
    except (ValueError, LookupError, AssertionError):  # Well-formed, but not a state of its game.
        raise Damaged from None
    return room


def hand_from(data: bytes) -> HandResult:
    return _open(data, _hands)


def _open(data: bytes, decoder: msgspec.json.Decoder[T]) -> T:
    try:
        envelope = _envelopes.decode(data)
        if envelope.format > FORMAT:
            raise TooNew
        return decoder.decode(envelope.body)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise Damaged from None
