"""Area and delay on a cell library, by the recipe that produced the peers' figures."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from gibbon.errors import ToolError
from gibbon.files import StrPath
from gibbon.measure.synth.abc_path import longest_path
from gibbon.measure.synth.design import Design
from gibbon.measure.synth.liberty import CellLibrary, load_library
from gibbon.measure.synth.netlist import TimingPath
from gibbon.measure.synth.rams import DUMP_RAMS, ram_bits
from gibbon.measure.synth.yosys import read_json, run_yosys, scratch_folder

_MAPPING = ("dfflibmap -liberty cells.lib", "abc -liberty cells.lib -constr constraints")
_STATISTICS = ("opt_clean -purge", "tee -o stat.json stat -json -liberty cells.lib")


@dataclass(frozen=True)
class GateCount:
    kge: float  # Thousands of two-input NANDs, without the RAM.
    delay_ns: float
    ram_bits: int
    ff: int
    parts: int  # Modules kept apart; the delay is the longest inside any one.
    critical_path: TimingPath


@dataclass(frozen=True)
class ModuleArea:
    """A module's own cells, without its submodules', summed over its instances."""

    module: str
    instances: int
    kge: float
    ff: int


def mapping_steps(design: Design) -> tuple[str, ...]:
    """For a folder with the design's files and library_files."""
    return (design.read_step(box_rams=True), f"synth -flatten -top {design.top}", *_MAPPING)


def synth_gates(design: Design, liberty: StrPath | None = None) -> GateCount:
    library = load_library(liberty)
    with scratch_folder(design.files | library_files(library)) as folder:
        # The netlist is written before the clean-up, which removes the names that ABC's report uses.
        log = run_yosys(folder, *mapping_steps(design), "write_json netlist.json", *_STATISTICS, DUMP_RAMS)
        stat, netlist = read_json(folder / "stat.json"), read_json(folder / "netlist.json")
    cells = _priced_cells(stat["design"])
    delay_ps, path = longest_path(log, netlist, library)
    return GateCount(
        kge=_kge(stat["design"]["area"], library),
        delay_ns=round(delay_ps / 1000, 2),
        ram_bits=ram_bits(log),
        ff=sum(cells[name] for name in library.flip_flops),
        parts=len(stat["modules"]),
        critical_path=path,
    )


def area_by_module(design: Design, liberty: StrPath | None = None) -> list[ModuleArea]:
    """Largest first. Nothing is optimised across a module's ports, so these sum to more than the flat figure."""
    library = load_library(liberty)
    with scratch_folder(design.files | library_files(library)) as folder:
        read = design.read_step(box_rams=True, keep_hierarchy=True)
        run_yosys(folder, read, f"synth -top {design.top}", *_MAPPING, *_STATISTICS)
        stat = read_json(folder / "stat.json")
    # Yosys reads each instance as a module of its own, named MODULE$PATH.
    instances: dict[str, list[Counter[str]]] = {}
    for name, instance in stat["modules"].items():
        instances.setdefault(name.lstrip("\\").partition("$")[0], []).append(_priced_cells(instance))
    areas = []
    for module, counts in instances.items():
        cells = sum(counts, Counter[str]())
        area = sum(cells[name] * size for name, size in library.areas.items())
        ff = sum(cells[name] for name in library.flip_flops)
        areas.append(ModuleArea(module, len(counts), _kge(area, library), ff))
    return sorted(areas, key=lambda area: (-area.kge, area.module))


def library_files(library: CellLibrary) -> dict[str, bytes]:
    return {"cells.lib": library.text, "constraints": f"set_driving_cell {library.driver}\nset_load 10.0\n".encode()}


def _priced_cells(stat: dict[str, Any]) -> Counter[str]:
    cells = Counter[str](stat["num_cells_by_type"])
    if unmapped := [cell for cell in cells if cell.startswith("$_")]:
        raise ToolError(f"the library cannot price these cells: {', '.join(unmapped)}")
    return cells


def _kge(area: float, library: CellLibrary) -> float:
    return round(area / library.nand2_area / 1000, 2)
