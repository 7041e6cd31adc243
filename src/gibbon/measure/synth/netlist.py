"""Finds the RTL's names in a module of a netlist that Yosys wrote as JSON."""

from dataclasses import dataclass
from typing import Any

Module = dict[str, Any]
Bit = int | str  # A net's number, or a constant.


@dataclass(frozen=True)
class TimingPath:
    """Each end is a register, a RAM or a port."""

    start: str
    end: str


def bit_name(name: str, wire: dict[str, Any], bit: Bit) -> str:
    bits = wire["bits"]
    return name if len(bits) == 1 else f"{name}[{wire.get('offset', 0) + bits.index(bit)}]"


def port_name(module: Module, bit: Bit, direction: str) -> str | None:
    ports = module["ports"].items()
    return next((bit_name(n, p, bit) for n, p in ports if p["direction"] == direction and bit in p["bits"]), None)


def register_name(module: Module, output: Bit) -> str | None:
    """A flattened net has a name in each module that it passes. By the RTL's style, this picks the driver's."""
    wires = module["netnames"]
    names = [name for name, wire in wires.items() if not wire["hide_name"] and output in wire["bits"]]
    if not names:
        return None
    best = max(names, key=lambda n: (n.endswith("_q"), n.endswith("_o"), not n.endswith("_i"), n.count(".")))
    return bit_name(best, wires[best], output)
