"""The number of each action. Trained policies depend on them, so a new action goes at the end."""

from typing import Final

from ..rules.actions import Action

ACTIONS: Final[tuple[Action, ...]] = (
    {"type": "play", "slot": 0},
    {"type": "play", "slot": 1},
    {"type": "play", "slot": 2},
    {"type": "play_face_down", "slot": 0},
    {"type": "play_face_down", "slot": 1},
    {"type": "play_face_down", "slot": 2},
    {"type": "truco"},
    {"type": "raise"},
    {"type": "accept"},
    {"type": "fold"},
    {"type": "decide", "play": True},
    {"type": "decide", "play": False},
    {"type": "concede"},
    {"type": "envido"},
    {"type": "real_envido"},
    {"type": "falta_envido"},
    {"type": "flor"},
    {"type": "contraflor"},
    {"type": "contraflor_al_resto"},
)
_NUMBERS = {(action["type"], action.get("slot"), action.get("play")): number for number, action in enumerate(ACTIONS)}


def number_of(action: Action) -> int:
    return _NUMBERS[action["type"], action.get("slot"), action.get("play")]
