"""Which bits each run flips, and when; and the tally of the runs."""

import bisect
import functools
import itertools
import random
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from gibbon.campaign.model import build_model, identity
from gibbon.campaign.runner import Tally, run_seed
from gibbon.campaign.state import Element, elements
from gibbon.config import Config
from gibbon.engine import Engine
from gibbon.errors import InputError
from gibbon.faults import chip
from gibbon.faults.chip import Bit, Chip, Recording
from gibbon.faults.jobs import MESSAGE_BYTES, Operation, make_jobs
from gibbon.faults.outcomes import DANGERS, OUTCOMES, dangers, outcome
from gibbon.measure.floor import floor_cycles, hash_rounds
from gibbon.parameters import ParameterSet
from gibbon.simulator.binding import Library
from gibbon.targets import choose_target

# `comparison` is no random choice, but each control flip-flop in each cycle of verification's final comparison.
Aim = Literal["all", "flip-flops", "comparison"]
Patch = tuple[tuple[str, bytes], ...]

# The columns of a tally's "counts", which has a row for each element.
COLUMNS = (*OUTCOMES, *DANGERS, "pruned", "simulated_cycles")
MOST_EXAMPLES = 20

# The host signs for verification too. This takes the standard sets, but not the draft sets' billions of hashes.
_MOST_SIGNING_ROUNDS = 1 << 30
_PROBE = ".u_access_probe."
_CYCLES_BEFORE_COMPARISON = 4
# A lane's registers of this size hold hash states, masks and their generator, which the comparison does not use.
_LANES, _LANE_DATA_BITS = ".u_lanes.", 64

_recording_lock = threading.Lock()


@dataclass(frozen=True)
class Fault:
    recording: Recording
    cycle: int
    bits: Sequence[Bit]


@dataclass(frozen=True)
class FaultCampaign:
    config: Config
    params: ParameterSet
    operation: Operation
    aim: Aim = "all"
    bits: int = 1
    seed: int = 1
    rtl: Patch = ()  # Files that replace the RTL's.

    chunk = 500

    def __post_init__(self) -> None:
        choose_target(self.config, "engine").require(self.config, self.params)
        if self.operation == "sign" and not self.config.signing:
            raise InputError("this configuration has signing = false, so it can only verify")
        with Engine(on="host") as host:
            host.signature_bytes(self.params)  # Refuses a set that is out of range.
        if (
            floor_cycles(self.config, self.params, self.operation, MESSAGE_BYTES) > chip.MAX_CYCLES
            or hash_rounds(self.params, "sign", MESSAGE_BYTES) > _MOST_SIGNING_ROUNDS
        ):
            raise InputError(f"{self.params} takes too long for a campaign; choose a smaller set")

    @property
    def library(self) -> Library:
        return _load(self.config, self.rtl)

    @functools.cached_property
    def elements(self) -> list[Element]:
        return elements(self.library)

    @functools.cached_property
    def targets(self) -> list[int]:
        """The places in `elements` of those that are aimed at."""
        return [index for index, element in enumerate(self.elements) if self._aims_at(element)]

    @property
    def target_bits(self) -> int:
        return self._first_bits[-1]

    def recordings(self, check: Callable[[], None] = lambda: None) -> list[Recording]:
        with _recording_lock:
            made = _recordings(self.config, self.rtl, self.params, self.operation, self.seed)
            if not made:
                with Chip(self.library, check) as device:
                    made += [device.record(job) for job in make_jobs(self.operation, self.params, self.seed)]
        return made

    @functools.cached_property
    def comparison_cycles(self) -> list[tuple[int, int]]:
        """Each as a recording's place and a cycle of it."""
        return [
            (index, cycle)
            for index, recording in enumerate(self.recordings())
            for cycle in range(recording.times.comparison - _CYCLES_BEFORE_COMPARISON, recording.times.verdict_read + 1)
        ]

    def fault(self, run: int) -> Fault:
        recordings = self.recordings()
        if self.aim == "comparison":
            moment, number = divmod(run, self.target_bits)
            index, cycle = self.comparison_cycles[moment]
            return Fault(recordings[index], cycle, [self._bit(number)])
        rng, recording = random.Random(run_seed(self.seed, run)), recordings[run % len(recordings)]
        cycle = rng.randrange(recording.times.start, recording.times.end)
        return Fault(recording, cycle, [self._bit(number) for number in rng.sample(range(self.target_bits), self.bits)])

    def settings(self) -> dict[str, Any]:
        chosen = {"op": self.operation, "set": self.params.definition, "aim": self.aim, "bits": self.bits}
        return chosen | {"seed": self.seed, "design": identity(chip.recipe(self.config, dict(self.rtl)))}

    def run(self, runs: range, check: Callable[[], None]) -> Tally:
        self.recordings(check)
        counts, wrong_runs = np.zeros((len(self.elements), len(COLUMNS)), np.int64), []
        with Chip(self.library, check) as device, Engine(on="host") as host:
            for run in runs:
                check()
                fault = self.fault(run)
                result = device.inject(fault.recording, fault.cycle, fault.bits)
                found = [outcome(fault.recording, result)]
                if "wrong_output" in found:
                    found += dangers(host, fault.recording, result)
                    wrong_runs.append(run)
                row = counts[fault.bits[0][0]]
                for name in found if result.simulated_cycles else [*found, "pruned"]:
                    row[COLUMNS.index(name)] += 1
                row[COLUMNS.index("simulated_cycles")] += result.simulated_cycles
        return {"counts": counts, "wrong_runs": np.array(wrong_runs[:MOST_EXAMPLES], np.int64)}

    def merge(self, total: Tally, part: Tally) -> Tally:
        wrong_runs = np.concatenate([total["wrong_runs"], part["wrong_runs"]])
        return {"counts": total["counts"] + part["counts"], "wrong_runs": wrong_runs[:MOST_EXAMPLES]}

    def _aims_at(self, element: Element) -> bool:
        if _PROBE in element.name or (element.ram and self.aim != "all"):
            return False
        return self.aim != "comparison" or _LANES not in element.name or element.width < _LANE_DATA_BITS

    @functools.cached_property
    def _first_bits(self) -> list[int]:
        return [0, *itertools.accumulate(self.elements[index].bits for index in self.targets)]

    def _bit(self, number: int) -> Bit:
        place = bisect.bisect(self._first_bits, number) - 1
        return self.targets[place], number - self._first_bits[place]


@functools.cache
def _load(config: Config, rtl: Patch) -> Library:
    return Library(build_model(chip.recipe(config, dict(rtl))), chip.PROTOTYPES)


@functools.lru_cache(maxsize=2)
def _recordings(*settings: object) -> list[Recording]:
    """Where the threads of a process share them. They are large, so few are kept."""
    return []
