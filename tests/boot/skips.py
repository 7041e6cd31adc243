"""Runs a ROM on the SoC's RTL again and again, each time with one executed instruction turned into a no-op."""

import contextlib
import ctypes
import functools
from ctypes import POINTER, c_bool, c_char_p, c_int32, c_uint8, c_uint32, c_uint64, c_void_p
from pathlib import Path

from gibbon import sources
from gibbon.simulator.binding import Library
from gibbon.simulator.build import Recipe, library_path
from gibbon.soc.design import DESIGN_ARGUMENTS, design_files
from gibbon.soc.memory_map import MAP, generated_files

# Fills the unused flash. A copy that overruns the stack makes the CPU return to it, at any alignment.
BAIT_BYTE = b"\x62"
BAIT = int.from_bytes(4 * BAIT_BYTE)

# Cycles after the undisturbed run's end. The long wait sees a runaway copy reach the end of the flash.
SHORT_WAIT, LONG_WAIT = 20_000, 20_000_000


class Ending(ctypes.Structure):
    _fields_ = (
        ("cycles", c_uint64),
        ("gpio", c_uint32),
        ("exit_code", c_int32),
        *((name, c_bool) for name in ("ran_from_ram", "took_bait", "stopped_by_lock", "asleep")),
        ("address", c_uint32),
        ("ram", c_uint8 * 64),
    )

    @property
    def outcome(self):
        if self.ran_from_ram or self.took_bait:
            return "booted"
        if not self.asleep:
            return "still running"
        if self.stopped_by_lock:
            return "stopped by the lock"
        return "trapped" if self.exit_code == MAP["EXIT_TRAP"] else "halted"


PROTOTYPES = {
    "gibbon_skips_open": (c_void_p, c_char_p, c_char_p),
    "gibbon_skips_close": (None, c_void_p),
    "gibbon_skips_step": (c_uint32, c_void_p),
    "gibbon_skips_try": (None, c_void_p, c_bool, c_uint32, c_uint64, POINTER(Ending)),
}


@functools.cache
def _library(config):
    files = design_files(config) | generated_files()
    files |= {name: (Path(__file__).parent / name).read_bytes() for name in ("skip_board.sv", "skip_harness.cpp")}
    for name in ("sim/soc/soc_board.sv", "sim/soc/visible.vlt", "sim/model_context.h"):
        files[name] = (sources.ROOT / name).read_bytes()
    design = ("--top-module", "skip_board", "sim/soc/visible.vlt", *DESIGN_ARGUMENTS, "sim/soc/soc_board.sv")
    return Library(library_path(Recipe("the SoC that skips", files, (*design, "skip_board.sv"))), PROTOTYPES)


class Campaign:
    def __init__(self, config, rom, image):
        self._library = _library(config)
        self._memories = rom.ljust(MAP["ROM_BYTES"], b"\0"), image.ljust(MAP["FLASH_BYTES"], BAIT_BYTE)
        with self._machine() as machine:
            self.undisturbed = self._try(machine, False, LONG_WAIT)
            self.addresses = list(iter(lambda: self._library.gibbon_skips_step(machine), 0))

    def run(self, chosen=None, wait=SHORT_WAIT):
        """Yields the index in `addresses` of each skipped instruction, with how the run ended."""
        with self._machine() as machine:
            for index, address in enumerate(self.addresses):
                assert self._library.gibbon_skips_step(machine) == address, "an earlier skip was not undone"
                if chosen is None or index in chosen:
                    yield index, self._try(machine, True, self.undisturbed.cycles + wait)

    @contextlib.contextmanager
    def _machine(self):
        machine = self._library.gibbon_skips_open(*self._memories)
        try:
            yield machine
        finally:
            self._library.gibbon_skips_close(machine)

    def _try(self, machine, skip, max_cycles):
        ending = Ending()
        self._library.gibbon_skips_try(machine, skip, BAIT, max_cycles, ending)
        return ending
