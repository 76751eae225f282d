"""What Argentine truco adds to rounds and calls: the envido, the mano's ties, and the price of going to the mazo."""

from msgspec.structs import replace

from ..actions import ACCEPT, ENVIDO, FOLD, Action
from ..engine import Engine
from ..state import Deal, Envido, Hand, Outcome, Score, scored
from ..views import HandResult, HandView, PrivateView, Showdown
from . import envido
from .cards import counting_cards, envido_count


def _bet(hand: Hand) -> Envido:
    """Every Argentine hand is opened with one."""
    assert hand.envido is not None
    return hand.envido


class ArgentineEngine(Engine):
    def open(self, number: int, leader: int, score: Score, deal: Deal) -> Hand:
        bet = Envido(tuple(map(envido_count, deal.hands)), falta=self.target - max(score))
        return replace(super().open(number, leader, score, deal), envido=bet)

    def waiting_for(self, hand: Hand) -> tuple[int, ...]:
        bet = _bet(hand)
        return self.teams[1 - bet.chain[-1]["seat"] % 2] if envido.is_waiting(bet) else super().waiting_for(hand)

    def legal(self, hand: Hand, seat: int) -> list[Action]:
        bet = _bet(hand)
        if envido.is_waiting(bet):
            return [ACCEPT, FOLD, *(ENVIDO[call] for call in envido.next_calls(envido.chain_of(bet)))]
        actions = super().legal(hand, seat)
        if self.why_no_envido(hand, seat) is None:
            actions += ENVIDO.values()
        return actions

    def why_no_envido(self, hand: Hand, seat: int) -> str | None:
        """The rule that keeps `seat` from opening an envido, if one does."""
        if _bet(hand).chain:
            return "the envido is played at most once a hand"
        if hand.takers:
            return "an envido can be opened only in the first round"
        if hand.stake.step:
            return "an envido cannot be opened once a truco has been accepted"
        if (seat - hand.leader) % self.players < len(hand.table):
            return "an envido can be opened only by a seat that has not yet played a card"
        return None

    def why_not(self, hand: Hand, seat: int, action: Action) -> str:
        kind, waiting = action["type"], envido.is_waiting(_bet(hand))
        if kind in ("play_face_down", "decide"):
            return f"{kind} belongs to the Brazilian games, and this table plays Argentine truco"
        if kind in envido.CALLS:
            return (not waiting and self.why_no_envido(hand, seat)) or envido.why_not(_bet(hand), kind)
        if waiting:
            return "an envido is waiting for its answer, and is settled first"
        return super().why_not(hand, seat, action)

    def apply(self, hand: Hand, seat: int, action: Action) -> Hand:
        bet, kind = _bet(hand), action["type"]
        if kind in envido.CALLS:
            bet = replace(bet, chain=(*bet.chain, {"seat": seat, "type": kind}))
            return replace(hand, envido=bet, events=(*hand.events, {"seat": seat, "type": kind}))
        if not envido.is_waiting(bet):
            return super().apply(hand, seat, action)
        bet = envido.accept(bet, hand.leader) if kind == "accept" else envido.refuse(bet)
        assert bet.result is not None
        hand = replace(
            hand,
            envido=bet,
            score=scored(hand.score, bet.result["winner"], bet.result["points"]),
            events=(*hand.events, {"seat": seat, "type": kind, "bet": "envido"}),
        )
        return self.end(hand, None, 0, "envido") if max(hand.score) >= self.target else hand

    def after_three_ties(self, hand: Hand) -> Hand:
        return self.end(hand, hand.leader % 2, self.value(hand), "rounds")

    def concede_value(self, hand: Hand) -> int:
        return self.value(hand) + (self.why_no_envido(hand, hand.to_play) is None)

    def view(self, hand: Hand) -> HandView:
        view, bet = super().view(hand), _bet(hand)
        view["envido"] = envido.view(bet) if bet.chain else None
        too_late = bet.chain or hand.takers or hand.stake.step
        view["envido_openings"] = {} if too_late else envido.openings(bet.falta)
        return view

    def private_view(self, hand: Hand | None, seat: int | None) -> PrivateView:
        view = super().private_view(hand, seat)
        view["envido_count"] = None if hand is None or seat is None else _bet(hand).counts[seat]
        return view

    def result(self, hand: Hand, outcome: Outcome) -> HandResult:
        result, bet = super().result(hand, outcome), _bet(hand)
        result["envido"] = bet.result
        result["showdown"] = self.showdown(hand) if bet.said else None
        return result

    def showdown(self, hand: Hand) -> Showdown:
        said = _bet(hand).said
        seat = envido.best_seat(said)
        # Played cards come first, so that no hidden card is shown where a public one proves the same count.
        played = [event.get("card") for event in hand.events if event["seat"] == seat]
        dealt = [card for card in (*played, *hand.held[seat]) if card]
        return {"said": [*said], "seat": seat, "cards": sorted(counting_cards(dealt))}
