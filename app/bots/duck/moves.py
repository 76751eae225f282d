"""The moves that the Duck chooses among, numbered as its network scores them."""

from ...rules import actions
from ...rules.actions import Action
from .situation import CALL, DECISION, Situation

LOW, MIDDLE, HIGH, HIDE, TRUCO, ACCEPT, FOLD, RAISE, PLAY_FINAL, DECLINE = range(10)
"""`HIDE` plays the weakest card face-down. `TRUCO` is any call on the seat's own turn, and `RAISE` one in answer."""
ENVIDO, REAL, FALTA, TAKE_BET, REFUSE_BET, CONTRAFLOR, AL_RESTO = range(10, 17)
"""`TAKE_BET` and `REFUSE_BET` answer an envido or a flor."""
_BETS = {
    "envido": ENVIDO,
    "real_envido": REAL,
    "falta_envido": FALTA,
    "contraflor": CONTRAFLOR,
    "contraflor_al_resto": AL_RESTO,
}
CARD_INDEX = {LOW: 0, MIDDLE: 1, HIGH: -1, HIDE: 0}
"""Which of the held cards, weakest first, each play spends."""


def open_moves(now: Situation) -> dict[int, Action]:
    """The legal actions, less those that can never be best.

    It does not concede, fold when that loses the match, or put more at stake when the hand already wins the match.
    """
    hand, legal = now.hand, now.state["legal"]
    if now.question == DECISION:
        return {PLAY_FINAL: actions.DECIDE[0], DECLINE: actions.DECIDE[1]}
    moves: dict[int, Action] = {_BETS[action["type"]]: action for action in legal if action["type"] in _BETS}
    if bet := now.flor or now.bet:
        moves[TAKE_BET] = actions.ACCEPT
        if (bet["fold"] or 0) < now.they_need:
            moves[REFUSE_BET] = actions.FOLD
        return moves
    standing = hand["call"]["value"] if hand["call"] else hand["value"]
    if not now.we_need <= standing < now.they_need:
        for call in (actions.TRUCO, actions.RAISE):
            if call in legal:
                moves[RAISE if now.question == CALL else TRUCO] = call
    if now.question == CALL:
        moves[ACCEPT] = actions.ACCEPT
        if hand["value"] < now.they_need:
            moves[FOLD] = actions.FOLD
        return moves
    return moves | _plays(now)


def _plays(now: Situation) -> dict[int, Action]:
    """One for each different strength."""
    held, slots = now.held, now.slots
    plays: dict[int, Action] = {LOW: actions.PLAY[slots[0]]}
    if len(held) == 3 and held[0] < held[1] < held[2]:
        plays[MIDDLE] = actions.PLAY[slots[1]]
    if held[0] < held[-1]:
        plays[HIGH] = actions.PLAY[slots[-1]]
    if actions.PLAY_FACE_DOWN[slots[0]] in now.state["legal"]:
        plays[HIDE] = actions.PLAY_FACE_DOWN[slots[0]]
    return plays
