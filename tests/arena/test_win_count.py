from math import sqrt
from random import Random

import pytest

from app.arena.results.win_count import WinCount


def test_interval_is_bonett_and_prices_for_paired_proportions():
    won, split, lost = 30, 60, 10
    count = WinCount.of([(2, 2)] * won + [(1, 2)] * split + [(0, 2)] * lost)
    up, down = (won + 1) / 102, (lost + 1) / 102
    margin = 1.959964 * sqrt((up + down - (up - down) ** 2) / 102)
    assert (count.matches, count.wins, count.win_rate) == (200, 120, 0.6)
    assert count.interval == pytest.approx(((1 + up - down - margin) / 2, (1 + up - down + margin) / 2))


@pytest.mark.parametrize("chances", [(0.25, 0.5, 0.25), (0.05, 0.8, 0.15), (0.5, 0, 0.5), (0.01, 0.19, 0.8)])
def test_interval_holds_the_true_rate_about_95_times_in_100(chances):
    rng, true_rate = Random(1), chances[1] / 2 + chances[2]
    runs = [WinCount.of((won, 2) for won in rng.choices((0, 1, 2), chances, k=200)).interval for _ in range(1000)]
    assert 930 <= sum(low <= true_rate <= high for low, high in runs) <= 975


@pytest.mark.parametrize("pairs", [[(1, 1)], [(0, 1)], [(1, 2)] * 50, [(2, 2)] * 50, [(0, 2)] * 50, [(2, 2), (1, 1)]])
def test_short_or_one_sided_run_claims_no_certainty(pairs):
    count = WinCount.of(pairs)
    low, high = count.interval
    assert 0 <= low <= count.win_rate <= high <= 1
    assert high - low > 0.03


def test_reversed_count_is_the_other_bots():
    count = WinCount.of([(2, 2), (2, 2), (1, 2), (0, 1)])
    assert count.reversed().wins == 2
    assert count.reversed().interval == pytest.approx((1 - count.interval[1], 1 - count.interval[0]))
