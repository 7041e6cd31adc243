"""The synthesised `boot` preset in a four-state simulator: nothing may depend on what it holds at power-up."""

import pytest

from gibbon import Config, Family, ParameterSet
from gibbon.errors import ToolError
from gibbon.exporting.kit import kit_files
from gibbon.measure.synth import Design
from gibbon.measure.synth.gates import library_files, mapping_steps
from gibbon.measure.synth.liberty import load_library
from gibbon.measure.synth.yosys import run_yosys, scratch_folder
from gibbon.toolchain import ToolGroup

ICARUS = ToolGroup("icarus", ("iverilog=13",), {"iverilog": "iverilog", "vvp": "vvp"}, "50 MB")
TINY = ParameterSet(Family.SHA2, 16, 2, 2, 1, 1, 4)


def run_netlist(design, config):
    """The export's test bench on the mapped gates, which start unknown, like the RAM."""
    files = design.files | kit_files(config, design.files, "apb4", "plain", [TINY]) | library_files(load_library(None))
    with scratch_folder(files) as folder:
        run_yosys(folder, *mapping_steps(design), "splitnets", "opt_clean -purge", "write_verilog -noattr netlist.v")
        run_yosys(folder, "read_liberty -ignore_miss_func cells.lib", "write_verilog -noattr cells.v")
        names = ("cells.v", "netlist.v", "rtl/engine/gibbon_ram.sv", "tb/gibbon_tb.sv")
        ICARUS.run("iverilog", "-g2012", "-Itb", "-s", "gibbon_tb", *names, cwd=folder)
        return ICARUS.run("vvp", "-n", "a.out", cwd=folder)


@pytest.mark.slow
def test_the_boot_netlist_passes_with_four_states():
    config = Config.preset("boot")
    assert "PASSED" in run_netlist(Design.of(config), config)


@pytest.mark.slow
def test_a_netlist_that_lacks_a_reset_fails_there():
    config = Config.preset("boot")
    design = Design.of(config)
    name = "rtl/bus/gibbon_core.sv"
    design.files[name] = design.files[name].replace(b"(!rst_ni) {alert_q, calm_q} <= 2'b01", b"(!rst_ni) calm_q <= 1")
    with pytest.raises(ToolError, match="vvp failed"):
        run_netlist(design, config)
