"""A Swiss system: each round pairs teams with equal wins, and no two meet again while that can be avoided."""

from collections.abc import Sequence, Set
from itertools import combinations

from ..standings import standings
from ..state import Pairing, Tournament

NEIGHBOURS = 16
"""Opponents are first looked for within this many places in the standings, which is far quicker in a large field."""
Meeting = frozenset[str | None]
"""Two teams, or a team and `None` for a bye."""


def round_count(tournament: Tournament) -> int:
    """By default, enough to leave at most one team unbeaten."""
    return tournament.swiss_rounds or max(len(tournament.teams) - 1, 1).bit_length()


def new_pairings(tournament: Tournament) -> list[tuple[int, Pairing]]:
    round_ = len(tournament.rounds)
    if round_ == round_count(tournament) or not all(pairing.ending for pairing in tournament.pairings()):
        return []
    wins = {row["team"]: row["wins"] for row in standings(tournament) if not row["withdrawn"]}
    if len(wins) < 2:
        return []
    met = {frozenset(pairing.teams) for pairing in tournament.pairings()}
    return [(round_, Pairing(slot, teams)) for slot, teams in enumerate(pair(wins, met))]


def pair(wins: dict[str, int], met: Set[Meeting]) -> list[tuple[str | None, str | None]]:
    """`wins` is in the order of the standings. An odd team out meets `None`, which ranks last."""
    field: list[str | None] = [*wins, None] if len(wins) % 2 else [*wins]
    points = [-1 if team is None else wins[team] for team in field]
    for reach in (NEIGHBOURS, len(field)):
        pairs = _best(field, points, met, reach)
        if not any(frozenset(teams) in met for teams in pairs):
            break
    return pairs


def _best(
    field: Sequence[str | None], points: Sequence[int], met: Set[Meeting], reach: int
) -> list[tuple[str | None, str | None]]:
    """The fewest repeats, then the closest wins, then the closest places."""
    import networkx  # Here, because it is slow to load and only a Swiss round needs it.

    graph: networkx.Graph[int] = networkx.Graph()
    for a, b in combinations(range(len(field)), 2):
        if b - a <= reach:
            is_repeat = frozenset((field[a], field[b])) in met
            graph.add_edge(a, b, weight=10**12 - is_repeat * 10**11 - (points[a] - points[b]) ** 2 * 10**5 - (b - a))
    matched = sorted(map(sorted, networkx.max_weight_matching(graph, maxcardinality=True)))
    return [(field[a], field[b]) for a, b in matched]
