"""Runs tests/integration/bus_models.py in cocotb, on an export with the chosen wrappers."""

import os
import re
from pathlib import Path
from unittest import mock

from cocotb_tools.runner import get_results, get_runner

from gibbon import Config
from gibbon.exporting import exported_files
from gibbon.files import write_tree
from gibbon.toolchain import SIMULATION

WRAPPERS = [("apb4", "plain"), ("ahb-lite", "plain"), ("axi4-lite", "axi4-stream")]

# The wrappers are the same in every build, and this one compiles soonest.
SHA256_ALONE = Config(keccak_lanes=0, sha2_lanes=1, max_n=16, engine=False, hash_unit=False, signing=False)


def without_suffixes(top):
    """The models look for the bare names of the buses' standards."""
    ports = re.findall(r"^    (input|output) +(logic.*?)(\w+)(_n?[io])\b", top, re.MULTILINE)
    declared = ", ".join(f"{direction} {kind} {name}" for direction, kind, name, _ in ports)
    connected = ", ".join(f".{name}{suffix}({name})" for _, _, name, suffix in ports)
    # With one subordinate, its HREADYOUT is the bus's HREADY.
    declared = re.sub(r"input( logic +hready), (.*), output logic +hreadyout", r"output\1, \2", declared)
    return (
        f"module dut ({declared});\n  gibbon_top u_top ({connected.replace('(hreadyout)', '(hready)')});\nendmodule\n"
    )


def run_bus_models(folder, bus, streams, *options):
    files = exported_files(SHA256_ALONE, bus, streams)
    write_tree(folder, files | {"dut.sv": without_suffixes(files["rtl/bus/gibbon_top.sv"].decode()).encode()})
    names = ["rtl/lint.vlt", *files["files.f"].decode().split(), "dut.sv"]
    paths = {"PATH": SIMULATION.environment()["PATH"], "MAKEFLAGS": "OPT_FAST=-O0 OPT_GLOBAL=-O0"}
    with (
        mock.patch.dict(os.environ, paths),
        mock.patch("sys.path", [*os.sys.path, str(Path(__file__).parent / "integration")]),
    ):
        runner = get_runner("verilator")
        runner.build(
            sources=[folder / name for name in names],
            hdl_toplevel="dut",
            build_dir=folder / "build",
            build_args=["-Wno-fatal", "--output-groups", "1", *options],
            timescale=("1ns", "1ps"),
        )
        results = runner.test(
            "bus_models", "dut", test_dir=folder, seed=205, extra_env={"BUS": bus, "STREAMS": streams}
        )
    ran, failed = get_results(results)
    assert (ran, failed) == (4, 0)
