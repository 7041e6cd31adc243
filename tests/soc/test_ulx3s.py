"""The ULX3S's top module in simulation, and its bitstream."""

import ctypes
import json
import re
from pathlib import Path

import pytest

import gibbon
from gibbon import Config, sources
from gibbon.boot import build_payload, sign_image
from gibbon.cli import main
from gibbon.files import write_tree
from gibbon.measure.synth import Design, ulx3s
from gibbon.simulator.build import Recipe, library_path

PAYLOAD = """
#include "soc.h"

int main(void) {
  const volatile uint32_t *flash = (const volatile uint32_t *)SOC_FLASH_BASE;
  uart_print(flash[SOC_FLASH_BYTES / 8] == UINT32_MAX ? "erased\\n" : "mirrored\\n");
  return (int)gpio_read();
}
"""
# The board's ports around logic that routes in seconds; a wide divider cannot run at 25 MHz.
STAND_IN = """
module soc_ulx3s (input logic clk_i, power_button_ni, uart_rx_i, input logic [5:0] buttons_i,
                  output logic [7:0] leds_o, output logic uart_tx_o);
  logic [WIDTH-1:0] a_q, b_q;
  always_ff @(posedge clk_i) {a_q, b_q} <= {b_q ^ WIDTH'({power_button_ni, uart_rx_i, buttons_i}), a_q / b_q};
  assign {uart_tx_o, leds_o} = 9'(a_q);
endmodule
"""
BUILD = ["synth", "--board", "ulx3s", "--key", "pub.pem", "--image", "fw.img", "--out", "gibbon.bit"]


@pytest.fixture
def image(key, tmp_path, monkeypatch):
    """Also leaves it in the current folder, beside the public key."""
    monkeypatch.chdir(tmp_path)
    Path("main.c").write_text(PAYLOAD)
    with gibbon.Engine(on="host") as engine:
        image = sign_image(engine, key, build_payload([Path("main.c")]), deterministic=True)
    Path("fw.img").write_bytes(image)
    gibbon.save_key(key.public_key, "pub.pem")
    return image


def use_stand_in(monkeypatch, width):
    top = STAND_IN.replace("WIDTH", str(width)).encode()
    design = Design("soc_ulx3s", sources.read_folder("soc/boards") | {"files.f": b"top.sv", "top.sv": top})
    monkeypatch.setattr(ulx3s, "board_design", lambda *_: design)


@pytest.mark.slow
def test_the_board_boots_at_power_up_and_after_the_reset_button(key, image, tmp_path):
    design = ulx3s.board_design(Config.preset(), key, image)
    memories = {name: data for name, data in design.files.items() if name.endswith(".hex")}
    write_tree(tmp_path, memories)
    files = {name: data for name, data in design.files.items() if name not in memories}
    files |= {name: (sources.ROOT / name).read_bytes() for name in ("sim/model_context.h", "sim/soc/terminal.h")}
    files["harness.cpp"] = Path(__file__).with_name("ulx3s_harness.cpp").read_bytes()
    recipe = Recipe("the board", files, ("--prefix", "Vsoc_ulx3s", "--top-module", design.top, *design.sources))
    uart, buttons = ctypes.create_string_buffer(200), 0b101100
    leds = ctypes.CDLL(library_path(recipe)).gibbon_board_run(buttons, 2_000_000, uart, ctypes.c_size_t(len(uart)))
    assert re.fullmatch(rb"(ROM: verified in \d+ cycles\nerased\n)\1", uart.value)
    assert leds == 0x80 | buttons


def test_a_bitstream_is_written_if_timing_closes(image, monkeypatch, capsys):
    use_stand_in(monkeypatch, width=4)
    assert main([*BUILD, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["timing_closed"]
    assert b"LFE5U-85F-6CABGA381" in Path("gibbon.bit").read_bytes()[:100]


@pytest.mark.slow
def test_no_bitstream_is_written_if_timing_fails(image, monkeypatch, capsys):
    use_stand_in(monkeypatch, width=20)
    Path("gibbon.bit").write_bytes(b"older")
    assert main([*BUILD, "--json", "--force"]) == 1
    report = json.loads(capsys.readouterr().out)
    assert report["fmax_mhz"] < report["clock_mhz"]
    assert Path("gibbon.bit").read_bytes() == b"older"


def test_bad_files_are_refused_before_synthesis(image, cold_cli):
    assert "same file" in cold_cli.refuses(*BUILD[:-1], "fw.img", "--force")
    Path("fw.img").write_bytes(image[:40] + bytes([image[40] ^ 1]) + image[41:])
    assert "the ROM would refuse this image" in cold_cli(*BUILD, status=2).stderr
    Path("fw.img").write_bytes(image.ljust(ulx3s.MAX_IMAGE_BYTES + 1))
    assert "larger than the limit" in cold_cli.refuses(*BUILD)
    Path("gibbon.bit").write_bytes(b"older")
    assert "already exists" in cold_cli.refuses(*BUILD)


@pytest.mark.slow
@pytest.mark.xfail(reason="it routes at 24.7 MHz", strict=True)
def test_the_default_soc_closes_at_the_boards_clock(image, cold_cli):
    assert cold_cli.json(*BUILD)["fmax_mhz"] >= 25
    assert Path("gibbon.bit").stat().st_size > len(image)
