"""The Duck's choice of action: it calls on good cards and sometimes bluffs."""

from random import Random

from app.bots.baselines import steady
from app.protocol.server_frames import StateFrame
from app.rules.actions import ACCEPT, FOLD, RAISE, TRUCO, Action
from app.rules.catalog import VARIANTS


def duck(state: StateFrame, rng: Random) -> Action:
    hand, match, you, legal = state["hand"], state["match"], state["you"], state["legal"]
    assert hand is not None and match is not None and you is not None
    envido = hand.get("envido")
    if hand["kind"] != "normal" or (envido and envido["result"] is None):
        return steady(state, rng)
    if {"type": "envido"} in legal and ((state.get("envido_count") or 0) >= 27 or rng.random() < 0.1):
        return {"type": "envido"}
    strengths = VARIANTS[state["room"]["variant"]].strengths(hand["vira"])
    cards = [held["card"] for held in state["cards"]] + [play["card"] for play in hand["table"] if play["seat"] == you]
    best = sorted([strengths[card] for card in cards if card] or [0])[-2:]
    first = hand["rounds"][0] if hand["rounds"] else None
    power = sum(best) / len(best) if first is None else best[-1] if first == you % 2 else best[0] - 1
    if hand["call"]:
        if RAISE in legal and power >= 12:
            return RAISE
        return ACCEPT if power >= 8 or match["score"][1 - you % 2] + hand["value"] >= match["target"] else FOLD
    return TRUCO if TRUCO in legal and (power >= 10 or rng.random() < 0.08) else steady(state, rng)
