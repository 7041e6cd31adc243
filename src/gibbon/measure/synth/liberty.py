"""Finds the cells that the recipe needs in a Liberty file by what they do, since every library has its own names."""

import itertools
import re
from collections.abc import Callable
from dataclasses import dataclass

from gibbon.errors import InputError
from gibbon.files import StrPath, about_file, read_limited
from gibbon.measure.cell_library import generic_liberty
from gibbon.measure.synth.netlist import Bit, Module
from gibbon.measure.synth.yosys import read_json, run_yosys, scratch_folder

MAX_LIBERTY_BYTES = 512 << 20

# The gates into which Yosys turns a cell's function.
_GATES: dict[str, Callable[..., int]] = {
    "$_NOT_": lambda a: 1 - a,
    "$_AND_": lambda a, b: a & b,
    "$_OR_": lambda a, b: a | b,
    "$_XOR_": lambda a, b: a ^ b,
}
_BUFFER, _NAND2 = (0, 1), (1, 1, 1, 0)


@dataclass(frozen=True)
class CellLibrary:
    text: bytes
    areas: dict[str, float]
    nand2_area: float  # Of the smallest two-input NAND: one gate equivalent.
    driver: str  # The buffer that drives each input when paths are timed.
    flip_flops: dict[str, list[str]]  # The output pins of each.


def load_library(path: StrPath | None) -> CellLibrary:
    """The generic library if there is no path."""
    if path is None:
        return _survey(generic_liberty().encode())
    with about_file(path):
        text = read_limited(path, MAX_LIBERTY_BYTES).decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
        if not re.search(r"\blibrary\s*\(", text):
            raise InputError("not a Liberty file")
        return _survey(text.encode())


def _survey(text: bytes) -> CellLibrary:
    with scratch_folder({"cells.lib": text}) as folder:
        read = "read_liberty -ignore_miss_func -ignore_miss_dir -ignore_miss_data_latch -ignore_buses cells.lib"
        run_yosys(folder, read, "write_json cells.json")
        cells: dict[str, Module] = read_json(folder / "cells.json")["modules"]
    areas = {name: float(cell["attributes"].get("area", 0)) for name, cell in cells.items()}
    by_area = sorted((name for name in cells if areas[name] > 0), key=lambda name: (areas[name], name))
    nands, buffers = ([name for name in by_area if _truth_table(cells[name]) == table] for table in (_NAND2, _BUFFER))
    if not nands:
        raise InputError("has no two-input NAND with an area, which is the unit")
    if not buffers:
        raise InputError("has no buffer, which timing needs")
    # The peers' recipe names BUF_X2.
    driver = "BUF_X2" if "BUF_X2" in buffers else buffers[0]
    if not re.fullmatch(r"\w+", driver):
        raise InputError(f"the name of its buffer, {driver!r:.40}, must be letters, digits and underscores")
    flip_flops = {
        name: [pin for pin, port in cell["ports"].items() if port["direction"] == "output"]
        for name, cell in cells.items()
        if any("DFF" in gate["type"] for gate in cell["cells"].values())
    }
    return CellLibrary(text, areas, areas[nands[0]], driver, flip_flops)


def _truth_table(cell: Module) -> tuple[int, ...] | None:
    """Of a cell that is plain logic with one output and at most two inputs."""
    pins = [(port["direction"], bit) for port in cell["ports"].values() for bit in port["bits"]]
    inputs, outputs = ([bit for direction, bit in pins if direction == wanted] for wanted in ("input", "output"))
    if len(inputs) > 2 or len(outputs) != 1 or any(gate["type"] not in _GATES for gate in cell["cells"].values()):
        return None
    drivers = {gate["connections"]["Y"][0]: gate for gate in cell["cells"].values()}

    def value(bit: Bit, given: dict[Bit, int]) -> int:
        if bit not in drivers:
            return given.get(bit, int(bit == "1"))
        gate = drivers[bit]
        return _GATES[gate["type"]](*(value(bits[0], given) for pin, bits in gate["connections"].items() if pin != "Y"))

    rows = itertools.product((0, 1), repeat=len(inputs))
    return tuple(value(outputs[0], dict(zip(inputs, row, strict=True))) for row in rows)
