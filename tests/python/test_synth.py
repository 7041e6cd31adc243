"""The recipe on a design that synthesises in a second. gibbon_top takes minutes."""

import dataclasses
import json
import re
import subprocess
import sys

import pytest

from gibbon import InputError, ToolError
from gibbon.files import write_tree
from gibbon.measure.cell_library import generic_liberty
from gibbon.measure.synth import Design, TimingPath, area_by_module, synth_gates, synth_xc7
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
    ram = {"ram_bits": synth_gates(TINY).ram_bits}
    assert shared_recipe("--xc7") | ram == dataclasses.asdict(synth_xc7(TINY))


def test_a_users_library_equals_the_peers_recipe(shared_recipe, tmp_path):
    liberty = tmp_path / "my cells; $x 'y'.lib"
    liberty.write_text(generic_liberty().replace("area: 1.0;", "area: 0.8;"))
    count = synth_gates(TINY, liberty)
    assert shared_recipe("--liberty", liberty).items() <= dataclasses.asdict(count).items()
    assert count.kge > synth_gates(TINY).kge


def test_cells_are_found_by_function_not_by_name(tmp_path):
    names = re.findall(r"cell\((\w+)\)", generic_liberty())
    renamed = re.sub(r"cell\((\w+)\)", lambda cell: f'cell ("lib__c{names.index(cell[1]):02}")', generic_liberty())
    doubled = re.sub(r"area: ([\d.]+)", lambda area: f"area: {2 * float(area[1])}", renamed)
    (tmp_path / "cells.lib").write_text(doubled.replace('"!(A&B)"', '"(!A) + (!B)"'))
    count, generic = synth_gates(TINY, tmp_path / "cells.lib"), synth_gates(TINY)
    assert count.ff == generic.ff
    assert count.kge == pytest.approx(generic.kge, rel=0.05)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("module top; endmodule", "not a Liberty file"),
        ("library(empty) {}", "no two-input NAND"),
        (generic_liberty().replace('"!(A&B)"', '"!(A|B)"'), "no two-input NAND"),
        (generic_liberty().replace('function: "A";', 'function: "!A";'), "no buffer"),
        (generic_liberty().replace("cell(BUF_", "cell(BUF-"), "name of its buffer"),
    ],
    ids=["Verilog", "empty", "no NAND", "no buffer", "odd name"],
)
def test_a_file_that_is_no_usable_library_is_refused(tmp_path, text, cause):
    (tmp_path / "cells.lib").write_text(text)
    with pytest.raises(InputError, match=rf"cells\.lib: .*{cause}"):
        synth_gates(TINY, tmp_path / "cells.lib")


def with_a_multiplier(source, sink, attribute=""):
    """A design whose longest path is from `source` to `sink`."""
    top = f"""
    {attribute} module square (input logic clk_i, input logic [7:0] x_i, output logic [7:0] y_o);
      logic [7:0] first_q, last_q, stored, to_ram, to_port, to_register;
      always_ff @(posedge clk_i) {{first_q, last_q}} <= {{x_i, to_register}};
      gibbon_ram u_ram (.clk(clk_i), .address(x_i[1:0]), .d(to_ram), .q(stored));
      always_comb begin
        {{to_register, to_ram, to_port}} = {{first_q, last_q, stored}};
        {sink} ^= {source} * {{{source}[3:0], {source}[7:4]}};
      end
      assign y_o = to_port;
    endmodule
    module tiny (input logic clk_i, input logic [7:0] a_i, output logic [7:0] b_o);
      square u_square (.clk_i, .x_i(a_i), .y_o(b_o));
    endmodule
    """
    return Design("tiny", TINY.files | {"rtl/tiny.sv": top.encode()})


@pytest.mark.parametrize(
    ("design", "start", "end"),
    [
        (with_a_multiplier("first_q", "to_register"), "u_square.first_q", "u_square.last_q"),
        (with_a_multiplier("x_i", "to_port"), "a_i", "b_o"),
        (with_a_multiplier("stored", "to_ram"), "u_square.u_ram.q", "u_square.u_ram.d"),
        (with_a_multiplier("x_i", "to_register", "(* keep_hierarchy *)"), "u_square.x_i", "u_square.last_q"),
    ],
    ids=["registers", "ports", "RAM", "kept apart"],
)
def test_the_critical_path_has_the_rtls_names(design, start, end):
    path = synth_gates(design).critical_path
    assert TimingPath(path.start.partition("[")[0], path.end.partition("[")[0]) == TimingPath(start, end)


def test_each_modules_area_is_its_own_over_all_instances():
    top = b"""
    module product (input logic clk, input logic [7:0] a, output logic [7:0] p);
      always_ff @(posedge clk) p <= p * a + 1;
    endmodule
    module tiny (input logic clk, input logic [7:0] a, b, output logic [7:0] both);
      logic [7:0] p, q;
      product u_first (.clk, .a, .p), u_second (.clk, .a(b), .p(q));
      always_ff @(posedge clk) both <= p ^ q;
    endmodule
    """
    files = TINY.files | {"rtl/tiny.sv": top}
    product, tiny = area_by_module(Design("tiny", files))
    assert [(area.module, area.instances, area.ff) for area in (product, tiny)] == [("product", 2, 16), ("tiny", 1, 8)]
    assert product.kge == pytest.approx(2 * synth_gates(Design("product", files)).kge, rel=0.1)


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


def test_the_command_prints_the_profile(monkeypatch, capsys):
    from gibbon.cli import main

    monkeypatch.setattr(Design, "of", lambda config: with_a_multiplier("first_q", "to_register"))
    assert main(["synth", "--by-module"]) == 0
    assert re.search(r"from u_square.first_q.* to u_square.last_q(?s:.*)\nsquare +1 ", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--target xc7 --liberty cells.lib", "--liberty goes with --target ge"),
        ("--target ecp5 --by-module", "--by-module goes with --target ge"),
        ("--placer-seed 2", "--placer-seed goes with --target ecp5"),
        ("--target ge --board ulx3s", "--board ulx3s goes with --target ecp5"),
        ("--target ecp5 --out gibbon.bit", "--out goes with --board"),
        ("--board ulx3s --key pub.pem --out gibbon.bit", "--board needs --image"),
    ],
)
def test_options_that_do_not_go_together_are_refused(cold_cli, arguments, cause):
    assert cause in cold_cli.refuses("synth", *arguments.split())
