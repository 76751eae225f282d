"""A hand that a test sets up and plays in a few words."""

import pytest

from app.rules.catalog import game_for
from app.rules.errors import IllegalAction
from app.rules.options import HouseRules
from app.rules.setup import checked_deal

BRAZILIAN = ("paulista", "mineiro", "simplificado")
VARIANTS = (*BRAZILIAN, "argentino")
"""The variants that scenes have ready-made cards for. Tests that need no chosen cards read the catalog."""

# Slot 0 of each seat beats slot 1 of any, which beats slot 2; cards in one slot tie, and none is a manilha.
_LEVEL = {
    **dict.fromkeys(BRAZILIAN, "3d 2d Kd / 3s 2s Ks / 3h 2h Kh / 3c 2c Kc"),
    "argentino": "3e 2b 4o / 3b 2o 4c / 3o 2c 4e / 3c 2e 4b",
}
_VIRA = {"paulista": "Qd", "simplificado": "Qd"}


class Scene:
    """`Scene("paulista", "4c Qh 3d / Kd 6s 2h", vira="7d").play("0 3d, 1 truco, 0 accept, 1 Kd")`.

    A move is a seat and then a card, `down` and a card, `yes` or `no` for the final hand, or an action's type.
    """

    def __init__(self, variant="paulista", hands=None, *, vira=None, players=4, score=(0, 0), leader=0, **rules):
        self.hands = [cards.split() for cards in (hands or _LEVEL[variant]).split("/")][:players]
        self.game = game_for(variant, len(self.hands), HouseRules(**rules))
        self.deal = checked_deal(self.game, self.hands, vira or _VIRA.get(variant))
        self.match = self.game.start(self.deal, leader, score)

    def action(self, move):
        seat, *words = move.split()
        seat, word = int(seat), words[-1]
        if word in self.hands[seat]:
            return seat, {
                "type": "play_face_down" if words[0] == "down" else "play",
                "slot": self.hands[seat].index(word),
            }
        return seat, {"type": "decide", "play": word == "yes"} if word in ("yes", "no") else {"type": word}

    def play(self, moves):
        for move in filter(str.strip, moves.split(",")):
            self.match = self.game.apply(self.match, *self.action(move))
        return self

    def deal_again(self):
        self.match = self.game.deal(self.match, self.deal)
        return self

    def refusal(self, move, error=IllegalAction):
        with pytest.raises(error) as refused:
            self.game.apply(self.match, *self.action(move))
        return str(refused.value)

    def legal(self, seat):
        """The types of the seat's legal actions."""
        return {action["type"] for action in self.game.legal(self.match, seat)}

    def private(self, seat):
        return self.game.private_view(self.match, seat)

    @property
    def public(self):
        return self.game.public_view(self.match)

    @property
    def hand(self):
        return self.public["hand"]

    @property
    def last_hand(self):
        return self.public["last_hand"]

    @property
    def waiting_for(self):
        return self.public["waiting_for"]

    @property
    def score(self):
        return self.public["match"]["score"]

    @property
    def winner(self):
        return self.public["match"]["winner"]

    @property
    def outcome(self):
        """`(winner, points, ending)` of a hand that is over."""
        assert self.hand is None, "the hand is not over"
        return self.last_hand["winner"], self.last_hand["points"], self.last_hand["ending"]

    def play_slots(self, *slots):
        """Plays a round for each slot, in which every seat plays that slot."""
        for slot in slots:
            for _ in self.hands:
                self.match = self.game.apply(self.match, self.hand["to_play"], {"type": "play", "slot": slot})
        return self


def with_rounds(variant, outcomes, players=4, **terms):
    """A scene in which slot n takes round n for team `A` or `B`, or ties it (`T`): `with_rounds("mineiro", "ATB")`."""
    suits, high, low = ("dshc", "332", "QJK") if variant in BRAZILIAN else ("eboc", "332", "456")
    lows = (rank + suit for rank in low for suit in suits)
    hands = [[] for _ in range(players)]
    for slot, outcome in enumerate(outcomes.ljust(3, "T")):
        for seat, cards in enumerate(hands):
            is_high = seat < 2 and outcome in ("T", "AB"[seat])
            cards.append(high[slot] + suits[2 * (slot % 2) + seat] if is_high else next(lows))
    # The last king is never dealt, and turns up the aces, of which none is.
    return Scene(variant, " / ".join(map(" ".join, hands)), vira="Kc" if variant in _VIRA else None, **terms)
