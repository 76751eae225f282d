"""What the Brazilian games add to rounds and calls: face-down play, the final hand and the iron hand."""

from typing import Any

from msgspec.structs import replace

from ..actions import PLAY_FACE_DOWN, Action, PlayAction, topic_of
from ..bets.truco import TrucoBet
from ..engine import Engine
from ..questions import Question
from ..state import Deal, Hand, Score
from ..turn import CardQuestion, Concession
from ..views import PrivateView
from .decision import Decision


class BrazilianCard(CardQuestion):
    def legal(self, hand: Hand, seat: int) -> list[Action]:
        plays = super().legal(hand, seat)
        if hand.takers and hand.kind != "iron":
            plays += [PLAY_FACE_DOWN[slot] for slot, card in enumerate(hand.held[seat]) if card]
        return plays

    def why_not(self, hand: Hand, seat: int, action: PlayAction) -> str:
        if action["type"] == "play_face_down" and hand.kind == "iron":
            return "no card is played face-down in the iron hand"
        if action["type"] == "play_face_down" and not hand.takers:
            return "a card can be played face-down only from the second round"
        return super().why_not(hand, seat, action)  # pragma: no mutate (it reads only the hand)

    def show_private(self, hand: Hand | None, views: list[PrivateView]) -> None:
        if hand is None or hand.kind != "iron" or self.table.rules.iron_hand == "open":
            super().show_private(hand, views)
            return
        for view in views:
            if (seat := view["you"]) is not None:
                view["cards"] = [{"slot": slot, "card": None} for slot, card in enumerate(hand.held[seat]) if card]


class BrazilianEngine(Engine):
    def stack(self) -> tuple[Question[Any], ...]:
        return Decision(self), Concession(self), TrucoBet(self), BrazilianCard(self)

    def open(self, number: int, leader: int, score: Score, deal: Deal) -> Hand:
        hand = super().open(number, leader, score, deal)
        there = [team for team in (0, 1) if score[team] == self.variant.final_at]
        if len(there) == 2:
            return replace(hand, kind="iron")
        if not there:
            return hand
        shown = {seat: deal.hands[seat] for seat in self.teams[there[0]] if self.players != 2}
        return replace(hand, kind="final", deciding=there[0], shown=shown)

    def why_not(self, hand: Hand, seat: int, action: Action) -> str:
        if topic_of(action) in ("envido", "flor"):
            return f"{action['type']} belongs to Argentine truco and its kin, and this table plays {self.variant.name}"
        return super().why_not(hand, seat, action)
