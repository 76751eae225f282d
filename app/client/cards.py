"""Helpers for bots: a card's strength, an envido count, who is winning the round, and the unseen cards."""

from collections.abc import Mapping, Sequence

from ..protocol.server_frames import StateFrame
from ..rules.argentine import cards as argentine
from ..rules.catalog import VARIANTS
from ..rules.rounds import FACE_DOWN


def _strengths(state: StateFrame) -> Mapping[str, int]:
    hand = state["hand"] or state["last_hand"]
    return VARIANTS[state["room"]["variant"]].strengths(hand["vira"] if hand else None)


def strength(state: StateFrame, card: str | None) -> int:
    """How high `card` ranks in this hand, from 1 to 14. Equal strengths tie.

    In every variant a plain 3 is 10 and the four top cards are 11 to 14. `None`, a card that lies face-down, is 0.
    """
    if card is None:
        return FACE_DOWN
    try:
        return _strengths(state)[card]
    except (KeyError, TypeError):
        raise ValueError(f"{card!r} is not a card of the {state['room']['variant']} deck") from None


def envido_count(cards: Sequence[str]) -> int:
    """The Argentine count of some cards, such as `["7o", "6o", "1e"]`. Yours is `state["envido_count"]`."""
    if not cards:
        raise ValueError("an envido count needs at least one card")
    for card in cards:
        if card not in argentine.ARGENTINO.deck:
            raise ValueError(f"{card!r} is not a card of the argentino deck")
    return argentine.envido_count(cards)


def winning_team(state: StateFrame) -> int | None:
    """The team that takes the round as it stands, or `None` while the table is empty or tied. Yours is `you % 2`."""
    seat = state["hand"]["winning"] if state["hand"] else None
    return None if seat is None else seat % 2


def unseen(state: StateFrame) -> list[str]:
    """The cards that this state does not show, weakest first: in other hands, in the deck, or played face-down."""
    seen = {held["card"] for held in state["cards"] + (state["partner_cards"] or [])}
    seen |= {held["card"] for partner in state.get("team_cards", ()) for held in partner["cards"]}
    if hand := state["hand"]:
        seen |= {hand["vira"], *(event.get("card") for event in hand["events"])}
    strengths = _strengths(state)
    return sorted((card for card in strengths if card not in seen), key=strengths.__getitem__)
