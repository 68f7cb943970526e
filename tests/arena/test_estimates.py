import math
import random

import pytest
from scipy import stats

from redrising.hosts.lab.arena.estimates import Mean, Proportion, student_t


def filled(kind, deals):
    mean = kind()
    for deal, values in enumerate(deals):
        for value in values:
            mean.add(value, deal)
    return mean


@pytest.mark.parametrize("freedom", [1, 2, 3, 4, 5, 6, 10, 30, 1000])
def test_student_t_agrees_with_scipy(freedom):
    assert student_t(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=0.002)


def test_a_mean_over_equal_deals_has_the_t_interval_of_the_deals_means():
    chance = random.Random(1)
    deals = [[chance.gauss(200, 30) for _ in range(4)] for _ in range(25)]
    expected = stats.ttest_1samp([sum(deal) / 4 for deal in deals], 0).confidence_interval()
    assert filled(Mean, deals).estimate()[1:] == pytest.approx(tuple(expected), rel=1e-5)


def test_independent_games_get_wilsons_interval():
    rate = filled(Proportion, [[game < 800] for game in range(1000)])
    expected = stats.binomtest(800, 1000).proportion_ci(method="wilson")
    assert rate.estimate() == pytest.approx((0.8, *expected), abs=1e-4)


def test_playing_the_same_games_again_does_not_narrow_the_interval():
    once = filled(Proportion, [[deal % 3 == 0] for deal in range(60)])
    often = filled(Proportion, [[deal % 3 == 0] * 6 for deal in range(60)])
    assert often.estimate() == pytest.approx(once.estimate())


def test_winning_every_game_is_not_proof():
    assert filled(Proportion, [[1, 1]] * 5).estimate() == pytest.approx((1, 0.566, 1), abs=0.001)


def test_one_deal_tells_nothing():
    assert filled(Proportion, [[1, 0]]).estimate() == (0.5, 0, 1)
    assert filled(Mean, [[3, 5]]).estimate() == (4, -math.inf, math.inf)


@pytest.mark.parametrize(("truth", "deals"), [(0.5, 10), (0.25, 40), (0.9, 40)])
def test_the_interval_covers_the_truth_when_deals_favour_one_bot(truth, deals):
    chance = random.Random(2)
    covered = 0
    for _ in range(1000):
        luck = [chance.betavariate(2 * truth, 2 * (1 - truth)) for _ in range(deals)]
        rate = filled(Proportion, [[chance.random() < odds for _ in range(4)] for odds in luck])
        _, low, high = rate.estimate()
        covered += low <= truth <= high
    assert 935 <= covered <= 985


def test_a_share_that_starts_late_counts_the_games_before_it():
    late = Proportion.of_zeros(like=filled(Mean, [[7, 8], [9, 9], [5]]))
    late.add(1, 2)
    late.add(0, 3)
    assert late.estimate() == pytest.approx(
        filled(Proportion, [[0, 0], [0, 0], [0, 1], [0]]).estimate()
    )
