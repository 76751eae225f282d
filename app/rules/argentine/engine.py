"""What the Spanish deck adds to rounds and calls: flor, envido, the mano's ties, and the price of the mazo."""

from typing import Any

from ..actions import Action
from ..bets.envido import EnvidoBet
from ..bets.flor import FlorBet
from ..bets.truco import TrucoBet
from ..engine import Engine
from ..questions import Question, TableRules, end
from ..state import Hand
from ..turn import CardQuestion, Concession


class ArgentineCard(CardQuestion):
    def after_three_ties(self, hand: Hand) -> Hand:
        return end(hand, hand.leader % 2, self.table.value(hand), "rounds")


class Mazo(Concession):
    """Costs one point more while the seat could still open an envido."""

    def __init__(self, table: TableRules, envido: EnvidoBet) -> None:
        super().__init__(table)
        self.envido = envido

    def cost(self, hand: Hand) -> int:
        reason = self.envido.why_not_open(hand, hand.to_play)  # pragma: no mutate (that seat has no card on the table)
        return super().cost(hand) + (reason is None)


class ArgentineEngine(Engine):
    def stack(self) -> tuple[Question[Any], ...]:
        envido = EnvidoBet(self)
        return FlorBet(self), envido, Mazo(self, envido), TrucoBet(self), ArgentineCard(self)

    def why_not(self, hand: Hand, seat: int, action: Action) -> str:
        if action["type"] in ("play_face_down", "decide"):
            return f"{action['type']} belongs to the Brazilian games, and this table plays {self.variant.name}"
        return super().why_not(hand, seat, action)
