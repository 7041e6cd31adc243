"""The two campaigns of an assessment: one over all cycles, and one over all registers in a single cycle."""

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gibbon.campaign.model import identity
from gibbon.campaign.runner import Tally, run_seed
from gibbon.leakage.bench import Bench, bench_recipe, load_bench
from gibbon.leakage.experiment import Experiment
from gibbon.leakage.saving import save_traces
from gibbon.leakage.statistics import Moments
from gibbon.leakage.stimuli import Stimuli, is_fixed

_CLASSES = ("fixed", "random")


def moments_of(tally: Tally) -> tuple[Moments, Moments]:
    fixed, random = (Moments(int(tally[f"{name}_count"]), tally[f"{name}_sums"]) for name in _CLASSES)
    return fixed, random


def _tally_of(*classes: Moments) -> Tally:
    tally: Tally = {}
    for name, moments in zip(_CLASSES, classes, strict=True):
        tally |= {f"{name}_count": np.array(moments.count), f"{name}_sums": moments.sums}
    return tally


@dataclass(frozen=True)
class CycleCampaign:
    experiment: Experiment
    save: Path | None = None

    @property
    def chunk(self) -> int:
        return 10 if self.experiment.window == "signature" or self.experiment.config is None else 250

    def settings(self) -> dict[str, Any]:
        experiment = self.experiment
        chosen = {name: value for name, value in vars(experiment).items() if name not in ("config", "params")}
        return chosen | {
            "command": "tvla",
            "set": experiment.params.name,
            "design": identity(bench_recipe(experiment.config)),
            "save": self.save and str(self.save.resolve()),
        }

    def run(self, runs: range, check: Callable[[], None]) -> Tally:
        experiment = self.experiment
        traces = []
        with Bench(load_bench(experiment.config), experiment.most_cycles) as bench, Stimuli(experiment) as stimuli:
            for index in runs:
                check()
                traces.append(self._measure(bench, stimuli, index))
        fixed = [is_fixed(experiment.seed, index) for index in runs]
        if self.save:
            save_traces(self.save, runs.start, traces, fixed)
        classes = ([trace for trace, kind in zip(traces, fixed, strict=True) if kind == own] for own in (True, False))
        return _tally_of(*map(Moments.of, classes))

    def merge(self, total: Tally, part: Tally) -> Tally:
        return _tally_of(*(old + new for old, new in zip(moments_of(total), moments_of(part), strict=True)))

    def _measure(self, bench: Bench, stimuli: Stimuli, index: int) -> NDArray[Any]:
        trace = bench.trace(stimuli.request(index))
        if not self.experiment.noise:
            return trace
        generator = np.random.default_rng(run_seed(self.experiment.seed, index))
        return (trace + generator.normal(0, self.experiment.noise, len(trace))).astype(np.float32)


@dataclass(frozen=True)
class RegisterCampaign(CycleCampaign):
    """Its "traces" run over the state's elements. It repeats the cycle campaign's runs, without noise."""

    @staticmethod
    def at(experiment: Experiment, cycle: int) -> "RegisterCampaign":
        return RegisterCampaign(dataclasses.replace(experiment, cycles=cycle + 1))

    def _measure(self, bench: Bench, stimuli: Stimuli, index: int) -> NDArray[Any]:
        return bench.last_toggles(stimuli.request(index))
