"""Truco and its raises, up any ladder."""

from .actions import RAISE, TRUCO, CallAction
from .state import Stake


def asked_step(stake: Stake) -> int:
    """The step that stands once the waiting call, if there is one, is accepted."""
    return stake.step + stake.waiting


def next_value(stake: Stake, ladder: tuple[int, ...]) -> int | None:
    """What the next call would ask for."""
    step = asked_step(stake) + 1
    return ladder[step] if step < len(ladder) else None


def open_to(stake: Stake, seat: int, ladder: tuple[int, ...]) -> CallAction | None:
    """The call that `seat` may make, if any."""
    if stake.caller is None:
        return TRUCO
    if stake.caller % 2 == seat % 2 or next_value(stake, ladder) is None:
        return None
    return RAISE


def call(stake: Stake, seat: int) -> Stake:
    """A call made in answer to another accepts that one first."""
    return Stake(asked_step(stake), seat, waiting=True)


def accept(stake: Stake) -> Stake:
    return Stake(asked_step(stake), stake.caller)


def why_not(stake: Stake, seat: int, ladder: tuple[int, ...]) -> str:
    """Why `seat` cannot make the call that `open_to` did not offer."""
    if stake.caller is None:
        return "the first call of a hand is truco, not raise"
    if next_value(stake, ladder) is None:
        return f"nobody calls past {ladder[-1]}, the top of the ladder"
    if stake.caller % 2 == seat % 2:
        return "your team made the last call, so only the other team may make the next"
    return "truco is called once a hand: every later call is a raise"
