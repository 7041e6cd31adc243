import argparse

from gibbon.cli import options
from gibbon.cli.progress import cycle_bar
from gibbon.cli.report import Report, table
from gibbon.parameters import PARAMETER_SETS

SUMMARY = "count the cycles of every operation, beside SLotH's and beside the floor"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_batch_options(parser)


def run(args: argparse.Namespace) -> Report:
    from gibbon.measure.bench import SLOTH, bench, expected_cycles

    config = options.chosen_config(args)
    sets = options.chosen_sets(args, config, sorted(PARAMETER_SETS.values(), key=lambda params: params.family))
    with cycle_bar("bench", lambda: sum(expected_cycles(config, params) for params in sets)) as progress:
        result = bench(config, sets, threads=args.jobs, progress=progress)
    if result.failures:
        # The speed of a wrong result means nothing.
        return Report({"failures": result.failures}, "\n".join(f"FAILED {line}" for line in result.failures), ok=False)

    cells = [
        {
            "set": cell.params.name,
            "operation": cell.operation,
            "cycles": cell.cycles,
            "floor": cell.floor,
            "sloth_measured": cell.sloth,
            "speedup": round(cell.speedup, 3),
        }
        for cell in result.cells
    ]
    speeds = result.cycles_per_second
    fields = {
        "on": args.on,
        "cells": cells,
        "min_speedup": round(result.min_speedup, 3),
        "geomean_speedup": round(result.geomean_speedup, 3),
        "cycles_per_byte": {name: round(value, 3) for name, value in result.cycles_per_byte.items()},
        "simulator_cycles_per_second": {name: round(value) for name, value in speeds.items()},
        "sloth_method": SLOTH["method"],
        "failures": [],
    }
    rows = [("set", "operation", "cycles", "floor", "floor/cycles", "SLotH", "speed-up")] + [
        (
            cell.params.name,
            cell.operation,
            f"{cell.cycles:,}",
            f"{cell.floor:,}",
            f"{cell.floor / cell.cycles:.0%}",
            f"{cell.sloth:,}",
            f"{cell.speedup:.2f}x",
        )
        for cell in result.cells
    ]
    per_byte = ", ".join(f"{name} {value:.2f}" for name, value in result.cycles_per_byte.items())
    lines = [
        table(rows, left_columns=2),
        "",
        f"Speed-up over SLotH: at least {result.min_speedup:.2f}x, geometric mean {result.geomean_speedup:.2f}x",
        f"Long messages, cycles a byte and pass: {per_byte}",
        f"Simulator: {min(speeds.values()) / 1e6:.2f} to {max(speeds.values()) / 1e6:.2f} million cycles a second",
        f"SLotH: {SLOTH['method']}",
    ]
    return Report(fields, "\n".join(lines))
