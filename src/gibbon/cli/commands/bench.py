import argparse
import logging
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from gibbon.cli import measuring, options
from gibbon.cli.report import Report, table
from gibbon.cli.session import progress_on
from gibbon.errors import InputError
from gibbon.measure.peers import PEERS, SLOTH, Peer, peers_of
from gibbon.measure.profile import SHARES
from gibbon.parameters import PARAMETER_SETS

if TYPE_CHECKING:
    from gibbon.measure.bench import Benchmark, Cell
    from gibbon.measure.runs import Plan

SUMMARY = "count the cycles of every operation, beside the peers' and beside the floor"

log = logging.getLogger(__name__)

# A heading, a format and the figure. A column that no cell has is left out.
Column = tuple[str, str, Callable[["Cell"], float | None]]

_CYCLES: Column = ("cycles", "{:,}", lambda cell: cell.cycles)
_COLUMNS: tuple[Column, ...] = (
    _CYCLES,
    ("cycles/hash", "{:,.1f}", lambda cell: cell.cycles_per_hash),
    ("lanes busy", "{:.0%}", lambda cell: cell.lanes_busy),
    ("floor", "{:,}", lambda cell: cell.floor),
    ("wall time", "{:,.2f} ms", lambda cell: 1000 * cell.seconds if cell.cycles is None else None),
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    measuring.add_arguments(parser)
    peer_help = f"compare with this one instead of the hardware's nearest; may be repeated: {', '.join(PEERS)}"
    parser.add_argument("--peer", metavar="NAME", choices=PEERS, action="append", help=peer_help)
    parser.add_argument("--profile", action="store_true", help="show when the lanes hash, absorb and idle, and why")


def run(args: argparse.Namespace) -> Report:
    from gibbon.measure.bench import bench

    plan = _chosen_plan(args)
    # Threads would share cores and the interpreter, and so distort wall times.
    threads = args.jobs or (None if plan.target.has_cycles else 1)
    with progress_on(plan.target, "bench", plan.least_cycles) as progress:
        result = bench(plan, threads=threads, progress=progress)
    if result.failures:
        return measuring.failed(result.failures)

    chosen = [PEERS[key] for key in dict.fromkeys(args.peer)] if args.peer else peers_of(plan.config)
    peers = [peer for peer in chosen if result.min_speedup_over(peer)]
    notes = measuring.unsigned_notes(plan)
    notes += [f"{peer} has no figure to set beside these" for peer in chosen if args.peer and peer not in peers]
    fields = {
        "on": plan.target.name,
        "cells": [_cell_fields(cell, peers) for cell in result.cells],
        "min_speedup": _rounded(result.min_speedup),
        "geomean_speedup": _rounded(result.geomean_speedup),
        "peers": {peer.key: _peer_fields(result, peer) for peer in peers},
        "cycles_per_byte": {name: _rounded(value) for name, value in result.cycles_per_byte.items()},
        "simulator_cycles_per_second": {name: round(value) for name, value in result.cycles_per_second.items()},
        "sloth_method": SLOTH.method,
        "notes": notes,
        "failures": [],
    }
    columns = [*_COLUMNS, *(column for peer in peers for column in _peer_columns(peer))]
    sections = [_table(result.cells, columns), "\n".join([*_summary(result, peers), *notes])]
    if args.profile:
        sections += [_table(result.cells, [_CYCLES, *map(_share_column, SHARES)]), _profile_legend()]
    return Report(fields, "\n\n".join(filter(None, sections)))


def _chosen_plan(args: argparse.Namespace) -> "Plan":
    config = options.chosen_config(args)
    if args.profile and not options.chosen_target(args, config).level:
        raise InputError(f"--profile is of the lanes, which {args.on} does not use")
    sets = sorted(PARAMETER_SETS.values(), key=lambda params: params.family)
    if args.on == "soc-software" and not args.sets:
        log.info("a cell can take hours in software: --set names other sets than 128f, and --op sign adds signing")
        fast_sets = [params for params in sets if params.name.endswith("128f")]
        return measuring.chosen_plan(args, config, fast_sets, ("keygen", "verify"))
    return measuring.chosen_plan(args, config, sets)


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 4)


def _cell_fields(cell: "Cell", peers: Sequence[Peer]) -> dict[str, Any]:
    return {
        "set": cell.params.name,
        "draft": cell.params.draft,
        "operation": cell.operation,
        "cycles": cell.cycles,
        "seconds": round(cell.seconds, 6),
        "hashes": cell.hashes,
        "cycles_per_hash": _rounded(cell.cycles_per_hash),
        "lanes_busy": _rounded(cell.lanes_busy),
        "profile": cell.profile and {name: _rounded(share) for name, share in cell.profile.items()},
        "floor": cell.floor,
        "sloth_measured": SLOTH.cycles(cell.params, cell.operation),
        "speedup": _rounded(cell.speedup),
        "peers": {
            peer.key: {"cycles": peer.cycles(cell.params, cell.operation), "speedup": _rounded(speedup)}
            for peer in peers
            if (speedup := cell.speedup_over(peer))
        },
    }


def _peer_fields(result: "Benchmark", peer: Peer) -> dict[str, Any]:
    return {
        "name": peer.name,
        "published": peer.published,
        "method": peer.method,
        "min_speedup": _rounded(result.min_speedup_over(peer)),
        "geomean_speedup": _rounded(result.geomean_speedup_over(peer)),
    }


def _peer_columns(peer: Peer) -> list[Column]:
    return [
        (peer.name, "{:,}", lambda cell: peer.cycles(cell.params, cell.operation)),
        ("speed-up", "{:.2f}x", lambda cell: cell.speedup_over(peer)),
    ]


def _share_column(share: str) -> Column:
    return share.replace("_", ": "), "{:.1%}", lambda cell: cell.profile[share] if cell.profile else None


def _table(cells: list["Cell"], layouts: Sequence[Column]) -> str:
    columns = [["set", *(str(cell.params) for cell in cells)], ["operation", *(cell.operation for cell in cells)]]
    for heading, layout, figure in layouts:
        values = list(map(figure, cells))
        if any(value is not None for value in values):
            columns.append([heading, *("-" if value is None else layout.format(value) for value in values)])
    return table(list(zip(*columns, strict=True)), left_columns=2)


def _profile_legend() -> str:
    return table([(name.replace("_", ": "), meaning) for name, (_, meaning) in SHARES.items()], left_columns=2)


def _summary(result: "Benchmark", peers: Sequence[Peer]) -> list[str]:
    lines = []
    for peer in peers:
        least, mean = result.min_speedup_over(peer), result.geomean_speedup_over(peer)
        lines.append(f"Speed-up over {peer.name}: at least {least:.2f}x, geometric mean {mean:.2f}x")
        lines.append(f"{peer}: {peer.method}")
    if per_byte := ", ".join(f"{name} {value:.2f}" for name, value in result.cycles_per_byte.items()):
        lines.append(f"Long messages, cycles a byte and pass: {per_byte}")
    if speeds := result.cycles_per_second.values():
        lines.append(f"Simulator: {min(speeds) / 1e6:.2f} to {max(speeds) / 1e6:.2f} million cycles a second")
    return lines
