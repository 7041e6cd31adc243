"""Synthesis, placement and routing for the FPGA of the ULX3S 85F."""

import json
import logging
import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from gibbon.measure.synth.design import Design
from gibbon.measure.synth.netlist import Module, TimingPath, bit_name, register_name
from gibbon.measure.synth.nextpnr_log import DEVICE, NextpnrLog
from gibbon.measure.synth.yosys import read_json, run_yosys, scratch_folder
from gibbon.toolchain.yowasp import run_yowasp

log = logging.getLogger(__name__)

CLOCK = "clk_i"
DEFAULT_SEED = 1

_DEVICE_OPTIONS = ("--85k", "--package", "CABGA381", "--speed", "6")
_SHALLOW_MAPPING = "scratchpad -copy abc9.script.flow3 abc9.script"
# With nextpnr's default placer and router, two Keccak rounds are too congested to route.
_ALGORITHMS = ("--placer", "static", "--router", "router2")
_PORT_REGISTER = "port:"


@dataclass(frozen=True)
class Ecp5Result:
    lut: int  # LUT4 sites, with those of carry chains and distributed RAM.
    ff: int
    bram: int
    dsp: int
    fmax_mhz: float  # After routing.
    critical_path: TimingPath


def synth_ecp5(design: Design, seed: int = DEFAULT_SEED) -> Ecp5Result:
    """The design as a block inside a larger one: a register, which is not counted, stands at each bit of its ports."""
    with scratch_folder(design.files) as folder:
        top = synthesise(design, folder)
        added = _register_ports(top)
        result = place_and_route(top, folder, seed, "--freq", "100")
    return replace(result, ff=result.ff - added)


def synthesise(design: Design, folder: Path) -> Module:
    log.info("synthesising %s for the %s", design.top, DEVICE)
    run_yosys(
        folder, design.read_step(), _SHALLOW_MAPPING, f"synth_ecp5 -nowidelut -top {design.top} -json synthesised.json"
    )
    top: Module = read_json(folder / "synthesised.json")["modules"][design.top]
    return top


def place_and_route(top: Module, folder: Path, seed: int, *options: str) -> Ecp5Result:
    (folder / "netlist.json").write_text(json.dumps({"modules": {"top": top}}), encoding="utf-8")
    files = ("--json", "netlist.json", "--report", "report.json")
    arguments = (*_DEVICE_OPTIONS, *_ALGORITHMS, *files, "--seed", str(seed), "--timing-allow-fail", *options)
    run_yowasp("nextpnr-ecp5", *arguments, cwd=folder, on_line=NextpnrLog().hear)
    report = read_json(folder / "report.json")
    used = Counter({kind: count["used"] for kind, count in report["utilization"].items()})
    [fmax] = report["fmax"].values()
    # The other paths start or end at a pin, which has no clock.
    [path] = (path["path"] for path in report["critical_paths"] if path["from"] == path["to"] != "<async>")
    return Ecp5Result(
        lut=used["TRELLIS_COMB"],
        ff=used["TRELLIS_FF"],
        bram=used["DP16KD"],
        dsp=used["MULT18X18D"],
        fmax_mhz=round(fmax["achieved"], 2),
        critical_path=TimingPath(_rtl_name(top, path[0]["to"]["cell"]), _rtl_name(top, path[-1]["to"]["cell"])),
    )


def _register_ports(top: Module) -> int:
    """Puts flip-flops in the place of all pins but the clock's, and returns their number.

    nextpnr leaves a path from or to a pin out of Fmax, and pins would pull the logic towards the chip's edges.
    """
    clock = top["ports"].pop(CLOCK)
    before = len(top["cells"])
    for name, port in top["ports"].items():
        pin = "Q" if port["direction"] == "input" else "DI"
        for bit in port["bits"]:
            if isinstance(bit, int):
                top["cells"][_PORT_REGISTER + bit_name(name, port, bit)] = {
                    "type": "TRELLIS_FF",
                    "parameters": {"CEMUX": "1 ", "CLKMUX": "CLK", "GSR": "DISABLED", "LSRMUX": "LSR"},
                    "port_directions": {"CLK": "input", "DI": "input", "Q": "output"},
                    # An input's register holds its own value.
                    "connections": {"CLK": clock["bits"], "DI": [bit], pin: [bit]},
                }
    top["ports"] = {CLOCK: clock}
    return len(top["cells"]) - before


def _rtl_name(top: Module, cell_name: str) -> str:
    if cell_name.startswith(_PORT_REGISTER):
        return cell_name.removeprefix(_PORT_REGISTER)
    cell = top["cells"].get(cell_name)
    if cell and cell["type"] == "TRELLIS_FF":
        return register_name(top, cell["connections"]["Q"][0]) or cell_name
    # The cells of a RAM have its name, with numbers from Yosys and perhaps a suffix from nextpnr.
    return re.sub(r"(\.\d+)+(\$.*)?$", "", cell_name)
