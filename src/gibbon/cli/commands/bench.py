import argparse
import logging
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from gibbon.cli import measuring, options
from gibbon.cli.report import Report, table
from gibbon.cli.session import progress_on
from gibbon.measure.floor import OPERATIONS
from gibbon.parameters import PARAMETER_SETS

if TYPE_CHECKING:
    from gibbon.measure.bench import Benchmark, Cell
    from gibbon.measure.runs import Plan

SUMMARY = "count the cycles of every operation, beside SLotH's and beside the floor"

log = logging.getLogger(__name__)

# A heading, a format and the figure. A column that no cell has is left out.
_COLUMNS: tuple[tuple[str, str, Callable[["Cell"], float | None]], ...] = (
    ("cycles", "{:,}", lambda cell: cell.cycles),
    ("cycles/hash", "{:,.1f}", lambda cell: cell.cycles_per_hash),
    ("lanes busy", "{:.0%}", lambda cell: cell.lanes_busy),
    ("floor", "{:,}", lambda cell: cell.floor),
    ("SLotH", "{:,}", lambda cell: cell.cycles and cell.sloth),
    ("speed-up", "{:.2f}x", lambda cell: cell.speedup),
    ("wall time", "{:,.2f} ms", lambda cell: 1000 * cell.seconds if cell.cycles is None else None),
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    measuring.add_arguments(parser)


def run(args: argparse.Namespace) -> Report:
    from gibbon.measure.bench import SLOTH, bench

    plan = _chosen_plan(args)
    # Threads would share cores and the interpreter, and so distort wall times.
    threads = args.jobs or (None if plan.target.has_cycles else 1)
    with progress_on(plan.target, "bench", plan.least_cycles) as progress:
        result = bench(plan, threads=threads, progress=progress)
    if result.failures:
        return measuring.failed(result.failures)

    notes = measuring.unsigned_notes(plan)
    fields = {
        "on": plan.target.name,
        "cells": [_cell_fields(cell) for cell in result.cells],
        "min_speedup": _rounded(result.min_speedup),
        "geomean_speedup": _rounded(result.geomean_speedup),
        "cycles_per_byte": {name: _rounded(value) for name, value in result.cycles_per_byte.items()},
        "simulator_cycles_per_second": {name: round(value) for name, value in result.cycles_per_second.items()},
        "sloth_method": SLOTH["method"],
        "notes": notes,
        "failures": [],
    }
    summary = "\n".join([*_summary(result, SLOTH["method"]), *notes])
    return Report(fields, f"{_table(result.cells)}\n\n{summary}".rstrip())


def _chosen_plan(args: argparse.Namespace) -> "Plan":
    sets, operations = sorted(PARAMETER_SETS.values(), key=lambda params: params.family), OPERATIONS
    if args.on == "soc-software" and not args.sets:
        log.info("a cell can take hours in software: --set names other sets than 128f, and --op sign adds signing")
        sets, operations = [params for params in sets if params.name.endswith("128f")], ("keygen", "verify")
    return measuring.chosen_plan(args, options.chosen_config(args), sets, operations)


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 4)


def _cell_fields(cell: "Cell") -> dict[str, Any]:
    return {
        "set": cell.params.name,
        "draft": cell.params.draft,
        "operation": cell.operation,
        "cycles": cell.cycles,
        "seconds": round(cell.seconds, 6),
        "hashes": cell.hashes,
        "cycles_per_hash": _rounded(cell.cycles_per_hash),
        "lanes_busy": _rounded(cell.lanes_busy),
        "floor": cell.floor,
        "sloth_measured": cell.sloth,
        "speedup": _rounded(cell.speedup),
    }


def _table(cells: list["Cell"]) -> str:
    columns = [["set", *(str(cell.params) for cell in cells)], ["operation", *(cell.operation for cell in cells)]]
    for heading, layout, figure in _COLUMNS:
        values = list(map(figure, cells))
        if any(values):
            columns.append([heading, *("-" if value is None else layout.format(value) for value in values)])
    return table(list(zip(*columns, strict=True)), left_columns=2)


def _summary(result: "Benchmark", sloth_method: str) -> list[str]:
    lines = []
    if result.min_speedup:
        least, mean = result.min_speedup, result.geomean_speedup
        lines += [f"Speed-up over SLotH: at least {least:.2f}x, geometric mean {mean:.2f}x", f"SLotH: {sloth_method}"]
    if per_byte := ", ".join(f"{name} {value:.2f}" for name, value in result.cycles_per_byte.items()):
        lines.append(f"Long messages, cycles a byte and pass: {per_byte}")
    if speeds := result.cycles_per_second.values():
        lines.append(f"Simulator: {min(speeds) / 1e6:.2f} to {max(speeds) / 1e6:.2f} million cycles a second")
    return lines
