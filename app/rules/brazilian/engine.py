"""What the Brazilian games add to rounds and calls: face-down play, the final hand and the iron hand."""

from msgspec.structs import replace

from ..actions import DECIDE, PLAY_FACE_DOWN, Action
from ..engine import Engine
from ..state import Deal, Hand, Score, Stake
from ..views import HandView, PrivateView


class BrazilianEngine(Engine):
    def open(self, number: int, leader: int, score: Score, deal: Deal) -> Hand:
        hand = super().open(number, leader, score, deal)
        there = [team for team in (0, 1) if score[team] == self.variant.final_at]
        if len(there) == 2:
            return replace(hand, kind="iron")
        return replace(hand, kind="final", deciding=there[0]) if there else hand

    def waiting_for(self, hand: Hand) -> tuple[int, ...]:
        return super().waiting_for(hand) if hand.deciding is None else self.teams[hand.deciding]

    def legal(self, hand: Hand, seat: int) -> list[Action]:
        return super().legal(hand, seat) if hand.deciding is None else [*DECIDE]

    def plays(self, hand: Hand, seat: int) -> list[Action]:
        plays = super().plays(hand, seat)
        if hand.takers and hand.kind != "iron":
            plays += [PLAY_FACE_DOWN[slot] for slot, card in enumerate(hand.held[seat]) if card]
        return plays

    def why_not(self, hand: Hand, seat: int, action: Action) -> str:
        kind, final_hand = action["type"], f"the hand of {self.variant.final_at}"
        if kind.endswith("envido"):
            return f"{kind} belongs to Argentine truco, and this table plays {self.variant.name}"
        if hand.deciding is not None:
            return f"your team must first decide whether to play {final_hand}"
        if kind == "decide" and hand.kind == "final":
            return f"{final_hand} is already decided, and the first decision binds"
        if kind == "decide":
            return "there is nothing to decide: only a final hand opens with a decision"
        if kind in ("truco", "raise") and not self.takes_calls(hand):
            return f"nobody may call in {'the iron hand' if hand.kind == 'iron' else final_hand}"
        if kind == "play_face_down" and hand.kind == "iron":
            return "no card is played face-down in the iron hand"
        if kind == "play_face_down" and not hand.takers:
            return "a card can be played face-down only from the second round"
        return super().why_not(hand, seat, action)

    def apply(self, hand: Hand, seat: int, action: Action) -> Hand:
        if action["type"] == "play_face_down":
            return self.play(hand, seat, action["slot"], face_down=True)
        if action["type"] != "decide":
            return super().apply(hand, seat, action)
        play = action["play"]
        hand = replace(hand, deciding=None, events=(*hand.events, {"seat": seat, "type": "decide", "play": play}))
        return replace(hand, stake=Stake(1)) if play else self.end(hand, 1 - seat % 2, self.value(hand), "declined")

    def view(self, hand: Hand) -> HandView:
        view = super().view(hand)
        if hand.deciding is not None:
            view["decision"] = {"team": hand.deciding, "play": self.ladder[1], "fold": self.ladder[0]}
        return view

    def private_view(self, hand: Hand | None, seat: int | None) -> PrivateView:
        if hand is None or seat is None:
            return super().private_view(None, seat)
        if hand.kind == "iron" and self.rules.iron_hand == "blind":
            view = super().private_view(None, seat)
            view["cards"] = [{"slot": slot, "card": None} for slot, card in enumerate(hand.held[seat]) if card]
            return view
        view = super().private_view(hand, seat)
        if hand.deciding == seat % 2:
            for partner in set(self.teams[seat % 2]) - {seat}:
                view["partner_cards"] = super().private_view(hand, partner)["cards"]
        return view
