"""Runs the study. Every result is checked: hashes against `host`, and keys and signatures as `bench` checks them."""

import ctypes
import json
import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from gibbon.engine import Engine
from gibbon.measure.floor import OPERATIONS, hash_rounds
from gibbon.measure.runs import SIGNATURES, Runs, WrongResultError
from gibbon.measure.synth import synth_gates
from gibbon.parallel import run_jobs
from gibbon.parameters import SHAKE256, ParameterSet, parameter_set
from gibbon.study.couplings import Platform
from gibbon.targets import Progress

MESSAGE_BYTES = 59
SHORT_BYTES = 16
SIZES = tuple(16 << doubling for doubling in range(9))

_PUBLISHED = json.loads(Path(__file__).with_name("published.json").read_bytes())["cycles"]


@dataclass
class Row:
    platform: Platform
    cycles: dict[str, float] = field(default_factory=dict)  # Of keygen, sign and verify.
    scenarios: dict[str, dict[int, int]] = field(default_factory=dict)  # Of hash and generator, by size.
    area: dict[str, float] = field(default_factory=dict)


def published(primitive: str, coupling: str) -> dict[str, int]:
    """The paper's cycles, if it has this row. It predates Ascon-XOF128, for which Ascon-XOF's stand."""
    return dict(_PUBLISHED.get(f"{primitive.removesuffix('128')}/{coupling}", {}))


def study_set(primitive: str) -> ParameterSet:
    return replace(parameter_set("SHAKE-128f"), xof=primitive)


@dataclass(frozen=True)
class Study:
    platforms: Sequence[Platform]
    measurements: Sequence[str]
    signatures: int = SIGNATURES  # To average. Software takes minutes for each, and so verifies only the first.
    software_signing: bool = False

    @property
    def has_work(self) -> bool:
        return any(self._applies(platform, name) for platform in self.platforms for name in self.measurements)

    def least_cycles(self) -> float:
        return sum(map(self._cost, self._jobs([Row(platform) for platform in self.platforms])))

    def run(self, threads: int | None = None, progress: Progress | None = None) -> list[Row]:
        rows = [Row(platform) for platform in self.platforms]
        run_jobs(self._measure, self._jobs(rows), cost=self._cost, threads=threads, progress=progress)
        return rows

    def _jobs(self, rows: list[Row]) -> list[tuple[Row, str]]:
        return [(row, name) for row in rows for name in self.measurements if self._applies(row.platform, name)]

    def _applies(self, platform: Platform, name: str) -> bool:
        if name in ("hash", "generator"):
            return platform.coupling.hashes
        return platform.coupling.has_hardware or (name != "area" and (name != "sign" or self.software_signing))

    def _signatures(self, platform: Platform) -> int:
        return self.signatures if platform.coupling.has_hardware else 1

    def _cost(self, job: tuple[Row, str]) -> float:
        platform, name = job[0].platform, job[1]
        if name not in OPERATIONS:
            return 0
        rounds = hash_rounds(study_set(platform.primitive), name, MESSAGE_BYTES)
        slowness = {"software": 100, "unit": 1, "engine": 1}.get(platform.coupling.name, 2)
        return rounds * slowness * (self._signatures(platform) if name == "verify" else 1)

    def _measure(self, job: tuple[Row, str], progress: Progress) -> None:
        (row, name), platform = job, job[0].platform
        if name in OPERATIONS:
            with Engine(platform.config, on=platform.target, progress=progress) as engine:
                runs = Runs(engine, study_set(platform.primitive), self._signatures(platform), MESSAGE_BYTES)
                row.cycles[name] = round(runs.cost(name).cycles or 0)
        elif name == "area":
            gates = synth_gates(platform.design())
            row.area = {"kge": gates.kge, "ram_bits": gates.ram_bits, "delay_ns": gates.delay_ns}
        else:
            row.scenarios[name] = _scenario(platform, name, progress)


def _scenario(platform: Platform, name: str, progress: Progress) -> dict[int, int]:
    cycles, device = {}, platform.open(progress)
    function = "SHAKE-256" if platform.primitive == SHAKE256 else platform.primitive
    with Engine(on="host") as host:
        for size in SIZES:
            data = random.Random(size).randbytes(size if name == "hash" else SHORT_BYTES)
            out, before = ctypes.create_string_buffer(SHORT_BYTES if name == "hash" else size), device.cycles
            device.call("xof", data, len(data), out, len(out))
            if out.raw != host.hash(function, data, len(out)):
                raise WrongResultError(f"{platform.primitive} on {platform.coupling.name} differs from the host's")
            cycles[size] = device.cycles - before
    return cycles
