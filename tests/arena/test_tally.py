from math import sqrt
from random import Random

import pytest

from app.arena.tally import Tally


def test_interval_is_bonett_and_prices_for_paired_proportions():
    won, split, lost = 30, 60, 10
    tally = Tally.of([(2, 2)] * won + [(1, 2)] * split + [(0, 2)] * lost)
    up, down = (won + 1) / 102, (lost + 1) / 102
    margin = 1.959964 * sqrt((up + down - (up - down) ** 2) / 102)
    assert (tally.matches, tally.wins, tally.win_rate) == (200, 120, 0.6)
    assert tally.interval == pytest.approx(((1 + up - down - margin) / 2, (1 + up - down + margin) / 2))


@pytest.mark.parametrize("chances", [(0.25, 0.5, 0.25), (0.05, 0.8, 0.15), (0.5, 0, 0.5), (0.01, 0.19, 0.8)])
def test_interval_holds_the_true_rate_about_95_times_in_100(chances):
    rng, true_rate = Random(1), chances[1] / 2 + chances[2]
    runs = [Tally.of((won, 2) for won in rng.choices((0, 1, 2), chances, k=200)).interval for _ in range(1000)]
    assert 930 <= sum(low <= true_rate <= high for low, high in runs) <= 975


@pytest.mark.parametrize("pairs", [[(1, 1)], [(0, 1)], [(1, 2)] * 50, [(2, 2)] * 50, [(0, 2)] * 50, [(2, 2), (1, 1)]])
def test_short_or_one_sided_run_claims_no_certainty(pairs):
    tally = Tally.of(pairs)
    low, high = tally.interval
    assert 0 <= low <= tally.win_rate <= high <= 1
    assert high - low > 0.03


def test_reversed_tally_is_the_other_bots():
    tally = Tally.of([(2, 2), (2, 2), (1, 2), (0, 1)])
    assert tally.reversed().wins == 2
    assert tally.reversed().interval == pytest.approx((1 - tally.interval[1], 1 - tally.interval[0]))
