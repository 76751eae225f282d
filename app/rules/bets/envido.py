"""The envido, a side bet on the best count. What its chains are worth is in `argentine.envido`."""

from typing import assert_never

from msgspec.structs import replace

from ..actions import ACCEPT, ENVIDO, FOLD, Action, AnswerAction, EnvidoAction, EnvidoCall
from ..argentine.cards import Argentine
from ..argentine.envido import accepted_value, best_seat, next_calls, openings, refused_value, showdown
from ..questions import Bet, TableRules, end
from ..state import Envido, Hand, scored
from ..views import EnvidoResult, HandResult, HandView, PrivateView, Showdown


def _envido(hand: Hand) -> Envido:
    assert hand.envido is not None, "every hand of a table that plays the envido is prepared with one"
    return hand.envido


def _calls(envido: Envido) -> list[EnvidoCall]:
    return [link["type"] for link in envido.chain]


class EnvidoBet(Bet[EnvidoAction | AnswerAction]):
    topic = "envido"

    def __init__(self, table: TableRules) -> None:
        super().__init__(table)
        assert isinstance(table.variant, Argentine), "only the Spanish deck has counts"
        self.variant = table.variant

    def prepare(self, hand: Hand) -> Hand:
        counts = tuple(self.variant.envido_count([*filter(None, cards)], hand.vira) for cards in hand.held)
        return replace(hand, envido=Envido(counts, falta=self.table.target - max(hand.score)))

    def waiting_for(self, hand: Hand) -> tuple[int, ...]:
        envido = _envido(hand)
        return self.table.teams[1 - envido.chain[-1]["seat"] % 2] if envido.chain and envido.result is None else ()

    def why_too_late(self, hand: Hand) -> str | None:
        """The rule that keeps every seat from opening an envido, if one does."""
        if _envido(hand).chain:
            return "the envido is played at most once a hand"
        if hand.takers:
            return "an envido can be opened only in the first round"
        if hand.stake.step:
            return "an envido cannot be opened once a truco has been accepted"
        return None

    def why_not_open(self, hand: Hand, seat: int) -> str | None:
        """The rule that keeps `seat` from opening an envido, if one does."""
        reason = self.why_too_late(hand)
        if reason is None and (seat - hand.leader) % self.table.players < len(hand.table):
            return "an envido can be opened only by a seat that has not yet played a card"
        return reason

    def legal(self, hand: Hand, seat: int) -> list[Action]:
        if self.waiting_for(hand):
            return [ACCEPT, FOLD, *(ENVIDO[call] for call in next_calls(_calls(_envido(hand))))]
        return [] if self.why_not_open(hand, seat) else [*ENVIDO.values()]

    def why_not(self, hand: Hand, seat: int, action: EnvidoAction | AnswerAction) -> str:
        if not self.waiting_for(hand) and (reason := self.why_not_open(hand, seat)):
            return reason
        call, last = action["type"], _envido(hand).chain[-1]["type"]
        if call != last:
            return f"{call} cannot follow {last}: a chain never goes back down"
        return f"{call} is called {'at most twice' if call == 'envido' else 'only once'} in a chain"

    def why_first(self) -> str:
        return "an envido is waiting for its answer, and is settled first"

    def apply(self, hand: Hand, seat: int, action: EnvidoAction | AnswerAction) -> Hand:
        envido, kind = _envido(hand), action["type"]
        result: EnvidoResult
        match kind:
            case "envido" | "real_envido" | "falta_envido":
                envido = replace(envido, chain=(*envido.chain, {"seat": seat, "type": kind}))
                return replace(hand, envido=envido, events=(*hand.events, {"seat": seat, "type": kind}))
            case "accept":
                envido = replace(envido, said=showdown(envido.counts, hand.leader))
                result = {"winner": best_seat(envido.said) % 2, "points": accepted_value(_calls(envido), envido.falta)}
            case "fold":
                result = {"winner": 1 - seat % 2, "points": refused_value(_calls(envido))}
            case _:  # pragma: no mutate
                assert_never(kind)
        hand = replace(
            hand,
            envido=replace(envido, result=result),
            score=scored(hand.score, result["winner"], result["points"]),
            events=(*hand.events, {"seat": seat, "type": kind, "bet": "envido"}),
        )
        return end(hand, None, 0, "envido") if max(hand.score) >= self.table.target else hand

    def show(self, hand: Hand, view: HandView) -> None:
        """Built from what was said: it never reads `envido.counts`."""
        envido = _envido(hand)
        view["envido"] = None
        view["envido_openings"] = {} if self.why_too_late(hand) else openings(envido.falta)
        if envido.chain:
            calls = _calls(envido)
            raises = next_calls(calls) if envido.result is None else ()
            view["envido"] = {
                "chain": [*envido.chain],
                "accept": accepted_value(calls, envido.falta),
                "fold": refused_value(calls),
                "raises": {call: accepted_value([*calls, call], envido.falta) for call in raises},
                "said": [*envido.said],
                "result": envido.result,
            }

    def show_private(self, hand: Hand | None, seat: int | None, view: PrivateView) -> None:
        view["envido_count"] = None if hand is None or seat is None else _envido(hand).counts[seat]

    def show_result(self, hand: Hand, result: HandResult) -> None:
        envido = _envido(hand)
        result["envido"] = envido.result
        result["showdown"] = self.proof(hand) if envido.said else None

    def proof(self, hand: Hand) -> Showdown:
        """What was said, and the cards that make the best count."""
        said = _envido(hand).said
        seat = best_seat(said)
        # Played cards come first, so that no hidden card is shown where a public one proves the same count.
        played = [event.get("card") for event in hand.events if event["seat"] == seat]
        dealt = [card for card in (*played, *hand.held[seat]) if card]
        return {"said": [*said], "seat": seat, "cards": sorted(self.variant.counting_cards(dealt, hand.vira))}
