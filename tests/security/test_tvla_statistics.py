"""The t-tests against SciPy's."""

import functools
import operator

import numpy as np
import pytest
from scipy import stats

from gibbon.leakage.statistics import CERTAIN, Moments, threshold, welch
from gibbon.leakage.stimuli import is_fixed


def in_chunks(traces, ends):
    return functools.reduce(operator.add, map(Moments.of, np.split(traces, ends)))


@pytest.mark.parametrize("order", [1, 2])
def test_merged_moments_give_scipys_t(order):
    generator = np.random.default_rng(5)
    # Skewed, and far from zero as toggle counts are.
    classes = [10_000 + generator.gamma(2, scale, (count, 40)) for scale, count in ((1, 300), (1.3, 421))]
    ours = welch(*(in_chunks(traces, [1, 1, 8, 200]) for traces in classes), order)
    if order == 2:
        classes = [(traces - traces.mean(axis=0)) ** 2 for traces in classes]
    assert ours == pytest.approx(stats.ttest_ind(*classes, equal_var=False).statistic, rel=1e-8)


def test_a_short_trace_counts_as_zeros_past_its_end():
    generator = np.random.default_rng(6)
    classes = [[generator.integers(1, 9, length) for length in lengths] for lengths in ([3, 6, 5, 6], [4, 2, 4])]
    padded = [[np.pad(trace, (0, 6 - len(trace))) for trace in traces] for traces in classes]
    ours = welch(*(Moments.of(traces[:1]) + Moments.of(traces[1:]) for traces in classes), 1)
    assert ours == pytest.approx(stats.ttest_ind(*padded, equal_var=False).statistic)


def test_constants_leak_only_if_they_differ():
    fixed, random = (in_chunks(np.array([row] * 30), [7]) for row in ([2401, 7, 0], [2401, 8, 0]))
    assert welch(fixed, random, 1).tolist() == [0, -CERTAIN, 0]
    assert welch(fixed, random, 2).tolist() == [0, 0, 0]


def test_second_order_sees_two_shares_that_first_order_does_not():
    generator = np.random.default_rng(7)
    mask, secret = generator.integers(0, 2, (2, 2000, 1))
    fixed, random = Moments.of(mask + (mask ^ 0)), Moments.of(mask + (mask ^ secret))
    assert abs(welch(fixed, random, 1)[0]) < threshold(1) < abs(welch(fixed, random, 2)[0])


def test_the_threshold_is_the_papers():
    assert round(threshold(5_950_239), 2) == 7.06
    assert round(threshold(4_910_000), 2) == 7.03
    assert threshold(416) == pytest.approx(stats.norm.isf((1 - (1 - 1e-5) ** (1 / 416)) / 2))


def test_the_classes_are_balanced_and_in_an_order_that_the_seed_chooses():
    first, second = (np.array([is_fixed(seed, index) for index in range(2000)]) for seed in (1, 2))
    assert first.sum() == second.sum() == 1000
    assert 400 < first[::2].sum() < 600
    assert 800 < (first == second).sum() < 1200
