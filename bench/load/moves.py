"""How the generated players choose: mostly cards, with about as many calls as people make."""

_WEIGHTS = {
    **{"play": 10, "play_face_down": 0.5, "truco": 1.5, "accept": 6, "fold": 3, "raise": 1, "concede": 0.1},
    **{"envido": 2, "real_envido": 0.5, "falta_envido": 0.1},
}


def weight(action_type: str) -> float:
    return _WEIGHTS.get(action_type, 1)
