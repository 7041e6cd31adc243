"""Cycle counts of the simulated RTL, beside the peers' and beside the floor."""

import statistics
from dataclasses import dataclass

from gibbon.config import Config
from gibbon.engine import Engine
from gibbon.measure.floor import Operation, floor_cycles, hash_rounds, lanes
from gibbon.measure.peers import SLOTH, Peer
from gibbon.measure.profile import lane_profile
from gibbon.measure.runs import Cost, Plan, Runs
from gibbon.parameters import SHAKE256, Family, ParameterSet
from gibbon.targets import Progress

# Long enough that the spread of a verification's cycles is under 0.005 a byte on the engine.
LONG_MESSAGE_BYTES = 2 << 20


@dataclass(frozen=True)
class Cell:
    """One operation on one parameter set. A figure that the target or the set does not have is None."""

    params: ParameterSet
    operation: Operation
    seconds: float
    cycles: int | None
    hashes: float | None
    floor: int | None
    profile: dict[str, float] | None  # Shares of the lanes' cycles.

    @property
    def lanes_busy(self) -> float | None:
        return self.profile["hashing"] if self.profile else None

    @property
    def speedup(self) -> float | None:
        return self.speedup_over(SLOTH)

    def speedup_over(self, peer: Peer) -> float | None:
        return _ratio(peer.cycles(self.params, self.operation), self.cycles)

    @property
    def cycles_per_hash(self) -> float | None:
        return _ratio(self.cycles, self.hashes)


@dataclass(frozen=True)
class Benchmark:
    cells: list[Cell]
    cycles_per_byte: dict[str, float]  # Of one pass of a long message, by hash function.
    failures: list[str]  # Where the device disagreed with the reference.

    @property
    def min_speedup(self) -> float | None:
        return self.min_speedup_over(SLOTH)

    @property
    def geomean_speedup(self) -> float | None:
        return self.geomean_speedup_over(SLOTH)

    def min_speedup_over(self, peer: Peer) -> float | None:
        return min(self._speedups(peer), default=None)

    def geomean_speedup_over(self, peer: Peer) -> float | None:
        speedups = self._speedups(peer)
        return statistics.geometric_mean(speedups) if speedups else None

    @property
    def cycles_per_second(self) -> dict[str, float]:
        """Of one simulated device, in each set's longest operation."""
        longest_last = sorted(self.cells, key=lambda cell: cell.seconds)
        return {cell.params.name: cell.cycles / cell.seconds for cell in longest_last if cell.cycles}

    def _speedups(self, peer: Peer) -> list[float]:
        return [speedup for cell in self.cells if (speedup := cell.speedup_over(peer))]


def bench(
    plan: Plan, *, long_messages: bool = True, threads: int | None = None, progress: Progress | None = None
) -> Benchmark:
    """Long messages are timed with verification, where lanes hash them."""
    # Of each message hash, the set with the shortest verification, which also varies least.
    dearest_first = sorted(plan.sets, key=lambda params: -hash_rounds(params, "verify"))
    long_message_sets = {_message_hash(params): params for params in dearest_first}.values()
    long_messages &= bool(plan.target.level) and "verify" in plan.operations

    def measure(runs: Runs) -> tuple[list[Cell], dict[str, float]]:
        costs = {operation: runs.cost(operation) for operation in plan.operations}
        per_byte = {}
        if long_messages and runs.params in long_message_sets:
            long, short = runs.long_verification(LONG_MESSAGE_BYTES).cycles, costs["verify"].cycles
            assert long is not None
            assert short is not None
            per_byte[_message_hash(runs.params)] = (long - short) / LONG_MESSAGE_BYTES
        return [_cell(plan, runs.params, cost) for cost in costs.values()], per_byte

    parts, failures = plan.run(measure, threads, progress)
    per_byte = dict(sorted(item for _, part in parts for item in part.items()))
    return Benchmark([cell for cells, _ in parts for cell in cells], per_byte, failures)


def _cell(plan: Plan, params: ParameterSet, cost: Cost) -> Cell:
    cycles, hashes, floor, profile = None, cost.hashes, None, None
    if cost.cycles is not None:
        cycles = round(cost.cycles)
        if cost.counts:
            floor = round(floor_cycles(plan.config, params, cost.operation))
            if not params.keccak_prf or cost.operation == "verify":  # The counters do not tell two families apart.
                profile = lane_profile(cost.counts, lanes(plan.config, params) * cost.cycles)
        else:
            # Software has no counters, so the engine counts the calls of the same inputs.
            with Engine(None if params.xof == SHAKE256 else Config.for_xof(params.xof)) as engine:
                hashes = Runs(engine, params, plan.signatures).cost(cost.operation).hashes
    return Cell(params, cost.operation, cost.seconds, cycles, hashes, floor, profile)


def _message_hash(params: ParameterSet) -> str:
    if params.xof != SHAKE256:
        return params.xof
    return "SHAKE" if params.family is Family.SHAKE else "SHA-256" if params.n == 16 else "SHA-512"


def _ratio(numerator: float | None, denominator: float | None) -> float | None:
    return numerator / denominator if numerator and denominator else None
