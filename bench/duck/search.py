"""Searches for the thresholds that do best against the Duck, by the cross-entropy method."""

from concurrent.futures import Executor
from dataclasses import replace
from random import Random
from statistics import fmean, pstdev

from bench.duck.league import duck_against, game_named
from bench.duck.thresholds import Thresholds

FIRST_SEED = 1_000
"""The search plays on this seed and the next few, which no reported match uses."""
GENERATIONS, CANDIDATES, ELITE = 6, 24, 6
RANGES: dict[str, tuple[float, float]] = {
    "call_first": (0.3, 1.1),
    "call_later": (0.3, 1.1),
    "accept_first": (0, 0.8),
    "accept_later": (0, 0.8),
    "raise_": (0.4, 1.1),
    "caution": (-0.1, 0.2),
    "bluff": (0, 0.5),
    "bluff_raise": (0, 0.5),
    "final": (0.1, 0.8),
    "lead_low": (0, 1),
}
ENVIDO_RANGES: dict[str, tuple[float, float]] = {
    "open_count": (18, 34),
    "accept_count": (18, 32),
    "raise_count": (26, 34),
}


def tune(pool: Executor, table: str, matches: int, start: Thresholds) -> Thresholds:
    """Spends about `matches`. A generation's candidates play the same deals, so luck hardly decides among them."""
    rng, ranges = Random(FIRST_SEED), RANGES | (ENVIDO_RANGES if game_named(table).variant.family == "spanish" else {})
    each = 2 * max(1, matches // (2 * GENERATIONS * CANDIDATES))
    centre = {name: float(getattr(start, name)) for name in ranges}
    spread = {name: (high - low) / 4 for name, (low, high) in ranges.items()}

    def player(values: dict[str, float]) -> Thresholds:
        return replace(start, minds_score=True, **{name: round(value, 2) for name, value in values.items()})

    for generation in range(GENERATIONS):
        candidates = [
            {name: min(high, max(low, rng.gauss(centre[name], spread[name]))) for name, (low, high) in ranges.items()}
            for _ in range(CANDIDATES)
        ]
        duels = [
            pool.submit(duck_against, player(values), table, each, FIRST_SEED + generation) for values in candidates
        ]
        ranking = sorted(range(CANDIDATES), key=[duel.result().wins for duel in duels].__getitem__)
        for name in ranges:
            best = [candidates[place][name] for place in ranking[:ELITE]]
            # Scores are noisy, so each generation moves the search only part of the way.
            centre[name] += 0.7 * (fmean(best) - centre[name])
            spread[name] += 0.3 * (pstdev(best) - spread[name])
    return player(centre)
