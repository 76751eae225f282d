"""One hand of rounds and calls: what every variant shares. Each family adds its own rules in a subclass."""

from msgspec.structs import replace

from . import calls, rounds
from .actions import ACCEPT, CONCEDE, FOLD, PLAY, Action
from .options import HouseRules
from .state import Deal, Hand, Outcome, Score, scored
from .variant import Variant
from .views import Ending, Event, HandResult, HandView, PrivateView


class Engine:
    """Holds a table's fixed terms and no state: every method is a pure function of its arguments."""

    def __init__(self, variant: Variant, players: int, rules: HouseRules) -> None:
        self.variant, self.players, self.rules = variant, players, rules
        self.ladder = variant.ladder
        self.target = variant.targets[0] if rules.target is None else rules.target
        self.concede = variant.concede if rules.concede is None else rules.concede
        self.teams = (tuple(range(0, players, 2)), tuple(range(1, players, 2)))

    def open(self, number: int, leader: int, score: Score, deal: Deal) -> Hand:
        return Hand(number, leader, score, deal.vira, deal.hands, to_play=leader)

    def waiting_for(self, hand: Hand) -> tuple[int, ...]:
        stake = hand.stake
        if stake.waiting and stake.caller is not None:
            return self.teams[1 - stake.caller % 2]
        return (hand.to_play,)

    def legal(self, hand: Hand, seat: int) -> list[Action]:
        """What `seat`, which is waited for, may do. It never depends on which cards are held."""
        actions: list[Action] = [ACCEPT, FOLD] if hand.stake.waiting else self.plays(hand, seat)
        if self.takes_calls(hand) and (call := calls.open_to(hand.stake, seat, self.ladder)):
            actions.append(call)
        if self.concede and not hand.stake.waiting:
            actions.append(CONCEDE)
        return actions

    def plays(self, hand: Hand, seat: int) -> list[Action]:
        return [PLAY[slot] for slot, card in enumerate(hand.held[seat]) if card]

    def takes_calls(self, hand: Hand) -> bool:
        return hand.kind == "normal"

    def why_not(self, hand: Hand, seat: int, action: Action) -> str:
        """The rule that keeps `action` out of `legal`."""
        kind = action["type"]
        if kind in ("truco", "raise"):
            return calls.why_not(hand.stake, seat, self.ladder)
        if kind in ("accept", "fold"):
            return "no call is waiting for an answer"
        if kind == "concede" and not self.concede:
            return "this table's house rules do not allow concede"
        if kind == "concede":
            return "a hand is conceded only on your own turn: to refuse the call that is waiting, fold"
        if hand.stake.waiting:
            return "no card is played while a call is waiting for its answer"
        return "that slot holds no card: it was already played"

    def apply(self, hand: Hand, seat: int, action: Action) -> Hand:
        """The hand after a legal action, which adds exactly one event."""
        if action["type"] == "play":
            return self.play(hand, seat, action["slot"])
        event: Event = {"seat": seat, "type": action["type"]}
        if action["type"] in ("truco", "raise"):
            stake = calls.call(hand.stake, seat)
            if action["type"] == "raise":
                event["value"] = self.ladder[calls.asked_step(stake)]
            return replace(hand, stake=stake, events=(*hand.events, event))
        hand = replace(hand, events=(*hand.events, event))
        if action["type"] == "accept":
            return replace(hand, stake=calls.accept(hand.stake))
        if action["type"] == "fold":
            return self.end(hand, 1 - seat % 2, self.value(hand), "fold")
        return self.end(hand, 1 - seat % 2, self.concede_value(hand), "concede")

    def play(self, hand: Hand, seat: int, slot: int, face_down: bool = False) -> Hand:
        held, cards = list(hand.held), list(hand.held[seat])
        card = None if face_down else cards[slot]
        cards[slot] = None
        held[seat] = tuple(cards)
        event: Event = {"seat": seat, "type": "play_face_down" if face_down else "play", "card": card}
        hand = replace(
            hand,
            held=tuple(held),
            table=(*hand.table, {"seat": seat, "card": card}),
            events=(*hand.events, event),
            to_play=(seat + 1) % self.players,
        )
        return self.close_round(hand) if len(hand.table) == self.players else hand

    def close_round(self, hand: Hand) -> Hand:
        taker, tier = rounds.standing(hand.table, self.variant.strengths(hand.vira))
        leader = tier if tier is not None and self.rules.tie_lead == "tier" else taker
        if leader is None:
            leader = hand.table[0]["seat"]
        hand = replace(hand, table=(), takers=(*hand.takers, taker), to_play=leader)
        winner = rounds.hand_winner(rounds.teams_of(hand.takers))
        if winner is not None:
            return self.end(hand, winner, self.value(hand), "rounds")
        return self.after_three_ties(hand) if len(hand.takers) == 3 else hand

    def after_three_ties(self, hand: Hand) -> Hand:
        return self.end(hand, None, 0, "void")

    def end(self, hand: Hand, winner: int | None, points: int, ending: Ending) -> Hand:
        return replace(hand, score=scored(hand.score, winner, points), outcome=Outcome(winner, points, ending))

    def value(self, hand: Hand) -> int:
        return self.ladder[hand.stake.step]

    def concede_value(self, hand: Hand) -> int:
        return self.value(hand)

    def view(self, hand: Hand) -> HandView:
        """Built from public facts alone: it never reads `hand.held`."""
        stake, ladder = hand.stake, self.ladder
        return {
            "number": hand.number,
            "kind": hand.kind,
            "leader": hand.leader,
            "vira": hand.vira,
            "manilhas": [*self.variant.manilhas(hand.vira)],
            "value": ladder[stake.step],
            "next_value": calls.next_value(stake, ladder) if self.takes_calls(hand) else None,
            "concede_value": self.concede_value(hand) if self.concede else None,
            "call": {"seat": stake.caller, "value": ladder[stake.step + 1]}
            if stake.waiting and stake.caller is not None
            else None,
            "decision": None,
            "to_play": hand.to_play,
            "rounds": rounds.teams_of(hand.takers),
            "takers": [*hand.takers],
            "table": [*hand.table],
            "winning": rounds.standing(hand.table, self.variant.strengths(hand.vira))[0],
            "events": [*hand.events],
        }

    def private_view(self, hand: Hand | None, seat: int | None) -> PrivateView:
        """What `seat` alone may know. `legal` is left for the caller to fill."""
        held = () if hand is None or seat is None else hand.held[seat]
        return {
            "you": seat,
            "cards": [{"slot": slot, "card": card} for slot, card in enumerate(held) if card],
            "partner_cards": None,
            "legal": [],
        }

    def result(self, hand: Hand, outcome: Outcome) -> HandResult:
        return {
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
