"""A table as one frozen value. These are stored as they are, so a change to a field is a change of stored format."""

from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from ..protocol.server_frames import BotName, Start, Status
from ..rules.catalog import game_for
from ..rules.game import Game
from ..rules.options import HouseRules
from ..rules.state import Deal, Match, Score
from .events import Event


class Terms(Struct, frozen=True, dict=True):
    """What a table's creator chose. It never changes."""

    variant: str
    players: int
    rules: HouseRules
    start: Start
    turn_seconds: int | None
    bot_delay_ms: int
    public: bool
    practice: bool

    @cached_property
    def game(self) -> Game:
        return game_for(self.variant, self.players, self.rules)


class Script(Struct, frozen=True, omit_defaults=True):
    """What is left of a practice table's chosen start."""

    score: Score = (0, 0)
    leader: int | None = None
    deals: tuple[Deal, ...] = ()


class Seat(Struct, frozen=True, omit_defaults=True):
    """A person, who has a token, or a house bot."""

    name: str
    token_hash: str | None = None
    bot: BotName | None = None
    stand_in: bool = False
    """The Duck, in a seat that was freed during a match."""
    hello_seq: int = 0
    """The `seq` of the latest `hello`, which tells its socket from older ones."""
    node: str | None = None
    """The server process that holds that socket, while it is open."""
    gone_at: float | None = None
    """Since when a match has been without this person's socket. `None` once the seat is away."""
    timeouts: int = 0
    """In a row."""
    away: bool = False


class Claim(Struct, frozen=True):
    """One socket's hold on a seat."""

    seat: int
    token_hash: str
    hello_seq: int


class Receipt(Struct, frozen=True):
    """A seat's last applied `act`, kept so that sending it again repeats the `ack`."""

    id: str
    turn: int
    seq: int


class Room(Struct, frozen=True, omit_defaults=True):
    id: str
    terms: Terms
    host_hash: str
    seats: tuple[Seat | None, ...]
    receipts: tuple[Receipt | None, ...]
    seq: int = 0
    turn: int = 0
    match: Match | None = None
    tally: Score = (0, 0)
    script: Script = Script()
    asked_at: float = 0.0
    """When the present question's clock started."""
    expires_at: float = 0.0
    events: tuple[Event, ...] = ()
    """What happened in the change that made this room."""

    def reporting(self, event: Event) -> "Room":
        return replace(self, events=(*self.events, event))

    def without_events(self) -> "Room":
        """The room that the next step starts from."""
        return replace(self, events=()) if self.events else self

    @property
    def game(self) -> Game:
        return self.terms.game

    @property
    def status(self) -> Status:
        if self.match is None:
            return "waiting"
        return "playing" if self.match.winner is None else "finished"

    @property
    def running(self) -> bool:
        """A match is on, and someone is there for it. A table set up with bots alone plays its one match out."""
        if self.match is None or self.match.winner is not None:
            return False
        deserted = False
        for seat in self.seats:
            if seat is None or seat.away or seat.stand_in:
                deserted = True
            elif seat.bot is None:
                return True
        return not deserted

    @property
    def paused(self) -> bool:
        return self.status == "playing" and not self.running

    @property
    def free_seats(self) -> list[int]:
        """Those that a newcomer may take: the empty ones, and then those where the Duck only stood in."""
        if self.status == "playing":
            return []
        empty = [number for number, seat in enumerate(self.seats) if seat is None]
        return empty + [number for number, seat in enumerate(self.seats) if seat and seat.stand_in]

    @property
    def listed(self) -> bool:
        return self.terms.public and bool(self.free_seats)
