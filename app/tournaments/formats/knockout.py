"""A knockout. The winners of slots 2n and 2n + 1 meet in slot n of the next round."""

from ..state import Pairing, Tournament


def round_count(tournament: Tournament) -> int:
    return max(len(tournament.teams) - 1, 1).bit_length()


def new_pairings(tournament: Tournament) -> list[tuple[int, Pairing]]:
    if not tournament.rounds:
        return [(0, pairing) for pairing in _first_round(tournament)]
    found, last = [], round_count(tournament) - 1
    for round_, pairings in enumerate(tournament.rounds[:last]):
        decided = {pairing.slot: pairing for pairing in pairings if pairing.ending}
        for slot in range(2 ** (last - round_ - 1)):
            a, b = decided.get(2 * slot), decided.get(2 * slot + 1)
            if a and b:
                found.append((round_ + 1, Pairing(slot, _teams(a.winner, b.winner))))
                if tournament.third_place and round_ + 1 == last:
                    found.append((last, Pairing(1, _teams(a.loser, b.loser), third_place=True)))
    return [(round_, pairing) for round_, pairing in found if tournament.pairing(round_, pairing.slot) is None]


def next_slots(tournament: Tournament, round_: int, slot: int) -> list[int]:
    """The slots of the next round that depend on that pairing."""
    return [0, 1] if round_ + 2 == round_count(tournament) else [slot // 2]


def _first_round(tournament: Tournament) -> list[Pairing]:
    """The first seed meets the last, so the best seeds get the byes and meet as late as they can."""
    seeds, ids = [0], [team.id for team in tournament.teams]
    for _ in range(round_count(tournament)):
        seeds = [seed for upper in seeds for seed in (upper, 2 * len(seeds) - 1 - upper)]
    placed = [ids[seed] if seed < len(ids) else None for seed in seeds]
    return [Pairing(slot, (placed[2 * slot], placed[2 * slot + 1])) for slot in range(len(placed) // 2)]


def _teams(a: str | None, b: str | None) -> tuple[str | None, str | None]:
    return (b, None) if a is None else (a, b)
