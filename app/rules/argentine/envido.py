"""The envido's arithmetic: which calls can follow, what a chain is worth, and who says what at the showdown."""

from collections.abc import Mapping, Sequence

from ..actions import EnvidoCall
from ..state import Score
from ..views import Saying

CALLS: tuple[EnvidoCall, ...] = ("envido", "real_envido", "falta_envido")
"""In the order that a chain climbs."""
_POINTS: dict[EnvidoCall, int] = {"envido": 2, "real_envido": 3}


def faltas(score: Score, target: int, wins_match: bool) -> Score:
    """What a falta pays each team. `wins_match` is the house rule for while both have under half the target."""
    if wins_match and 2 * max(score) < target:
        return (target - score[0], target - score[1])
    return (target - max(score), target - max(score))


def next_calls(chain: Sequence[EnvidoCall]) -> tuple[EnvidoCall, ...]:
    """The calls that can follow: any that is higher than the last, or a second plain envido."""
    if not chain or list(chain) == ["envido"]:
        return CALLS
    return CALLS[CALLS.index(chain[-1]) + 1 :]


def accepted_value(chain: Sequence[EnvidoCall], falta: int) -> int:
    return falta if "falta_envido" in chain else sum(_POINTS[call] for call in chain)


def openings(falta: int) -> dict[EnvidoCall, int]:
    return {**_POINTS, "falta_envido": falta}


def refused_value(chain: Sequence[EnvidoCall]) -> int:
    return sum(_POINTS[call] for call in chain[:-1]) or 1


def from_mano(mano: int, players: int) -> list[int]:
    """The seats in playing order."""
    return [*range(mano, players), *range(mano)]


def showdown(counts: Mapping[int, int]) -> tuple[Saying, ...]:
    """What each seat says, in speaking order. The last count said is the best.

    `counts` is by seat, in playing order from the mano, and holds only the seats that take part.
    """
    order = [*counts]
    said: list[Saying] = [{"seat": order[0], "count": counts[order[0]]}]
    best, silent = order[0], order[1:]
    while behind := [seat for seat in silent if seat % 2 != best % 2]:
        seat = behind[0]
        silent.remove(seat)
        # Of equal counts `max` keeps the first, which is the one nearer the mano.
        takes_lead = seat == max([rival for rival in order if rival in (best, seat)], key=counts.__getitem__)
        said.append({"seat": seat, "count": counts[seat] if takes_lead else None})
        if takes_lead:
            best = seat
    return tuple(said)


def best_seat(said: Sequence[Saying]) -> int:
    return next(saying["seat"] for saying in reversed(said) if saying["count"] is not None)
