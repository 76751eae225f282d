"""What a hand can wait on: a card, the answer to a bet, a decision. An engine stacks these in order of priority."""

from abc import ABC, abstractmethod
from typing import ClassVar, Generic, TypeVar

from msgspec.structs import replace

from . import duels
from .actions import Action, Topic
from .options import HouseRules
from .state import Hand, Outcome, scored
from .variant import Variant
from .views import Ending, HandResult, HandView, PrivateView

OwnAction = TypeVar("OwnAction", bound=Action)


class TableRules:
    """A variant at one size of table, with the defaults of its house rules filled in."""

    def __init__(self, variant: Variant, players: int, rules: HouseRules) -> None:
        defaults = {name: values[0] for name, values in variant.options.items() if getattr(rules, name) is None}
        self.rules = rules = replace(rules, **defaults)
        self.variant, self.players = variant.under(rules), players
        self.ladder = self.variant.ladder
        assert rules.target is not None, "every variant has a default target"
        self.target = rules.target
        self.teams = (tuple(range(0, players, 2)), tuple(range(1, players, 2)))

    def value(self, hand: Hand) -> int:
        """What the hand is worth now."""
        return self.ladder[hand.stake.step]

    def opponents(self, hand: Hand, seat: int) -> tuple[int, ...]:
        """The seats that may answer a call by `seat`."""
        return self.teams[1 - seat % 2] if hand.duel is None else (duels.opponent(seat),)


class Question(ABC, Generic[OwnAction]):
    """One part of a hand's rules. It keeps no state: whether it is open is read from the hand."""

    topic: ClassVar[Topic]
    """The actions that it owns."""

    def __init__(self, table: TableRules) -> None:
        self.table = table

    def is_played(self) -> bool:
        """Whether it can ever arise at this table. If not, it only explains why its actions are refused."""
        return True

    def prepare(self, hand: Hand) -> Hand:
        """A hand that was just dealt, with whatever this question keeps in it."""
        return hand

    def waiting_for(self, hand: Hand) -> tuple[int, ...]:
        """The seats that may answer, in seat order. Empty unless the question is open."""
        return ()

    @abstractmethod
    def legal(self, hand: Hand, seat: int) -> list[Action]:
        """Its answers if it is open, or else the ways to open it. Called only while nothing above it is open."""

    @abstractmethod
    def why_not(self, hand: Hand, seat: int, action: OwnAction) -> str:
        """The rule that keeps one of its own actions out of `legal`."""

    def why_first(self) -> str | None:
        """The refusal of every action below it while it is open. With `None`, each gives its own."""
        return None

    @abstractmethod
    def apply(self, hand: Hand, seat: int, action: OwnAction) -> Hand:
        """The hand after a legal action, which adds exactly one event."""

    def show(self, hand: Hand, view: HandView) -> None:
        """Fills in its part of the public view, from public facts alone."""

    def show_private(self, hand: Hand | None, views: list[PrivateView]) -> None:
        """Fills in each view with what its own seat, `you`, may know."""

    def show_result(self, hand: Hand, result: HandResult) -> None:
        """Fills in its part of a finished hand."""


class Bet(Question[OwnAction]):
    """A question that one team puts to the other. `accept` and `fold` go to the highest bet that is open."""


def end(hand: Hand, winner: int | None, points: int, ending: Ending) -> Hand:
    """The hand, finished and paid."""
    return replace(hand, score=scored(hand.score, winner, points), outcome=Outcome(winner, points, ending))


def after_side_bet(hand: Hand, winner: int, points: int, target: int, ending: Ending) -> Hand:
    """The hand with an envido or a flor paid. If that wins the match, the hand ends and scores nothing more."""
    hand = replace(hand, score=scored(hand.score, winner, points))
    return end(hand, None, 0, ending) if hand.score[winner] >= target else hand
