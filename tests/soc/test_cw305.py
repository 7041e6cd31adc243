"""The CW305's top module and capture firmware, in simulation."""

import ctypes
import re
from pathlib import Path

import pytest
from board import Board

from gibbon import Config, Engine, HardwareError, parameter_set, sources
from gibbon.files import write_tree
from gibbon.leakage.experiment import WINDOWS, Experiment
from gibbon.leakage.stimuli import Stimuli
from gibbon.link.device import SerialDevice
from gibbon.simulator.build import Recipe, library_path
from gibbon.soc.boards import link_board

TINY = parameter_set("SHAKE:n=16,h=2,d=2,a=2,k=2,lg_w=4")


class Cw305:
    def __init__(self, config, folder):
        board = link_board("cw305", config)
        files = dict(board.files)
        write_tree(folder, {"rom.hex": files.pop("rom.hex")})
        files |= {name: (sources.ROOT / name).read_bytes() for name in ("sim/model_context.h", "sim/soc/terminal.h")}
        files["harness.cpp"] = Path(__file__).with_name("cw305_harness.cpp").read_bytes()
        design = ("--prefix", "Vsoc_cw305", "--top-module", board.top, "-GClocksPerBit=8", *board.sources)
        self.library, self.triggered = ctypes.CDLL(library_path(Recipe("the board", files, design))), 0
        self.library.gibbon_board_open()

    def run(self, cycles):
        self.triggered += self.library.gibbon_board_run(cycles)

    def write_uart(self, data):
        for byte in data:
            self.library.gibbon_board_send(byte)

    def read_uart(self):
        return bytes(iter(self.library.gibbon_board_receive, -1))


@pytest.mark.slow
def test_each_window_raises_the_trigger_and_the_board_signs_once_seeded(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    config = Config.preset("masked")
    with Board(Cw305(config, tmp_path)) as board:
        with Engine(on=board.on) as engine, pytest.raises(HardwareError, match="RANDOM"):
            engine.keygen(TINY)
        device = SerialDevice(board.on.removeprefix("serial:"))
        for window in WINDOWS:
            before = board.soc.triggered
            with Stimuli(Experiment(config, TINY, window)) as stimuli:
                device.capture(stimuli.request(0))
            assert board.soc.triggered - before > (50_000 if window == "signature" else 2000)
        device.close()
        with Engine(on=board.on) as engine, Engine(on="host") as host:
            key = engine.keygen(TINY)
            assert host.verify(key, b"traced", engine.sign(key, b"traced"))


@pytest.mark.parametrize(("board", "constraints"), [("cw305", "cw305.xdc"), ("ulx3s", "ulx3s.lpf")])
def test_an_export_has_a_rom_and_a_pin_for_every_port(cold_cli, board, constraints):
    assert cold_cli.json("export", "--board", board, "--out", "soc")["top"] == f"soc_{board}"
    assert len(Path("soc/rom.hex").read_text().split()) > 1000
    ports = re.findall(
        r"^    (?:in|out)put +logic +(?:\[(\d+):0\] )?(\w+)",
        Path(f"soc/soc/boards/soc_{board}.sv").read_text(),
        re.MULTILINE,
    )
    pins = {f"{name}[{bit}]" if top else name for top, name in ports for bit in range(int(top or 0) + 1)}
    placed = re.findall(
        r'(?:PACKAGE_PIN \w+ \[get_ports \{?|LOCATE COMP ")(\w+(?:\[\d\])?)',
        Path("soc/soc/boards", constraints).read_text(),
    )
    assert sorted(placed) == sorted(pins)
