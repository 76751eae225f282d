"""What several house bots read from a frame."""

from ..protocol.server_frames import StateFrame
from ..rules.views import EnvidoView, FlorView, HandView, HeldCard

THREE = 10
"""The strength of a plain 3, in every variant."""


def open_envido(hand: HandView) -> EnvidoView | None:
    """The envido, while it waits for an answer. It is answered before any truco."""
    envido = hand.get("envido")
    return envido if envido and envido["result"] is None else None


def open_flor(hand: HandView) -> FlorView | None:
    """Flor against flor, while it waits for an answer."""
    flor = hand.get("flor")
    return flor if flor and flor["fold"] is not None else None


def partners_cards(state: StateFrame) -> dict[int, list[HeldCard]]:
    """By seat. Empty unless the team is deciding a final hand."""
    if state["partner_cards"] and state["you"] is not None:
        return {(state["you"] + 2) % 4: state["partner_cards"]}
    return {partner["seat"]: partner["cards"] for partner in state.get("team_cards", ())}
