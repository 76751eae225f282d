"""One hand, as a stack of questions. Each family of variants lists its own stack in a subclass.

The highest open question is the one that is asked. Those below it wait, and those above it may still be opened: so
an envido can answer a truco, and a truco cannot answer an envido.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from . import duels, rounds
from .actions import Action, topic_of
from .options import HouseRules
from .questions import Bet, Question, TableRules
from .state import Deal, Hand, Outcome, Score
from .variant import Variant
from .views import HandResult, HandView, PrivateView

Asked = tuple[Question[Any], tuple[int, ...]]


class Engine(TableRules, ABC):
    """Holds a table's fixed terms. Every method is a pure function of its arguments."""

    def __init__(self, variant: Variant, players: int, rules: HouseRules) -> None:
        super().__init__(variant, players, rules)
        self._stack = self.stack()
        self._by_topic = {question.topic: question for question in self._stack}
        self.questions = [question for question in self._stack if question.is_played()]
        self._from_asked = {each: self.questions[place::-1] for place, each in enumerate(self.questions)}
        """For each question: itself, and then those above it."""
        self._last_asked: tuple[Hand, Asked] | None = None  # pragma: no mutate (only a cache)

    @abstractmethod
    def stack(self) -> tuple[Question[Any], ...]:
        """The questions, highest priority first. The last is the card."""

    def open(self, number: int, leader: int, score: Score, deal: Deal) -> Hand:
        hand = Hand(number, leader, score, deal.vira, deal.hands, to_play=leader)
        for question in self.questions:
            hand = question.prepare(hand)
        return hand

    def open_duel(
        self, number: int, leader: int, score: Score, deal: Deal, index: int, spent: Sequence[str] = ()
    ) -> Hand:
        """It is opened with two seats' cards alone, so no bet knows of the others. Those yet to play keep theirs."""
        seats, hands = (leader, duels.opponent(leader)), [*enumerate(deal.hands)]
        theirs = tuple(cards if seat in seats else () for seat, cards in hands)
        hand = self.open(number, leader, score, Deal(theirs, deal.vira))
        held = tuple(() if duels.is_over_for(seat, index, leader) else cards for seat, cards in hands)
        return replace(hand, held=held, kind="duel", duel=index, spent=tuple(spent))

    def reopen(self, shown: HandView | HandResult, score: Score, deal: Deal) -> Hand:
        """The hand that this view or result shows, as it began."""
        if duel := shown.get("duel"):
            return self.open_duel(shown["number"], shown["leader"], score, deal, duel["index"], shown["spent"])
        return self.open(shown["number"], shown["leader"], score, deal)

    def asked(self, hand: Hand) -> Asked:
        """The highest open question, and the seats that it waits for."""
        # The views and the timers ask this of one hand several times in a row, and a hand never changes.
        if (last := self._last_asked) and last[0] is hand:  # pragma: no mutate (only a cache)
            return last[1]
        for question in self.questions:
            if seats := question.waiting_for(hand):
                break
        asked = question, seats
        self._last_asked = hand, asked  # pragma: no mutate (only a cache)
        return asked

    def legal(self, hand: Hand, seat: int, asked: Question[Any]) -> list[Action]:
        """What `seat`, which is waited for, may do: answer the question that is asked, or open one above it."""
        actions: list[Action] = []
        for question in self._from_asked[asked]:
            actions += question.legal(hand, seat)
        return actions

    def offering(self, hand: Hand, seat: int, asked: Question[Any], action: Action) -> Question[Any] | None:
        """The question that puts `action` in `legal`, if one does. It stops there, so it costs less than `legal`."""
        for question in self._from_asked[asked]:
            if action in question.legal(hand, seat):
                return question
        return None

    def owner(self, hand: Hand, action: Action) -> Question[Any]:
        """The question that an action belongs to. An answer with no side bet open is the truco's."""
        topic = topic_of(action)
        if topic != "answer":
            return self._by_topic[topic]
        asked, _ = self.asked(hand)
        return asked if isinstance(asked, Bet) else self._by_topic["truco"]

    def why_not(self, hand: Hand, seat: int, action: Action) -> str:
        """The rule that keeps `action` out of `legal`. A subclass explains the actions that its stack lacks."""
        owner, (asked, _) = self.owner(hand, action), self.asked(hand)
        must_wait = owner in self._stack[self._stack.index(asked) + 1 :]
        return (must_wait and asked.why_first()) or owner.why_not(hand, seat, action)

    def apply(self, hand: Hand, seat: int, action: Action) -> Hand:
        """The hand after a legal action, which adds exactly one event."""
        return self.owner(hand, action).apply(hand, seat, action)

    def view(self, hand: Hand) -> HandView:
        """Built from public facts alone: it never reads `hand.held`."""
        view: HandView = {
            "number": hand.number,
            "kind": hand.kind,
            "leader": hand.leader,
            "vira": hand.vira,
            "manilhas": [*self.variant.manilhas(hand.vira)],
            "value": self.value(hand),
            "next_value": None,
            "concede_value": None,
            "call": None,
            "decision": None,
            "to_play": hand.to_play,
            "rounds": rounds.teams_of(hand.takers),
            "takers": [*hand.takers],
            "table": [*hand.table],
            "winning": rounds.standing(hand.table, self.variant.strengths(hand.vira))[0],
            "events": [*hand.events],
        }
        if self.variant.piezas:
            view["piezas"] = [*self.variant.piezas]
        if hand.duel is not None:
            view["duel"], view["spent"] = duels.view(hand.duel, hand.leader), [*hand.spent]
        for question in self.questions:
            question.show(hand, view)
        return view

    def private_views(self, hand: Hand | None, seats: Sequence[int | None]) -> list[PrivateView]:
        """What each of these seats alone may know. `legal` is left for the caller to fill."""
        views: list[PrivateView] = [{"you": seat, "cards": [], "partner_cards": None, "legal": []} for seat in seats]
        for question in self.questions:
            question.show_private(hand, views)
        return views

    def result(self, hand: Hand, outcome: Outcome) -> HandResult:
        result: HandResult = {
            "number": hand.number,
            "kind": hand.kind,
            "leader": hand.leader,
            "vira": hand.vira,
            "manilhas": [*self.variant.manilhas(hand.vira)],
            "rounds": rounds.teams_of(hand.takers),
            "takers": [*hand.takers],
            "winner": outcome.winner,
            "points": outcome.points,
            "ending": outcome.ending,
            "score": [*hand.score],
            "events": [*hand.events],
        }
        if self.variant.piezas:
            result["piezas"] = [*self.variant.piezas]
        if hand.duel is not None:
            result["duel"], result["spent"] = duels.view(hand.duel, hand.leader), [*hand.spent]
        for question in self.questions:
            question.show_result(hand, result)
        return result
