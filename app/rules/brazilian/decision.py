"""The decision that opens a final hand: the team sees its own cards, and plays the hand or gives it up."""

from msgspec.structs import replace

from ..actions import DECIDE, Action, DecideAction
from ..questions import Question, end
from ..state import Hand, Stake, held_cards
from ..views import HandView, PrivateView


class Decision(Question[DecideAction]):
    topic = "decision"

    def is_played(self) -> bool:
        return self.table.variant.final_at is not None

    def waiting_for(self, hand: Hand) -> tuple[int, ...]:
        return () if hand.deciding is None else self.table.teams[hand.deciding]

    def legal(self, hand: Hand, seat: int) -> list[Action]:
        return [] if hand.deciding is None else [*DECIDE]

    def why_not(self, hand: Hand, seat: int, action: DecideAction) -> str:
        if hand.kind == "final":
            return f"the hand of {self.table.variant.final_at} is already decided, and the first decision binds"
        return "there is nothing to decide: only a final hand opens with a decision"

    def why_first(self) -> str:
        return f"your team must first decide whether to play the hand of {self.table.variant.final_at}"

    def apply(self, hand: Hand, seat: int, action: DecideAction) -> Hand:
        play = action["play"]
        hand = replace(hand, deciding=None, events=(*hand.events, {"seat": seat, "type": "decide", "play": play}))
        return replace(hand, stake=Stake(1)) if play else end(hand, 1 - seat % 2, self.table.value(hand), "declined")

    def show(self, hand: Hand, view: HandView) -> None:
        if hand.deciding is not None:
            view["decision"] = {"team": hand.deciding, "play": self.table.ladder[1], "fold": self.table.ladder[0]}

    def show_private(self, hand: Hand | None, views: list[PrivateView]) -> None:
        if hand is None or hand.kind != "final":
            return
        for view in views:
            if view["you"] in hand.shown:
                view["shown_cards"] = [
                    {"seat": seat, "cards": [{"slot": slot, "card": card} for slot, card in enumerate(cards)]}
                    for seat, cards in hand.shown.items()
                    if seat != view["you"]
                ]
        if hand.deciding is None:
            return
        team = self.table.teams[hand.deciding]
        for view in views:
            partners = [seat for seat in team if seat != view["you"]] if view["you"] in team else []
            if partners:
                view["team_cards"] = [{"seat": partner, "cards": held_cards(hand, partner)} for partner in partners]
            if len(partners) == 1:
                view["partner_cards"] = held_cards(hand, partners[0])
