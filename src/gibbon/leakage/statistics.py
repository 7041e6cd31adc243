"""Welch's t-test at first and second order, from central moments that merge (Schneider and Moradi, CHES 2015)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]

# Stands for the infinite t of two constants that differ, which JSON cannot hold.
CERTAIN = 1e9

_FALSE_ALARM = 1e-5
_LEAST_THRESHOLD = 4.5


def threshold(cycles: int) -> float:
    """The |t| that any of this many tests passes by chance once in 100,000 campaigns: the Mini-p correction."""
    each = -math.expm1(math.log1p(-_FALSE_ALARM) / cycles)
    return max(_LEAST_THRESHOLD, -NormalDist().inv_cdf(each / 2))


@dataclass(frozen=True)
class Moments:
    """Of one class. Past its end a trace counts as zeros, as an idle design toggles nothing."""

    count: int
    sums: Samples  # For each cycle: the mean, and the sums of the deviations' second, third and fourth powers.

    @staticmethod
    def of(traces: Sequence[NDArray[Any]]) -> "Moments":
        sums = np.zeros((4, max(map(len, traces), default=0)))
        mean, second, third, fourth = sums
        for trace in traces:
            mean[: len(trace)] += trace
        mean /= max(len(traces), 1)
        for trace in traces:
            deviation = -mean
            deviation[: len(trace)] += trace
            square = deviation * deviation
            second += square
            third += np.multiply(deviation, square, out=deviation)
            fourth += np.multiply(square, square, out=square)
        return Moments(len(traces), sums)

    @property
    def cycles(self) -> int:
        return int(self.sums.shape[1])

    def widened(self, cycles: int) -> Samples:
        return self.sums if cycles == self.cycles else np.pad(self.sums, ((0, 0), (0, cycles - self.cycles)))

    def __add__(self, other: "Moments") -> "Moments":
        """Pébay's pairwise update."""
        if not self.count or not other.count:
            return self if self.count else other
        cycles, a, b = max(self.cycles, other.cycles), self.count, other.count
        (mean_a, a2, a3, a4), (mean_b, b2, b3, b4) = self.widened(cycles), other.widened(cycles)
        step = (mean_b - mean_a) / (a + b)
        spread = step * step * float(a * b * (a + b))
        second = a2 + b2 + spread
        third = a3 + b3 + step * (spread * (a - b) + 3 * (a * b2 - b * a2))
        fourth = a4 + b4 + 4 * step * (a * b3 - b * a3)
        fourth += step * step * (spread * float(a * a - a * b + b * b) + 6 * (float(a * a) * b2 + float(b * b) * a2))
        return Moments(a + b, np.stack([mean_a + b * step, second, third, fourth]))


def welch(fixed: Moments, random: Moments, order: int) -> Samples:
    """The t of each cycle. Order 2 compares the squared deviations from each class's own mean."""
    cycles = max(fixed.cycles, random.cycles)

    def mean_and_its_variance(moments: Moments) -> tuple[Samples, Samples]:
        n, (mean, second, _, fourth) = moments.count, moments.widened(cycles)
        if order == 2:
            mean, second = second / n, np.maximum(fourth - second * second / n, 0)
        return mean, second / (n - 1) / n

    (mean_f, variance_f), (mean_r, variance_r) = map(mean_and_its_variance, (fixed, random))
    with np.errstate(divide="ignore", invalid="ignore"):
        t = (mean_f - mean_r) / np.sqrt(variance_f + variance_r)
    return np.clip(np.nan_to_num(t), -CERTAIN, CERTAIN)
