"""The bodies of the HTTP requests."""

import unicodedata
from collections.abc import Callable, Iterable
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from ..rules.catalog import VARIANTS, last_seat, seat_counts
from ..rules.options import IronHand, TieLead
from .catalog_types import Published, VariantName
from .server_frames import BotName, Start
from .strict import Strict

MAX_NAME_LENGTH = 40
LONGEST_TURN_SECONDS = 600
_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_BLANK_LETTERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")


def _checked_name(name: str) -> str:
    if any(unicodedata.category(char) in ("Cc", "Zl", "Zp") or char in _REORDERING for char in name):
        raise ValueError("a name cannot hold a line break or a control character")
    # Unassigned code points pass: they may be emoji that are newer than this Python.
    if all(unicodedata.category(char) in ("Zs", "Cf", "Mn", "Me") or char in _BLANK_LETTERS for char in name):
        raise ValueError("a name cannot be blank: it needs a visible character")
    return name.strip()


def _one_of(values: Callable[[], Iterable[object]]) -> AfterValidator:
    def check(value: Any) -> Any:
        if value not in values():
            *others, last = map(repr, values())
            raise ValueError(f"Input should be {', '.join(others)} or {last}")
        return value

    return AfterValidator(check)


def _checked_seat(seat: int) -> int:
    if seat > last_seat():
        raise ValueError(f"Input should be less than or equal to {last_seat()}")
    return seat


Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH), AfterValidator(_checked_name)]
SeatNumber = Annotated[int, Field(ge=0), AfterValidator(_checked_seat), Published(lambda: {"maximum": last_seat()})]
"""A seat of the largest table that any variant has."""
SeatCount = Annotated[int, _one_of(seat_counts), Published(lambda: {"enum": seat_counts()})]


class RulesRequest(Strict):
    """House rules. Whatever is left out takes the variant's default."""

    tie_lead: TieLead = "same"
    """Who leads after a tied round: the `same` seat again, or the `tier`, whose card made the tie."""
    iron_hand: IronHand = "blind"
    """Whether players see their own cards in the iron hand."""
    concede: bool | None = None
    """Whether a seat may give a hand up on its turn. By default only in Argentine truco."""
    target: int | None = None
    """The score that wins. Only Argentine truco has a choice: 30 or 15."""


class DealRequest(Strict):
    """One chosen deal."""

    hands: list[list[str]]
    """Three cards for each seat, in slot order."""
    vira: str | None = None
    """Required in Paulista and Simplificado, and null elsewhere."""


class PracticeRequest(Strict):
    """A chosen start. After the last of its deals the table shuffles as usual, and a rematch starts from 0–0."""

    score: Annotated[list[int], Field(min_length=2, max_length=2)] = [0, 0]
    """By team."""
    leader: SeatNumber | None = None
    """Who leads the first hand; drawn at random if left out."""
    deals: Annotated[list[DealRequest], Field(max_length=100)] = []
    """Dealt in order. Each card is from the variant's deck, and at most once in a deal."""


class RoomRequest(Strict):
    """A new table. Every field is optional."""

    variant: Annotated[VariantName, _one_of(VARIANTS.keys)] = "paulista"
    players: SeatCount = 4
    """How many seats: one of the variant's `players`. Two play heads-up."""
    start: Start = "when_full"
    """`by_host` waits for the host, so that friends can settle who partners whom."""
    turn_seconds: Annotated[int, Field(ge=1, le=LONGEST_TURN_SECONDS)] | None = 30
    """The time for each move, or null for no clock."""
    bot_delay_ms: Annotated[int, Field(ge=0, le=60_000)] = 700
    """A house bot's pause before it acts, whatever it holds."""
    public: bool = False
    """Whether `GET /v1/rooms` lists it."""
    rules: RulesRequest = RulesRequest()
    """House rules."""
    practice: PracticeRequest | None = None
    """A chosen score and chosen cards. Everyone at the table is told so by `room.practice`."""


class SeatRequest(Strict):
    """Takes a seat."""

    name: Name
    """Shown to everyone at the table. It needs a visible character, and holds no line break or control character."""
    seat: SeatNumber | None = None
    """The lowest free seat if left out."""


class BotRequest(Strict):
    """Seats a house bot."""

    bot: BotName = "duck"
    """`duck` plays to win, `steady` never calls, and `random` picks any legal action but `concede`."""
    seat: SeatNumber | None = None
    """The lowest free seat if left out."""
