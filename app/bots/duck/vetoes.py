"""Rules that forbid plain blunders, such as folding a hand that cannot be lost. A network alone makes a few."""

from collections.abc import Collection

from ...rules.rounds import FACE_DOWN
from ..reading import THREE
from .certainty import can_win, cannot_lose, round_is_won
from .moves import ACCEPT, CARD_INDEX, DECLINE, FOLD, HIDE, PLAY_FINAL, RAISE, REFUSE_BET
from .situation import Situation

BEST_COUNT = 33


def is_vetoed(now: Situation, move: int, moves: Collection[int]) -> bool:
    """Whether to pass over one of the open moves. It never vetoes them all."""
    if move in (FOLD, DECLINE):
        return cannot_lose(now)
    if move in (ACCEPT, RAISE, PLAY_FINAL):
        return (FOLD in moves or DECLINE in moves) and not can_win(now) and not cannot_lose(now)
    if move == REFUSE_BET:
        return now.state.get("envido_count") == BEST_COUNT and now.hand["leader"] == now.seat
    return move in CARD_INDEX and _is_bad_play(now, move, moves)


def _is_bad_play(now: Situation, move: int, moves: Collection[int]) -> bool:
    plays = {other: _playing(now, other) for other in moves if other in CARD_INDEX}
    if round_is_won(now):
        plays = {other: play for other, play in plays.items() if now.held[play[0]] <= max(THREE, now.held[0])}
        if move not in plays:
            return True
    chosen = plays.pop(move)
    if any(cannot_lose(now, play) for play in plays.values()):
        return not cannot_lose(now, chosen)
    if not plays or can_win(now, chosen):
        return False
    return any(can_win(now, play) for play in plays.values()) and not cannot_lose(now, chosen)


def _playing(now: Situation, move: int) -> tuple[int, int]:
    index = CARD_INDEX[move]
    return index, FACE_DOWN if move == HIDE else now.held[index]
