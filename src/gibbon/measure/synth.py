"""Area and delay from Yosys, by the recipe that produced the peers' figures."""

import json
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gibbon.config import Config
from gibbon.errors import InputError, ToolError
from gibbon.exporting import FILE_LIST, TOP, exported_files
from gibbon.files import StrPath, about_file, read_limited, write_tree
from gibbon.measure.cell_library import generic_liberty
from gibbon.toolchain import SYNTHESIS

MAX_LIBERTY_BYTES = 512 << 20
RAM_PREFIX = "gibbon_ram"


@dataclass(frozen=True)
class Design:
    """Sources by relative path, with a files.f among them."""

    top: str
    files: dict[str, bytes]

    @staticmethod
    def of(config: Config) -> "Design":
        return Design(TOP, exported_files(config))


@dataclass(frozen=True)
class GateCount:
    kge: float  # Thousands of two-input NANDs, without the RAM.
    delay_ns: float
    ram_bits: int
    ff: int
    parts: int  # Modules kept apart; the delay is the longest inside any one.


@dataclass(frozen=True)
class Xc7Count:
    lut: int
    ff: int
    bram: int
    dsp: int


def synth_gates(design: Design, liberty: StrPath | None = None) -> GateCount:
    library, nand2_area = _read_liberty(liberty) if liberty else (generic_liberty().encode(), 1.0)
    steps = [
        _read_step(design, box_rams=True),
        f"synth -flatten -top {design.top}",
        "dfflibmap -liberty cells.lib",
        "abc -liberty cells.lib -constr constraints",
        "opt_clean -purge",
        "tee -o stat.json stat -json -liberty cells.lib",
        f"dump t:{RAM_PREFIX}*",
    ]
    log, stat = _yosys(
        design, steps, {"cells.lib": library, "constraints": b"set_driving_cell BUF_X2\nset_load 10.0\n"}
    )
    cells = stat["design"]["num_cells_by_type"]
    if unmapped := [cell for cell in cells if cell.startswith("$_")]:
        raise ToolError(f"the library cannot price these cells: {', '.join(unmapped)}")
    delays_ps = re.findall(r"Delay *= *([\d.]+) ps", log)
    if not delays_ps:
        raise ToolError("Yosys reported no delay: the library has no timing")
    return GateCount(
        kge=round(stat["design"]["area"] / nand2_area / 1000, 2),
        delay_ns=round(max(map(float, delays_ps)) / 1000, 2),
        ram_bits=_ram_bits(log),
        ff=_count(cells, "DFF"),
        parts=len(stat["modules"]),
    )


def synth_xc7(design: Design) -> Xc7Count:
    steps = [
        _read_step(design, box_rams=False),
        f"synth_xilinx -family xc7 -flatten -top {design.top}",
        "tee -o stat.json stat -json",
    ]
    cells = _yosys(design, steps, {})[1]["design"]["num_cells_by_type"]
    # A distributed RAM cell takes four LUTs, a shift register one.
    luts = _count(cells, r"LUT\d|SRL") + 4 * _count(cells, r"RAM\d")
    return Xc7Count(lut=luts, ff=_count(cells, "FD"), bram=_count(cells, "RAMB"), dsp=_count(cells, "DSP"))


def _read_liberty(path: StrPath) -> tuple[bytes, float]:
    with about_file(path):
        library = read_limited(path, MAX_LIBERTY_BYTES).decode("utf-8-sig", errors="replace").replace("\r\n", "\n")
        cell = re.search(r'\bcell\s*\(\s*"?NAND2(?:_X1)?"?\s*\)', library)
        area = cell and re.compile(r"\barea\s*:\s*(\d*\.?\d+)").search(library, cell.end())
        if not area or not float(area[1]):
            raise InputError("not a Liberty file with a cell NAND2 or NAND2_X1, whose area is the unit")
        return library.encode(), float(area[1])


def _read_step(design: Design, box_rams: bool) -> str:
    names = design.files[FILE_LIST].decode().split()
    rams = [Path(name).stem for name in names if box_rams and Path(name).stem.startswith(RAM_PREFIX)]
    options = [f"--blackboxed-module {ram}" for ram in rams]
    if any(b"keep_hierarchy" in design.files[name] for name in names):
        options.append("--best-effort-hierarchy")
    return " ".join(["read_slang -j 1 -DSYNTHESIS --top", design.top, *options, "-F", FILE_LIST])


def _yosys(design: Design, steps: list[str], inputs: dict[str, bytes]) -> tuple[str, Any]:
    """The log and the statistics. Inputs are copied under fixed names, so no user's path enters the script."""
    with tempfile.TemporaryDirectory(prefix="gibbon-synth-") as name:
        folder = Path(name)
        write_tree(folder, design.files | inputs)
        log = SYNTHESIS.run("yosys", "-p", "; ".join(steps), cwd=folder)
        return log, json.loads((folder / "stat.json").read_bytes())


def _count(cells: dict[str, int], pattern: str) -> int:
    return sum(number for name, number in cells.items() if re.match(pattern, name))


def _ram_bits(log: str) -> int:
    """Depth times width of each RAM instance that survived synthesis, from their dump."""
    bits = 0
    for instance in re.findall(rf"^ *cell \\{RAM_PREFIX}.*?^ *end$", log, re.MULTILINE | re.DOTALL):
        values = dict(re.findall(r"parameter (?:signed )?\\(\w+) (\S+)", instance))
        if not {"Depth", "Width"} <= values.keys():
            raise ToolError(f"every instance of {RAM_PREFIX} must set Depth and Width")
        bits += _rtlil_number(values["Depth"]) * _rtlil_number(values["Width"])
    return bits


def _rtlil_number(text: str) -> int:
    """From 40 or 6'101000."""
    return int(text.partition("'")[2].lstrip("s"), 2) if "'" in text else int(text)
