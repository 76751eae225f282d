"""Table ids: hard to guess, easy to read aloud, and forgiving of how they are pasted."""

import secrets

ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Without 0, O, 1, I, L and U, which are mistaken for each other or for V."""
LENGTH = 8
_LETTERS = frozenset(ALPHABET)


def new_room_id() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def parse_room_id(text: str) -> str | None:
    """The id that `text` spells in any letter case and with any spaces round it, or `None` if it spells none."""
    room_id = text.strip().upper()
    return room_id if len(room_id) == LENGTH and _LETTERS.issuperset(room_id) else None
