"""The builds on the performance page, with their budgets. tests/python/test_budgets.py holds them to these."""

import dataclasses
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from gibbon import Config, ParameterSet, parameter_set
from gibbon.measure.bench import Benchmark, Cell
from gibbon.measure.floor import Operation
from gibbon.measure.peers import AMIET, OPENTITAN, SLOTH, SLOTH_MASKED, SPHINCSLET, Peer
from performance import measurements
from performance.store import Measurement, Store


@dataclass(frozen=True)
class Budget:
    what: str
    section: str  # Of the measurements that it needs.
    figure: Callable[["Figures"], float]
    layout: str
    at_most: float | None = None
    at_least: float | None = None

    def __str__(self) -> str:
        if self.at_most is None:
            return f"at least {self.layout.format(self.at_least)}"
        return f"at most {self.layout.format(self.at_most)}"

    def holds(self, figure: float) -> bool:
        return (self.at_most is None or figure <= self.at_most) and (self.at_least is None or figure >= self.at_least)


@dataclass(frozen=True)
class Build:
    name: str
    config: Config
    holds: str
    targets: tuple[str, ...]  # The first is the one that its budgets are for; with none, its cycles are not counted.
    peer: Peer
    budgets: tuple[Budget, ...]
    flows: tuple[str, ...] = ()  # The sections of synthesis that it goes through besides `area`.
    fast_sets_only: bool = False
    long_messages: bool = False

    @property
    def sets(self) -> list[ParameterSet]:
        standard = measurements.standard_sets(self.config)
        return [params for params in standard if params.name.endswith("f") or not self.fast_sets_only]

    def measurements(self, sets: list[ParameterSet] | None = None) -> Iterator[Measurement]:
        for section in ("area", *self.flows):
            yield measurements.synthesis(section, self.name, self.config)
        for on in self.targets:
            for params in self.sets:
                if not sets or params in sets:
                    yield measurements.cycles(self.name, self.config, on, params)
            yield measurements.simulator(self.name, self.config, on)
        if self.long_messages:
            yield measurements.cycles_per_byte(self.name, self.config)


@dataclass(frozen=True)
class Figures:
    """What the store holds on one build. A method raises NotMeasuredError if a part of its answer is missing."""

    build: Build
    store: Store

    def synthesis(self, section: str) -> Any:
        return self.store.read(measurements.synthesis(section, self.build.name, self.build.config))

    def cells(self, params: ParameterSet, on: str | None = None) -> dict[Operation, Cell]:
        build = self.build
        records = self.store.read(measurements.cycles(build.name, build.config, on or build.targets[0], params))
        return {record["operation"]: Cell(**record | {"params": params}) for record in records}

    def benchmark(self, on: str | None = None) -> Benchmark:
        return Benchmark([cell for params in self.build.sets for cell in self.cells(params, on).values()], {}, [])

    def cycles_per_byte(self) -> Any:
        return self.store.read(measurements.cycles_per_byte(self.build.name, self.build.config))


def _synthesised(what: str, section: str, field: str, layout: str, **limit: float) -> Budget:
    return Budget(what, section, lambda figures: figures.synthesis(section)[field], layout, **limit)


def _area(kge: float) -> Budget:
    return _synthesised("Area", "area", "kge", "{:.1f} kGE", at_most=kge)


def _delay(ns: float) -> Budget:
    return _synthesised("Delay", "area", "delay_ns", "{:.2f} ns", at_most=ns)


def _ram(kib: int) -> Budget:
    return Budget("RAM", "area", lambda figures: figures.synthesis("area")["ram_bits"] / 8192, "{:.3g} KiB", kib)


def _luts(count: int) -> Budget:
    return _synthesised("Xilinx 7-series, by Yosys", "xc7", "lut", "{:,} LUTs", at_most=count)


def _fmax(mhz: int) -> Budget:
    return _synthesised("Routed on the ECP5", "ecp5", "fmax_mhz", "{:.1f} MHz", at_least=mhz)


def _speedup(what: str, figure: Callable[[Figures], float | None], least: float) -> Budget:
    return Budget(what, "bench", lambda figures: figure(figures) or 0, "{:.2f}x", at_least=least)


def _each_cell(peer: Peer, least: float) -> Budget:
    return _speedup(f"Least speed-up over {peer}", lambda figures: figures.benchmark().min_speedup_over(peer), least)


def _each_signing(peer: Peer, least: float) -> Budget:
    def figure(figures: Figures) -> float:
        return min(cell.speedup_over(peer) or 0 for cell in figures.benchmark().cells if cell.operation == "sign")

    return _speedup(f"Least speed-up in signing over {peer}", figure, least)


def _cost_over(name: str, most: float) -> Budget:
    def cost(figures: Figures, params: ParameterSet) -> float:
        return float(figures.synthesis("area")["kge"] * figures.cells(params)["sign"].cycles)

    def figure(figures: Figures) -> float:
        other = Figures(BUILDS[name], figures.store)
        return max(cost(figures, params) / cost(other, params) for params in figures.build.sets)

    return Budget(f"Area times signing cycles over `{name}`'s, worst f set", "bench", figure, "{:.3f}x", at_most=most)


def _geometric_mean(peer: Peer, least: float) -> Budget:
    what = f"Geometric mean over {peer}"
    return _speedup(what, lambda figures: figures.benchmark().geomean_speedup_over(peer), least)


def _cycles(name: str, operation: Operation, most: int) -> Budget:
    def figure(figures: Figures) -> float:
        return figures.cells(parameter_set(name))[operation].cycles or float("inf")

    return Budget(f"{name}, {operation}", "bench", figure, "{:,} cycles", at_most=most)


def _busy_signing(least: float) -> Budget:
    def figure(figures: Figures) -> float:
        return min(cell.lanes_busy or 0 for cell in figures.benchmark().cells if cell.operation == "sign")

    return Budget("Lanes busy in signing, worst set", "bench", figure, "{:.1%}", at_least=least)


def _per_byte(function: str, most: float) -> Budget:
    what = f"Long messages, {function}"
    return Budget(what, "bench", lambda figures: figures.cycles_per_byte()[function], "{:.2f} cycles a byte", most)


BUILDS = {
    build.name: build
    for build in (
        Build(
            "default",
            Config.preset("default"),
            "All sets, all three levels",
            ("soc",),
            SLOTH,
            (
                *(_area(123), _delay(2.87), _ram(8), _each_cell(SLOTH, 2.25), _geometric_mean(SLOTH, 4)),
                *(_per_byte("SHAKE", 0.4), _per_byte("SHA-256", 1.1), _per_byte("SHA-512", 0.85)),
            ),
            ("modules", "xc7"),
            long_messages=True,
        ),
        Build(
            "unit",
            Config.preset("unit"),
            "All sets; firmware walks the trees",
            ("soc-unit",),
            SLOTH,
            (_area(100), _delay(2.87), _ram(8), _each_cell(SLOTH, 1), _geometric_mean(SLOTH, 1.3)),
        ),
        Build(
            "boot",
            Config.preset("boot"),
            "Verification of the SHA2 sets with n = 16",
            ("soc",),
            SLOTH,
            (_area(33.6), _delay(2.44), _ram(2), _cycles("SHA2-128s", "verify", 129_000), _each_cell(OPENTITAN, 9)),
            ("modules", "xc7", "ecp5"),
        ),
        Build(
            "shake",
            Config.preset("shake"),
            "The SHAKE sets, with no CPU",
            ("engine",),
            SPHINCSLET,
            (_area(85), _delay(1), _ram(8), _luts(14_000), _fmax(50), _each_cell(SPHINCSLET, 2), _busy_signing(0.97)),
            ("modules", "xc7", "ecp5"),
        ),
        Build(
            "sha2",
            Config.preset("sha2"),
            "The SHA2 sets, with no CPU",
            ("engine",),
            SPHINCSLET,
            (_delay(2.87), _ram(8), _luts(15_400), _each_cell(SPHINCSLET, 2)),
            ("modules", "xc7"),
        ),
        Build(
            "sha2, max_n = 16",
            dataclasses.replace(Config.preset("sha2"), max_n=16),
            "The same, cut to n = 16",
            (),
            SPHINCSLET,
            (_luts(9_300),),
            ("xc7",),
        ),
        Build(
            "fast",
            Config.preset("fast"),
            "The SHAKE sets, on many lanes",
            ("engine",),
            AMIET,
            (
                *(_area(480), _delay(1.2), _ram(32), _busy_signing(0.85)),
                *(_cycles("SHAKE-128f", "sign", 185_000), _cycles("SHAKE-256s", "verify", 17_500)),
            ),
        ),
        Build(
            "masked",
            Config.preset("masked"),
            "The SHAKE sets, in three shares",
            ("soc",),
            SLOTH_MASKED,
            (_area(170), _ram(8), _each_signing(SLOTH_MASKED, 2)),
            ("modules",),
        ),
        Build(
            "hardened",
            Config.preset("hardened"),
            "The same, computed twice",
            ("soc",),
            SLOTH_MASKED,
            (_ram(16), _cost_over("masked", 2.1)),
            fast_sets_only=True,
        ),
    )
}
