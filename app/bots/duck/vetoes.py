"""Rules that forbid plain blunders, such as folding a hand that cannot be lost. A network alone makes a few."""

from collections.abc import Mapping

from ...rules.actions import Action
from ...rules.rounds import FACE_DOWN
from ..reading import stakes
from . import moves as m
from .certainty import can_win, cannot_lose, has_best_count
from .situation import TURN, Situation


def sound_moves(now: Situation, moves: Mapping[int, Action]) -> list[int]:
    """The open moves that no rule forbids. There is always one."""
    bets = [move for move in moves if move >= m.ENVIDO]
    if bets and has_best_count(now):
        bets = _largest_bets(now, {move: moves[move] for move in bets})
        if _is_last_chance_to_bet(now):
            return bets
    calls = [move for move in moves if m.TRUCO <= move < m.ENVIDO]
    if m.FOLD in calls or m.DECLINE in calls:
        if cannot_lose(now):
            calls = [move for move in calls if move not in (m.FOLD, m.DECLINE)]
        elif not can_win(now):
            calls = [move for move in calls if move in (m.FOLD, m.DECLINE)]
    return _sound_plays(now, [move for move in moves if move in m.CARD_INDEX]) + calls + bets


def _largest_bets(now: Situation, bets: Mapping[int, Action]) -> list[int]:
    """With a count that cannot be beaten. Points beyond those that win the match add nothing."""
    pays = {move: stakes(now.hand, bet["type"])[now.team] for move, bet in bets.items() if move != m.REFUSE_BET}
    enough = min(now.we_need, max(pays.values()))
    return [move for move, points in pays.items() if points >= enough]


def _is_last_chance_to_bet(now: Situation) -> bool:
    """Until then it may hold a count back, for the other team to bet into."""
    return now.question != TURN or len(now.table) == now.players - 1


def _sound_plays(now: Situation, plays: list[int]) -> list[int]:
    if len(plays) < 2:
        return plays
    lands = {move: FACE_DOWN if move == m.HIDE else now.held[m.CARD_INDEX[move]] for move in plays}
    for keeps_a_chance in (cannot_lose, can_win):
        if kept := [move for move in plays if keeps_a_chance(now, (m.CARD_INDEX[move], lands[move]))]:
            plays = kept
            break
    if now.hand["rounds"] == [None] or len(now.hand["rounds"]) == 2:
        # Whoever takes this round takes the hand, so there is nothing to keep a card for.
        best = max(lands[move] for move in plays)
        plays = [move for move in plays if _does_as_much(now, lands[move], best)]
    shown = [lands[move] for move in plays if move != m.HIDE]
    return [
        move
        for move in plays
        if not any(lower < lands[move] and _does_as_much(now, lower, lands[move]) for lower in shown)
    ]


def _does_as_much(now: Situation, lower: int, higher: int) -> bool:
    """Whether the round goes to the same team with either card, whatever is played after it."""
    best = [-1, -1]
    for play, strength in zip(now.hand["table"], now.table, strict=True):
        best[play["seat"] % 2] = max(best[play["seat"] % 2], strength)
    ours, theirs = best[now.team], best[1 - now.team]
    lower, higher = max(lower, ours), max(higher, ours)
    replies = (FACE_DOWN, *now.unseen) if len(now.table) < now.players - 1 else (theirs,)
    return lower == higher or not any(lower <= max(theirs, reply) <= higher for reply in replies)
