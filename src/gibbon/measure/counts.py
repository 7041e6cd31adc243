"""Calls of each hash function, counted in the lanes, beside Table 2 of the SLotH paper."""

from dataclasses import dataclass

from gibbon.errors import InputError
from gibbon.measure.floor import Operation
from gibbon.measure.peers import FIGURES
from gibbon.measure.runs import Cost, Plan, Runs
from gibbon.parameters import ParameterSet
from gibbon.targets import Progress

PAPER = FIGURES["sloth_calls"]

# `total` includes PRF_msg and H_msg, and `chain_f` is the part of `f` that is in WOTS+ chains.
COLUMNS = ("prf", "f", "h", "t", "total", "chains", "chain_f")


@dataclass(frozen=True)
class Row:
    params: ParameterSet
    operation: Operation
    calls: dict[str, float]

    @property
    def paper(self) -> dict[str, int] | None:
        if not self.params.standard:
            return None
        return dict(PAPER["calls"][self.params.name.rpartition("-")[2]][self.operation])


def count_calls(
    plan: Plan, *, threads: int | None = None, progress: Progress | None = None
) -> tuple[list[Row], list[str]]:
    """The rows, and where the device disagreed with the reference."""
    if not plan.target.level:
        raise InputError(f"calls are counted in the lanes, which {plan.target.name} does not use")

    def measure(runs: Runs) -> list[Row]:
        return [Row(runs.params, operation, _calls(runs.cost(operation))) for operation in plan.operations]

    parts, failures = plan.run(measure, threads, progress)
    return [row for rows in parts for row in rows], failures


def _calls(cost: Cost) -> dict[str, float]:
    assert cost.counts is not None
    assert cost.hashes is not None
    counts = cost.counts | {"total": cost.hashes}
    return {name: counts[name] for name in COLUMNS}
