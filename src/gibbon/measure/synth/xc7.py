"""Xilinx 7-series cells, by the recipe that produced the peers' figures."""

from dataclasses import dataclass

from gibbon.measure.synth.design import Design
from gibbon.measure.synth.rams import DUMP_RAMS, ram_bits
from gibbon.measure.synth.yosys import count_cells, read_json, run_yosys, scratch_folder


@dataclass(frozen=True)
class Xc7Count:
    lut: int
    ff: int
    bram: int
    dsp: int
    ram_bits: int  # What the design asks for; the cells above hold it.


def synth_xc7(design: Design) -> Xc7Count:
    with scratch_folder(design.files) as folder:
        synthesis = f"synth_xilinx -family xc7 -flatten -top {design.top}"
        run_yosys(folder, design.read_step(), synthesis, "tee -o stat.json stat -json")
        cells = read_json(folder / "stat.json")["design"]["num_cells_by_type"]
        rams = run_yosys(folder, design.read_step(box_rams=True), "opt_clean", DUMP_RAMS)
    return Xc7Count(
        # A distributed RAM cell takes four LUTs, a shift register one.
        lut=count_cells(cells, r"LUT\d|SRL") + 4 * count_cells(cells, r"RAM\d"),
        ff=count_cells(cells, "FD"),
        bram=count_cells(cells, "RAMB"),
        dsp=count_cells(cells, "DSP"),
        ram_bits=ram_bits(rams),
    )
