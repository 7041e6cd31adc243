"""Placement and routing, on designs that take seconds. The presets take many minutes."""

import itertools
import json
import logging
from types import SimpleNamespace

import pytest

from gibbon import InputError, ToolError
from gibbon.cli import main
from gibbon.measure.synth import Design, nextpnr_log, synth_ecp5

# Its one long path is between ports, where nextpnr alone would not time it.
DIVIDER = """
module tiny (input logic clk_i, input logic [7:0] a_i, b_i, output logic [7:0] quotient_o, output logic [3:0] count_o);
  assign quotient_o = a_i / b_i;
  always_ff @(posedge clk_i) count_o <= count_o + 1;
endmodule
"""
ACCUMULATOR = """
module tiny (input logic clk_i, input logic [8:0] address_i, input logic [15:0] data_i, output logic odd_o);
  (* no_rw_check *) logic [15:0] words[512];
  logic [15:0] word, product_q;
  always_ff @(posedge clk_i) begin
    words[address_i] <= data_i;
    word <= words[~address_i];
    product_q <= product_q * word + 1;
  end
  assign odd_o = product_q[15];
endmodule
"""
TOO_MANY_MULTIPLIERS = """
module tiny (input logic clk_i, input logic [15:0] a_i, output logic [15:0] z_o);
  logic [160:0][15:0] stages_q;
  always_ff @(posedge clk_i) begin
    stages_q[0] <= a_i;
    for (int i = 0; i < 160; i++) stages_q[i+1] <= stages_q[i] * a_i;
  end
  assign z_o = stages_q[160];
endmodule
"""


def design(text):
    return Design("tiny", {"files.f": b"tiny.sv\n", "tiny.sv": text.encode()})


def test_the_command_times_paths_between_ports(monkeypatch, capsys, caplog):
    monkeypatch.setattr(Design, "of", lambda config: design(DIVIDER))
    caplog.set_level(logging.INFO, "gibbon")
    assert main(["synth", "--target", "ecp5", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["critical_path"]["start"].startswith(("a_i[", "b_i["))
    assert report["critical_path"]["end"].startswith("quotient_o[")
    assert 10 < report["fmax_mhz"] < 100
    assert report["ff"] == 4
    assert f"placing {report['lut']} LUTs" in caplog.text
    assert "routing" in caplog.text


def test_a_run_repeats_and_names_rams_and_registers():
    routed = synth_ecp5(design(ACCUMULATOR))
    assert (routed.bram, routed.dsp) == (1, 1)
    assert routed.critical_path.start == "words"
    assert routed.critical_path.end.startswith("product_q[")
    assert synth_ecp5(design(ACCUMULATOR)) == routed


def test_a_design_that_does_not_fit_is_refused():
    with pytest.raises(InputError, match=r"\Athe design does not fit the LFE5U-85F: it needs 160 multipliers of 156\Z"):
        synth_ecp5(design(TOO_MANY_MULTIPLIERS))


def test_routing_that_diverges_is_stopped(monkeypatch):
    minutes = itertools.count(step=61)
    monkeypatch.setattr(nextpnr_log, "time", SimpleNamespace(monotonic=lambda: next(minutes)))
    follower = nextpnr_log.NextpnrLog()
    row = "Info:     iter=9 wires=400000 overused={} overuse=0 archfail=NA"
    # Minute by minute, from the default SoC with seed 3.
    for overused in (54097, 12991, 3276, 279, 238, 141, 297, 219, 271, 376, 511, 673):
        follower.hear(row.format(overused))
    with pytest.raises(ToolError, match="another --placer-seed"):
        follower.hear(row.format(1130))
