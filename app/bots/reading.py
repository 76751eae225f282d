"""What several house bots read from a frame."""

from ..rules.views import EnvidoView, HandView

THREE = 10
"""The strength of a plain 3, in every variant."""


def open_envido(hand: HandView) -> EnvidoView | None:
    """The envido, while it waits for an answer. It is answered before any truco."""
    envido = hand.get("envido")
    return envido if envido and envido["result"] is None else None
