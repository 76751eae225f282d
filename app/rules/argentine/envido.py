"""The envido: its chain of calls, what the chain is worth, and the showdown."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..actions import EnvidoCall
from ..state import Envido
from ..views import EnvidoView, Saying

CALLS: tuple[EnvidoCall, ...] = ("envido", "real_envido", "falta_envido")
"""In the order that a chain climbs."""
_POINTS: dict[EnvidoCall, int] = {"envido": 2, "real_envido": 3}


def is_waiting(envido: Envido) -> bool:
    return envido.result is None and bool(envido.chain)


def chain_of(envido: Envido) -> list[EnvidoCall]:
    return [link["type"] for link in envido.chain]


def next_calls(chain: Sequence[EnvidoCall]) -> tuple[EnvidoCall, ...]:
    """The calls that can follow: each is made once and never back down the order, save a second plain envido."""
    if not chain or list(chain) == ["envido"]:
        return CALLS
    return CALLS[CALLS.index(chain[-1]) + 1 :]


def why_not(envido: Envido, call: EnvidoCall) -> str:
    """Why `call` is not among the `next_calls` of a chain that waits."""
    last = envido.chain[-1]["type"]
    if call != last:
        return f"{call} cannot follow {last}: a chain never goes back down"
    return f"{call} is called {'at most twice' if call == 'envido' else 'only once'} in a chain"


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


def accept(envido: Envido, mano: int) -> Envido:
    said = showdown(envido.counts, mano)
    points = accepted_value(chain_of(envido), envido.falta)
    return replace(envido, said=said, result={"winner": best_seat(said) % 2, "points": points})


def refuse(envido: Envido) -> Envido:
    return replace(envido, result={"winner": envido.chain[-1]["seat"] % 2, "points": refused_value(chain_of(envido))})


def view(envido: Envido) -> EnvidoView:
    """Built from what was said: it never reads `envido.counts`."""
    chain = chain_of(envido)
    open_calls = next_calls(chain) if envido.result is None else ()
    return {
        "chain": [*envido.chain],
        "accept": accepted_value(chain, envido.falta),
        "fold": refused_value(chain),
        "raises": {call: accepted_value([*chain, call], envido.falta) for call in open_calls},
        "said": [*envido.said],
        "result": envido.result,
    }
