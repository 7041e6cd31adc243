"""Fills the page's template with tables of what the store holds."""

import contextlib
import string
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from gibbon import PARAMETER_SETS, Family, ParameterSet, parameter_set
from gibbon.measure.floor import OPERATIONS, Operation
from gibbon.measure.peers import FIGURES, OPENTITAN, Peer
from gibbon.measure.profile import SHARES
from performance import interfaces, measurements
from performance.budgets import BUILDS, Budget, Figures
from performance.store import NotMeasuredError, Store

NOT_MEASURED = "not measured"

_TEMPLATE = Path(__file__).parent / "page.template.md"
_PROFILED: tuple[tuple[str, Operation], ...] = (("128f", "sign"), ("128s", "verify"))
_LEAST_MODULE_KGE = 1.5
_PATH_LEVELS = 4

Row = Sequence[str]


def render(store: Store) -> str:
    builds = [Figures(build, store) for build in BUILDS.values()]
    timed = [figures for figures in builds if figures.build.targets]
    peers = dict.fromkeys([*(figures.build.peer for figures in timed), OPENTITAN])
    return string.Template(_TEMPLATE.read_text()).substitute(
        presets=_presets(builds),
        budgets=_budgets(builds),
        shake_cycles=_cycles(timed, Family.SHAKE),
        sha2_cycles=_cycles(timed, Family.SHA2),
        peer_methods=_table(["Peer", "Source"], [(str(peer), peer.method) for peer in peers], left=2),
        peer_areas=_peer_areas(),
        profile=_profile(timed),
        profile_legend="\n".join(f"- {_share_name(name)}: {meaning}." for name, (_, meaning) in SHARES.items()),
        modules=_modules([figures for figures in builds if "modules" in figures.build.flows]),
        paths=_paths(timed),
        interface_set=interfaces.SET,
        interface_prehash=interfaces.MODES["pre-hashed"],
        messages=_messages(store),
        plain_hashes=_plain_hashes(store),
        library=_library(store),
        simulators=_simulators(timed),
        start_up=_or_missing(lambda: _start_up(store), f"Start-up is {NOT_MEASURED}."),
    )


def _table(headings: Row, rows: Iterable[Row], left: int = 1) -> str:
    """A short row is filled with empty cells."""
    rule = "|" + "".join("---|" if index < left else "--:|" for index in range(len(headings)))
    lines = [f"| {' | '.join([*row, *[''] * (len(headings) - len(row))])} |" for row in [headings, *rows]]
    return "\n".join([lines[0], rule, *lines[1:]])


def _or_missing(text: Callable[[], str], missing: str = NOT_MEASURED) -> str:
    try:
        return text()
    except NotMeasuredError:
        return missing


def _cells(make: Callable[..., Iterable[str]], *arguments: Any) -> list[str]:
    """Cells that come from one measurement, or one that says it is missing."""
    try:
        return list(make(*arguments))
    except NotMeasuredError:
        return [NOT_MEASURED]


def _name(figures: Figures) -> str:
    return f"`{figures.build.name}`"


def _short(params: ParameterSet) -> str:
    return params.name.removeprefix("SLH-DSA-")


def _presets(builds: list[Figures]) -> str:
    def synthesised(figures: Figures, section: str, layout: str) -> str:
        return _or_missing(lambda: layout.format(**figures.synthesis(section)))

    def speedup(figures: Figures) -> str:
        result, peer = figures.benchmark(), figures.build.peer
        return f"{result.min_speedup_over(peer):.2f}x, {result.geomean_speedup_over(peer):.2f}x {peer.name}"

    def row(figures: Figures) -> Row:
        build = figures.build
        return [
            *(_name(figures), build.holds),
            *(synthesised(figures, "area", "{kge:.1f}"), synthesised(figures, "area", "{delay_ns:.2f} ns")),
            _or_missing(lambda: f"{figures.synthesis('area')['ram_bits'] / 8192:.3g} KiB"),
            synthesised(figures, "xc7", "{lut:,}") if "xc7" in build.flows else "",
            synthesised(figures, "ecp5", "{fmax_mhz:.1f} MHz") if "ecp5" in build.flows else "",
            _or_missing(lambda: speedup(figures)) if build.targets else "",
        ]

    headings = ["Preset", "Holds", "kGE", "Delay", "RAM", "Yosys LUTs", "ECP5 Fmax", "Speed-up: least, mean"]
    return _table(headings, map(row, builds), left=2)


def _budgets(builds: list[Figures]) -> str:
    def judged(figures: Figures, budget: Budget) -> Row:
        figure = budget.figure(figures)
        return budget.layout.format(figure), "yes" if budget.holds(figure) else "**no**"

    rows = [
        ["" if index else _name(figures), budget.what, str(budget), *_cells(judged, figures, budget)]
        for figures in builds
        for index, budget in enumerate(figures.build.budgets)
    ]
    return _table(["Preset", "Figure", "Budget", "Measured", "Holds"], rows, left=2)


def _cycles(builds: list[Figures], family: Family) -> str:
    sets = [params for params in PARAMETER_SETS.values() if params.family is family]
    cells = [(params, operation) for params in sets for operation in OPERATIONS]
    builds = [figures for figures in builds if any(map(figures.build.config.supports, sets))]

    def theirs(peer: Peer, params: ParameterSet, operation: Operation) -> str:
        return f"{cycles:,}" if (cycles := peer.cycles(params, operation)) else ""

    def ours(figures: Figures, on: str, params: ParameterSet, operation: Operation) -> Row:
        if params not in figures.build.sets or not (figures.build.config.signing or operation == "verify"):
            return [""]
        cell = figures.cells(params, on)[operation]
        speedup = cell.speedup_over(figures.build.peer)
        return [f"{cell.cycles:,}" + (f" ({speedup:.2f}x)" if speedup else "")]

    columns = {"Set": [_short(params) for params, _ in cells], "Operation": [str(name) for _, name in cells]}
    for peer in dict.fromkeys(figures.build.peer for figures in builds):
        columns[str(peer)] = [theirs(peer, *cell) for cell in cells]
        for figures in builds:
            for on in figures.build.targets if figures.build.peer == peer else ():
                columns[f"{_name(figures)} on `{on}`"] = [_cells(ours, figures, on, *cell)[0] for cell in cells]
    return _table(list(columns), zip(*columns.values(), strict=True), left=2)


def _peer_areas() -> str:
    rows = [
        (name, f"{area['kge']:.1f}", f"{area['delay_ns']:.2f} ns", f"{area['lut']:,}" if "lut" in area else "")
        for name, area in FIGURES["area_measured"]["modules"].items()
    ]
    return _table(["Measured", "kGE", "Delay", "Yosys LUTs"], rows)


def _share_name(share: str) -> str:
    return share.replace("_", ", ").capitalize()


def _profile(builds: list[Figures]) -> str:
    def shares(figures: Figures, params: ParameterSet, operation: Operation) -> Row:
        profile = figures.cells(params)[operation].profile or {}
        return [f"{profile[name]:.1%}" for name in SHARES]

    rows = [
        [_name(figures), f"{_short(params)}, {operation}", *_cells(shares, figures, params, operation)]
        for figures in builds
        for family in Family
        for size, operation in _PROFILED
        if (params := parameter_set(f"{family.name}-{size}")) in figures.build.sets
        and (figures.build.config.signing or operation == "verify")
    ]
    return _table(["Preset", "Cell", *map(_share_name, SHARES)], rows, left=2)


def _modules(builds: list[Figures]) -> str:
    areas: dict[str, dict[str, float]] = {}
    for figures in builds:
        with contextlib.suppress(NotMeasuredError):
            areas[_name(figures)] = figures.synthesis("modules")
    missing = ", ".join(name for name in map(_name, builds) if name not in areas)
    note = f"Area by module is {NOT_MEASURED} for {missing}." if missing else ""
    large = dict.fromkeys(name for each in areas.values() for name, kge in each.items() if kge >= _LEAST_MODULE_KGE)
    rows = [[f"`{name}`", *(f"{each[name]:.1f}" if name in each else "" for each in areas.values())] for name in large]
    rest = [sum(kge for name, kge in each.items() if name not in large) for each in areas.values()]
    table = _table(["Module", *areas], [*rows, ["The others", *map("{:.1f}".format, rest)]]) if areas else ""
    return f"{table}\n\n{note}".strip()


def _paths(builds: list[Figures]) -> str:
    def ends(figures: Figures, section: str) -> Row:
        path = figures.synthesis(section)["critical_path"]
        return [f"`{'.'.join(path[end].split('.')[-_PATH_LEVELS:])}`" for end in ("start", "end")]

    rows = [
        [_name(figures), flow, *_cells(ends, figures, section)]
        for figures in builds
        for section, flow in (("area", "Gates"), ("ecp5", "ECP5"))
        if section in ("area", *figures.build.flows)
    ]
    return _table(["Preset", "Flow", "From", "To"], rows, left=4)


def _messages(store: Store) -> str:
    def costs(interface: str, operation: str) -> Iterable[str]:
        if interface in interfaces.IN_CYCLES:
            return map("{:,}".format, store.read(measurements.interface_cycles(interface))[operation])
        return (f"{1000 * each:,.0f} ms" for each in store.read(measurements.interface_seconds(interface))[operation])

    sizes = [
        size if index else f"{mode}: {size}" for mode in interfaces.MODES for index, size in enumerate(interfaces.SIZES)
    ]
    rows = [
        [interface, operation, *_cells(costs, interface, operation)]
        for operation in ("sign", "verify")
        for interface in (*interfaces.IN_CYCLES, *interfaces.IN_SECONDS)
    ]
    return _table(["Interface", "Operation", *map(_capitalised, sizes)], rows, left=2)


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def _plain_hashes(store: Store) -> str:
    def costs(interface: str, call: str) -> Iterable[str]:
        figures = store.read(measurements.interface_cycles(interface))
        return map("{:,}".format, figures["hashes"][call] if call in interfaces.HASHES else [figures["zeroize"]])

    rows = [
        [call, interface, *_cells(costs, interface, call)]
        for call in (*interfaces.HASHES, "Zeroize")
        for interface in interfaces.IN_CYCLES
    ]
    return _table(["Call", "Interface", *interfaces.SIZES], rows, left=2)


def _library(store: Store) -> str:
    def table() -> str:
        sizes = store.read(measurements.library_size())
        rows = [[name, *(f"{size:,} bytes" for size in pair)] for name, pair in sizes.items()]
        return _table(["Back end", "Code and constants", "Stack"], rows)

    return _or_missing(table, f"The library's size is {NOT_MEASURED}.")


def _simulators(builds: list[Figures]) -> str:
    def speed(figures: Figures, on: str) -> Row:
        return [f"{figures.store.read(measurements.simulator(figures.build.name, figures.build.config, on)) / 1e6:.2f}"]

    rows = [[f"{_name(each)} on `{on}`", *_cells(speed, each, on)] for each in builds for on in each.build.targets]
    return _table(["Simulator", "Million cycles a second"], rows)


def _start_up(store: Store) -> str:
    return (
        "`gibbon verify` of a small file takes {warm:.2f} s warm. Its first run takes {first:.0f} s, to build the "
        "simulator, after the tools are downloaded.\nThe machine: {machine}."
    ).format(**store.read(measurements.start_up_seconds()))
