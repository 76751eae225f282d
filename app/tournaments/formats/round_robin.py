"""Everyone plays everyone once, by the circle method: one team stays put and the rest turn round it."""

from collections import Counter

from ..state import Pairing, Tournament


def round_count(tournament: Tournament) -> int:
    teams = len(tournament.teams)
    return teams - 1 + teams % 2


def new_pairings(tournament: Tournament) -> list[tuple[int, Pairing]]:
    """Two teams meet as soon as both have played their earlier rounds, whatever the others are doing."""
    done = Counter(team for pairing in tournament.pairings() if pairing.ending for team in pairing.teams)
    found = []
    for round_ in sorted({done[team.id] for team in tournament.teams} - {round_count(tournament)}):
        known = {pairing.slot for pairing in tournament.rounds[round_]} if round_ < len(tournament.rounds) else ()
        for pairing in _round(tournament, round_):
            if pairing.slot not in known and all(done[team] == round_ for team in pairing.teams if team):
                found.append((round_, pairing))
    return found


def _round(tournament: Tournament, round_: int) -> list[Pairing]:
    ids: list[str | None] = [team.id for team in tournament.teams]
    still, turning = (None, ids) if len(ids) % 2 else (ids[-1], ids[:-1])
    size = len(turning)
    facing = [(turning[(round_ + step) % size], turning[(round_ - step) % size]) for step in range(1, size // 2 + 1)]
    return [Pairing(slot, teams) for slot, teams in enumerate([(turning[round_], still), *facing])]
