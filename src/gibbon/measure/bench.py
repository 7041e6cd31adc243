"""Cycle counts of the simulated RTL, beside SLotH's and beside the floor."""

import json
import random
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from gibbon import reference
from gibbon.config import Config
from gibbon.engine import Engine
from gibbon.errors import InputError
from gibbon.measure.floor import OPERATIONS, Operation, floor_cycles
from gibbon.parallel import run_on_engines
from gibbon.parameters import Family, ParameterSet
from gibbon.simulator.device import Progress

MESSAGE_BYTES = 32
SIGNATURES = 8
# Long enough that the spread of a verification's cycles is under 0.005 a byte.
LONG_MESSAGE_BYTES = 2 << 20

SLOTH = json.loads((Path(__file__).parent / "peers.json").read_bytes())["sloth_measured"]


@dataclass(frozen=True)
class Cell:
    """One operation on one parameter set."""

    params: ParameterSet
    operation: Operation
    cycles: int
    floor: int
    sloth: int

    @property
    def speedup(self) -> float:
        return self.sloth / self.cycles


@dataclass(frozen=True)
class Benchmark:
    cells: list[Cell]
    cycles_per_byte: dict[str, float]  # Of one pass over a long message, by hash function.
    cycles_per_second: dict[str, float]  # Of one simulated device, by set.
    failures: list[str]  # Where the hardware disagreed with PyCryptodome.

    @property
    def min_speedup(self) -> float:
        return min(cell.speedup for cell in self.cells)

    @property
    def geomean_speedup(self) -> float:
        return statistics.geometric_mean(cell.speedup for cell in self.cells)


def expected_cycles(config: Config, params: ParameterSet) -> float:
    """Roughly what `bench` runs for one set."""
    runs: dict[Operation, int] = {"keygen": 1, "sign": 1, "verify": SIGNATURES}
    return sum(count * floor_cycles(config, params, operation) for operation, count in runs.items())


def bench(
    config: Config, sets: Sequence[ParameterSet], *, threads: int | None = None, progress: Progress | None = None
) -> Benchmark:
    """Measures standard sets. Keys and messages are seeded by the set's name, so the counts repeat."""
    if not sets or any(params.name not in SLOTH["cycles"] for params in sets):
        raise InputError("a benchmark needs one or more of the standard parameter sets")
    for params in sets:
        config.require(params)
    # The cheapest set of each message hash also times a long message.
    dearest_first = sorted(sets, key=lambda params: -expected_cycles(config, params))
    long_message_sets = {_message_hash(params): params for params in dearest_first}.values()
    parts = run_on_engines(
        lambda engine, params: _bench_set(engine, params, params in long_message_sets),
        sets,
        cost=lambda params: expected_cycles(config, params),
        config=config,
        threads=threads,
        progress=progress,
    )
    return Benchmark(
        [cell for part in parts for cell in part.cells],
        dict(sorted(item for part in parts for item in part.cycles_per_byte.items())),
        dict(item for part in parts for item in part.cycles_per_second.items()),
        [failure for part in parts for failure in part.failures],
    )


def _message_hash(params: ParameterSet) -> str:
    return "SHAKE" if params.family is Family.SHAKE else "SHA-256" if params.n == 16 else "SHA-512"


def _bench_set(engine: Engine, params: ParameterSet, with_long_message: bool) -> Benchmark:
    generator = random.Random(params.name)
    cycles: dict[Operation, float] = {}
    failures = []

    key = engine.keygen(params, seed=generator.randbytes(3 * params.n))
    cycles["keygen"] = engine.cycles
    try:
        signer = reference.Signer(key)
    except ValueError:
        return Benchmark([], {}, {}, [f"{params}: PyCryptodome derives another key from the seed"])

    def signed(size: int) -> tuple[bytes, bytes, bytes]:
        # The RTL would take minutes to make this many signatures with an s set.
        message, addrnd = generator.randbytes(size), generator.randbytes(params.n)
        return message, addrnd, signer.sign(message, addrnd)

    def verification_cycles(message: bytes, signature: bytes) -> int:
        if not engine.verify(key, message, signature):
            failures.append(f"{params}: PyCryptodome's signature of {len(message)} bytes does not verify")
        return engine.cycles

    samples = [signed(MESSAGE_BYTES) for _ in range(SIGNATURES)]
    message, addrnd, expected = samples[0]
    start = time.perf_counter()
    if engine.sign(key, message, addrnd=addrnd) != expected:
        failures.append(f"{params}: the signature differs from PyCryptodome's")
    cycles["sign"] = engine.cycles
    speed = engine.cycles / (time.perf_counter() - start)
    cycles["verify"] = statistics.mean(verification_cycles(message, signature) for message, _, signature in samples)

    per_byte = {}
    if with_long_message:
        message, _, signature = signed(MESSAGE_BYTES + LONG_MESSAGE_BYTES)
        extra = verification_cycles(message, signature) - cycles["verify"]
        per_byte[_message_hash(params)] = extra / LONG_MESSAGE_BYTES

    peer = SLOTH["cycles"][params.name]
    cells = [
        Cell(params, name, round(cycles[name]), round(floor_cycles(engine.config, params, name)), peer[name])
        for name in OPERATIONS
    ]
    return Benchmark(cells, per_byte, {params.name: speed}, failures)
