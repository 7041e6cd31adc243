"""The longest path in ABC's report, with its ends named as in the RTL."""

import re
from typing import Any

from gibbon.errors import ToolError
from gibbon.measure.synth.liberty import CellLibrary
from gibbon.measure.synth.netlist import Module, TimingPath, port_name, register_name

_REPORT = re.compile(
    r"Delay *= *(?P<ps>[\d.]+) ps.*\n(?:ABC: Path.*\n)+"
    r"ABC: Start-point = \S+ \((?P<start>.*)\)\. +End-point = \S+ \((?P<end>.*)\)\."
)
_SIGNAL = re.compile(r"\\?(?P<wire>\S+)(?: \[(?P<index>\d+)\])?")


def longest_path(log: str, netlist: dict[str, Any], library: CellLibrary) -> tuple[float, TimingPath]:
    """Its delay in picoseconds, and its ends. The log has a report for each module that is kept apart."""
    reports = list(_REPORT.finditer(log))
    if not reports:
        raise ToolError("Yosys reported no delay: the library has no timing")
    report = max(reports, key=lambda report: float(report["ps"]))
    name = re.findall(r"Extracting gate netlist of module `\\(.*?)' to", log[: report.start()])[-1]
    module = netlist["modules"][name]
    # A part is named MODULE$TOP.PATH.
    path = name.partition("$")[2].partition(".")[2]
    start = _owner(module, report["start"], "input", library)
    end = _owner(module, report["end"], "output", library)
    return float(report["ps"]), TimingPath(*(f"{path}.{point}" if path else point for point in (start, end)))


def _owner(module: Module, signal: str, side: str, library: CellLibrary) -> str:
    """The register, port, RAM or other part that has this input or output of the logic."""
    parts = _SIGNAL.fullmatch(signal)
    if not parts or parts["wire"] not in module["netnames"]:
        return signal
    wire = module["netnames"][parts["wire"]]
    offset = wire.get("offset", 0)
    bit = wire["bits"][int(parts["index"] or offset) - offset]
    for name, cell in module["cells"].items():
        pins = [pin for pin, bits in cell["connections"].items() if bit in bits]
        if not pins:
            continue
        if cell["type"] in library.flip_flops:
            outputs = [pin for pin in library.flip_flops[cell["type"]] if pin in cell["connections"]]
            if (pins[0] in outputs) == (side == "input"):
                return register_name(module, cell["connections"][outputs[0]][0]) or signal
        elif cell["type"] not in library.areas and cell.get("port_directions", {}).get(pins[0]) != side:
            return f"{name}.{pins[0]}"
    return port_name(module, bit, side) or signal
