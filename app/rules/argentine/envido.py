"""The envido's arithmetic: which calls can follow, what a chain is worth, and who says what at the showdown."""

from collections.abc import Sequence

from ..actions import EnvidoCall
from ..views import Saying

CALLS: tuple[EnvidoCall, ...] = ("envido", "real_envido", "falta_envido")
"""In the order that a chain climbs."""
_POINTS: dict[EnvidoCall, int] = {"envido": 2, "real_envido": 3}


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


def showdown(counts: Sequence[int], mano: int) -> tuple[Saying, ...]:
    """What each seat says, in speaking order. The last count said is the best."""
    order = [(mano + offset) % len(counts) for offset in range(len(counts))]
    said: list[Saying] = [{"seat": mano, "count": counts[mano]}]
    best, silent = mano, order[1:]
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
