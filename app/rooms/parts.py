"""The parts of a room that outlast many actions, serialised once for its rows and its frames."""

from msgspec import Raw
from msgspec.json import encode


class Part:
    """Remembers one value's JSON. Rooms are frozen and share what did not change, so identity tells."""

    __slots__ = ("_json", "_value")

    def __init__(self) -> None:
        self._value: object = None
        self._json = Raw(b"null")

    def of(self, value: object) -> Raw:
        if value is not self._value:
            self._value, self._json = value, Raw(encode(value))
        return self._json


class Parts:
    __slots__ = ("last_hand", "seats", "terms")

    def __init__(self) -> None:
        self.terms, self.seats, self.last_hand = Part(), Part(), Part()
