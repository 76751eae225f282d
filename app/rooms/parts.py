"""The parts of a room that outlast many actions, serialised once for its rows and its frames."""

from msgspec import Raw
from msgspec.json import encode


class Part:
    """Remembers one value's JSON. Rooms are frozen and share what did not change, so identity tells."""

    __slots__ = ("_last",)

    def __init__(self) -> None:
        self._last: tuple[object, Raw] = None, Raw(b"null")
        """One pair, replaced whole, because a store's thread may ask at the same time."""

    def of(self, value: object) -> Raw:
        last = self._last
        if last[0] is not value:
            last = self._last = value, Raw(encode(value))
        return last[1]


class Parts:
    __slots__ = ("last_hand", "seats", "terms")

    def __init__(self) -> None:
        self.terms, self.seats, self.last_hand = Part(), Part(), Part()
