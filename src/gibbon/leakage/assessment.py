"""Runs an experiment and judges it."""

import dataclasses
import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from gibbon.campaign.runner import Execution, run_campaign
from gibbon.campaign.state import elements
from gibbon.leakage.bench import load_bench
from gibbon.leakage.campaigns import CycleCampaign, RegisterCampaign, moments_of
from gibbon.leakage.experiment import Experiment
from gibbon.leakage.statistics import Samples, threshold, welch

_LEAST_REPEATED_TRACES = 100


@dataclass(frozen=True)
class TTrace:
    t: Samples  # For each cycle.

    @property
    def threshold(self) -> float:
        return threshold(len(self.t))

    @property
    def worst_cycle(self) -> int:
        return int(np.argmax(np.abs(self.t)))

    @property
    def max_t(self) -> float:
        return abs(float(self.t[self.worst_cycle]))

    @property
    def leaking_cycles(self) -> list[int]:
        return [int(cycle) for cycle in np.flatnonzero(np.abs(self.t) > self.threshold)]

    @property
    def leaks(self) -> bool:
        return self.max_t > self.threshold


@dataclass(frozen=True)
class Assessment:
    first_order: TTrace
    second_order: TTrace
    register: str | None  # If it leaks at first order: the one with the largest |t| in the worst cycle.


def assess(
    experiment: Experiment,
    traces: int,
    execution: Execution | None = None,
    *,
    save: Path | None = None,
    progress: Callable[[int], None] | None = None,
) -> Assessment:
    execution = execution or Execution()
    library = load_bench(experiment.config)  # Built here, where Ctrl-C is heard.
    classes = moments_of(run_campaign(CycleCampaign(experiment, save), traces, execution, progress))
    first, second = (TTrace(welch(*classes, order)) for order in (1, 2))
    if not first.leaks:
        return Assessment(first, second, None)

    # t grows with the root of the traces, so this many put the leak at twice the threshold.
    enough = max(_LEAST_REPEATED_TRACES, math.ceil(traces * (2 * first.threshold / first.max_t) ** 2))
    repeat = RegisterCampaign.at(experiment, first.worst_cycle)
    by_register = run_campaign(repeat, min(traces, enough), dataclasses.replace(execution, state=None))
    worst = TTrace(welch(*moments_of(by_register), 1)).worst_cycle
    return Assessment(first, second, elements(library)[worst].name)
