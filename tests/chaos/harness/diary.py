"""What the clients of one table sent and saw. The judge reads nothing else."""

from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct
from msgspec.json import encode

Json = dict[str, Any]
PRIVATE = ("you", "cards", "partner_cards", "team_cards", "legal", "envido_count", "flor_count", "shown_cards")


def digest(value: object) -> int:
    return hash(encode(value, order="sorted"))


class Act(Struct):
    """An action as it was first sent, and every answer that it got."""

    seat: int
    turn: int
    action: Json
    card: str | None
    """What the seat held in that slot, if it could see."""
    proper: bool = True
    """False if `legal` did not list it."""
    acks: list[int] = []
    """The `seq` in each."""
    cut_off: bool = False
    """The socket ended before any answer came."""
    overtaken: bool = False
    """After that, the table was found to have moved on already."""


class View(Struct, gc=False):
    """A state frame, boiled down to what must agree with other frames."""

    seq: int
    turn: int
    status: str
    matches: int
    """How many have finished."""
    table: int
    """A digest of all that is public, the time aside."""
    game: int
    """A digest of what only a turn can change."""
    private: int
    may_defer: bool
    """It can change within a turn, as partners go and come back."""
    events: int
    """A digest of the events of the hand in play."""
    floor: tuple[int, int]
    """The highest `seq` and `turn` that anyone at the table had been told of when this socket said hello."""

    @classmethod
    def of(cls, state: Json, floor: tuple[int, int]) -> "View":
        room, hand = state["room"], state["hand"]
        game = digest([state["match"], hand, state["last_hand"], state["waiting_for"]])
        private = digest([state.get(name) for name in PRIVATE])
        table, events = digest([room, state["turn"], game]), digest(hand["events"] if hand else [])
        moment = state["seq"], state["turn"], room["status"], sum(room["tally"])
        return cls(*moment, table, game, private, state.get("may_defer", False), events, floor)


@dataclass
class Diary:
    room_id: str
    people: set[int]
    """The seats that are not house bots."""
    acts: dict[str, Act] = field(default_factory=dict)
    views: dict[int | None, list[View]] = field(default_factory=dict)
    """By seat, in the order of arrival, over all of its sockets. `None` is the spectator."""
    surprises: list[str] = field(default_factory=list)
    """Answers that the protocol does not allow."""
    history: list[Json] = field(default_factory=list)
    """What `GET …/history` said at the end."""
    results: dict[str, Json] = field(default_factory=dict)
    """By match id, the score and the winner of each match whose end someone saw."""
    dealt: dict[tuple[str, int, int], list[str]] = field(default_factory=dict)
    """By match id, seat and hand number, the three cards that the seat was shown."""
    seq: int = 0
    turn: int = 0
    """With `seq`, the highest that anyone has been told of."""

    def told(self, seq: int, turn: int) -> None:
        self.seq, self.turn = max(self.seq, seq), max(self.turn, turn)

    def note(self, state: Json) -> None:
        """What the archive must agree with."""
        room, cards = state["room"], [held["card"] for held in state["cards"]]
        if room["status"] == "finished":
            self.results[room["match_id"]] = {name: state["match"][name] for name in ("score", "winner")}
        elif len(cards) == 3 and all(cards):
            self.dealt[room["match_id"], state["you"], state["hand"]["number"]] = cards

    @property
    def latest(self) -> View | None:
        return max((views[-1] for views in self.views.values() if views), key=lambda view: view.seq, default=None)

    @property
    def finished(self) -> bool:
        """Everyone has seen the end of the last match."""
        last = [views[-1] if views else None for views in self.views.values()]
        return all(view and view.status == "finished" and view.turn == self.turn for view in last)
