"""A first bot. Measure it with `pato arena examples/first_bot.py:bot steady`."""

import pato


def bot(state: pato.State) -> pato.Action:
    hand, legal = state["hand"], state["legal"]
    assert hand is not None and state["you"] is not None
    cards = sorted((pato.strength(state, held["card"]), held["slot"]) for held in state["cards"])
    # A 2 or better is a good card, and so is a round already won.
    good = sum(strength >= 9 for strength, _ in cards) + hand["rounds"].count(state["you"] % 2)
    if len(legal) == 1:
        return legal[0]
    if hand["decision"]:
        return {"type": "decide", "play": good >= 1}
    if {"type": "accept"} in legal:
        return {"type": "accept"} if good >= 1 else {"type": "fold"}
    if {"type": "truco"} in legal and good >= 2:
        return {"type": "truco"}
    best = max((pato.strength(state, play["card"]) for play in hand["table"]), default=0)
    winners = [slot for strength, slot in cards if strength > best]
    if winners and pato.winning_team(state) != state["you"] % 2:
        return {"type": "play", "slot": winners[0] if hand["table"] else winners[-1]}
    return {"type": "play", "slot": cards[0][1]}
