"""Tokens are shown once and kept only as hashes."""

import hashlib
import secrets

from ...protocol.errors import Refusal
from ..room import Room


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hashed(token: str) -> str:
    """A fast hash is enough for 192 random bits, and comparing hashes tells a stopwatch nothing about a token."""
    return hashlib.blake2b(token.encode(errors="replace"), digest_size=16).hexdigest()


def seat_of(room: Room, token_hash: str) -> int:
    for number, seat in enumerate(room.seats):
        if seat is not None and seat.token_hash == token_hash:
            return number
    if token_hash == room.host_hash:
        raise Refusal("bad_token", "the host's token opens no view: take a seat, or watch with a null token")
    raise Refusal("bad_token", "that token does not belong to this table, or its seat was freed")


def bearer(room: Room, token_hash: str) -> int | None:
    """The seat that a token belongs to, or `None` for the host's."""
    return None if token_hash == room.host_hash else seat_of(room, token_hash)
