"""The recipe on a design that synthesises in a second. gibbon_top takes minutes."""

import dataclasses
import json
import subprocess
import sys

import pytest

from gibbon import InputError, ToolError
from gibbon.files import write_tree
from gibbon.measure.cell_library import generic_liberty
from gibbon.measure.synth import Design, synth_gates, synth_xc7
from gibbon.toolchain import SYNTHESIS

RAM = b"""
module gibbon_ram #(parameter int unsigned Depth = 4, parameter int unsigned Width = 8) (
  input logic clk, input logic [$clog2(Depth)-1:0] address, input logic [Width-1:0] d, output logic [Width-1:0] q);
  logic [Width-1:0] words[Depth];
  always_ff @(posedge clk) begin
    words[address] <= d;
    q <= words[address];
  end
endmodule
"""
TOP = b"""
module tiny (input logic clk, input logic [15:0] a, output logic [15:0] sum, big, output logic [7:0] pair[2]);
  always_ff @(posedge clk) sum <= sum * a + big;
  gibbon_ram #(.Depth(200), .Width(16)) u_big (.clk, .address(a[7:0]), .d(sum), .q(big));
  for (genvar i = 0; i < 2; i++) begin : g_pair
    gibbon_ram u_small (.clk, .address(a[i+:2]), .d(sum[i+:8]), .q(pair[i]));
  end
endmodule
"""
TINY = Design("tiny", {"files.f": b"rtl/gibbon_ram.sv\nrtl/tiny.sv\n", "rtl/gibbon_ram.sv": RAM, "rtl/tiny.sv": TOP})


@pytest.fixture
def shared_recipe(shared, tmp_path):
    write_tree(tmp_path, TINY.files)

    def measure(*flags):
        command = [sys.executable, "-B", shared / "synth/measure", "tiny", tmp_path / "files.f", *flags]
        return json.loads(subprocess.check_output(command, env=SYNTHESIS.environment()))

    return measure


def test_ram_is_counted_apart_from_the_gates():
    count = synth_gates(TINY)
    assert (count.ram_bits, count.ff) == (200 * 16 + 2 * 4 * 8, 16)


def test_gates_equal_the_peers_recipe(shared_recipe):
    assert shared_recipe().items() <= dataclasses.asdict(synth_gates(TINY)).items()


def test_luts_equal_the_peers_recipe(shared_recipe):
    assert shared_recipe("--xc7") == dataclasses.asdict(synth_xc7(TINY))


def test_a_users_library_equals_the_peers_recipe(shared_recipe, tmp_path):
    liberty = tmp_path / "my cells; $x 'y'.lib"
    liberty.write_text(generic_liberty().replace("area: 1.0;", "area: 0.8;"))
    count = synth_gates(TINY, liberty)
    assert shared_recipe("--liberty", liberty).items() <= dataclasses.asdict(count).items()
    assert count.kge > synth_gates(TINY).kge


def test_a_file_that_is_no_library_is_refused(tmp_path):
    (tmp_path / "cells.lib").write_text("library(empty) {}")
    with pytest.raises(InputError, match=r"cells\.lib: .*NAND2"):
        synth_gates(TINY, tmp_path / "cells.lib")


def test_a_tools_failure_is_one_line_with_its_cause():
    broken = Design("tiny", TINY.files | {"rtl/tiny.sv": TOP.replace(b"sum * a", b"sum * typo")})
    with pytest.raises(ToolError, match=r"\Ayosys failed: .*typo.*\.log\)\Z"):
        synth_gates(broken)


@pytest.mark.parametrize(("target", "keys"), [("ge", {"kge", "delay_ns", "ram_bits"}), ("xc7", {"lut", "ff"})])
def test_the_command_prints_the_contracts_keys(monkeypatch, capsys, target, keys):
    from gibbon.cli import main

    monkeypatch.setattr(Design, "of", lambda config: TINY)
    assert main(["synth", "--target", target, "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert all(report[key] > 0 for key in keys)
