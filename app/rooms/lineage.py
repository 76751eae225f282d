"""Whether one state of a room can have led to another. If not, the store lost changes and play went another way."""

from .room import Room


def may_follow(earlier: Room, later: Room) -> bool:
    if later.seq <= earlier.seq or later.turn < earlier.turn:
        return False
    if later.turn == earlier.turn and later.match != earlier.match:
        return False
    # A lost `hello` would otherwise look like a takeover, after which a client does not come back.
    for old, new in zip(earlier.seats, later.seats, strict=True):
        if old and new and old.token_hash == new.token_hash and new.hello_seq < old.hello_seq:
            return False
    return True
