"""The simulated SoC, from its pins."""

import ctypes
import weakref
from collections.abc import Callable, Mapping
from ctypes import POINTER, c_bool, c_int, c_size_t, c_uint32, c_uint64, c_void_p
from dataclasses import dataclass
from typing import Any, Self

from gibbon import sources
from gibbon.config import Config
from gibbon.errors import GibbonError, InputError
from gibbon.simulator.binding import KEY_MANAGER_BYTES, Counts, Entropy, Library
from gibbon.simulator.build import Recipe, library_path
from gibbon.soc.design import DESIGN_ARGUMENTS, design_files
from gibbon.soc.memory_map import MAP, generated_files

# sim/soc/gibbon_soc.h: the result, then the arguments.
PROTOTYPES: dict[str, tuple[Any, ...]] = {
    "gibbon_soc_open": (c_void_p,),
    "gibbon_soc_close": (None, c_void_p),
    "gibbon_soc_memory": (c_void_p, c_void_p, c_uint32, c_size_t),
    "gibbon_soc_run": (c_bool, c_void_p, c_uint64),
    "gibbon_soc_wake": (None, c_void_p),
    "gibbon_soc_cycles": (c_uint64, c_void_p),
    "gibbon_soc_count": (None, c_void_p, POINTER(Counts)),
    "gibbon_soc_exit_code": (c_int, c_void_p),
    "gibbon_soc_gpio": (c_uint32, c_void_p),
    "gibbon_soc_set_gpio": (None, c_void_p, c_uint32),
    "gibbon_soc_entropy": (None, c_void_p, c_uint32, c_uint64),
    "gibbon_soc_sideload": (None, c_void_p, c_uint32, c_void_p),
    "gibbon_soc_escalate": (None, c_void_p),
    "gibbon_soc_alert": (c_bool, c_void_p),
    "gibbon_soc_uart_write": (None, c_void_p, c_void_p, c_size_t),
    "gibbon_soc_uart_read": (c_size_t, c_void_p, c_void_p, c_size_t),
}

_SHARED_HARNESS = (
    "sim/gibbon_sim.h",
    "sim/model_context.h",
    "sim/surroundings.h",
    "sim/lane_probe.h",
    "sim/lane_probe.cpp",
    "sim/lane_probe.sv",
)

# Python hears Ctrl-C and reports progress between slices, of about a tenth of a second.
_SLICE_CYCLES = 200_000


def load_soc(config: Config | None, replaced: Mapping[str, bytes] | None = None) -> Library:
    """The SoC's simulator, built if the cache lacks it. With no configuration it has no Gibbon.

    `replaced` holds files that join the design's, or take their places.
    """
    files = design_files(config or Config.preset()) | sources.read_folder("sim/soc") | generated_files()
    files |= replaced or {}
    # The probe's interface is declared in terms of libgibbon, whose code is no part of this simulator.
    files |= sources.read_folder("lib/include") | {name: (sources.ROOT / name).read_bytes() for name in _SHARED_HARNESS}
    board = ("--top-module", "soc_board", f"-GHasGibbon=1'b{int(config is not None)}")
    design = (*board, "sim/soc/visible.vlt", *DESIGN_ARGUMENTS, "sim/soc/soc_board.sv", "sim/lane_probe.sv")
    recipe = Recipe("the SoC's simulator for this configuration", files, design)
    return Library(library_path(recipe), PROTOTYPES)


class Soc:
    """One SoC, just out of reset. With no configuration it has no Gibbon, and simulates faster."""

    def __init__(
        self,
        config: Config | None,
        rom: bytes,
        flash: bytes = b"",
        *,
        progress: Callable[[int], None] | None = None,
        replaced: Mapping[str, bytes] | None = None,
    ) -> None:
        for name, data in (("ROM", rom), ("flash", flash)):
            if len(data) > (size := MAP[f"{name.upper()}_BYTES"]):
                raise InputError(f"the {name} holds {size:,} bytes, not {len(data):,}")
        self._library = load_soc(config, replaced)
        self._progress = progress
        self._opened = self._library.gibbon_soc_open()
        self._release = weakref.finalize(self, self._library.gibbon_soc_close, self._opened)
        self.write(MAP["ROM_BASE"], rom)
        self.write(MAP["FLASH_BASE"], flash)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._release()

    def run(self, max_cycles: int | None = None) -> bool:
        """Runs until the CPU sleeps, as it does after an exit; False if `max_cycles` more pass first."""
        end = None if max_cycles is None else self.cycles + max_cycles
        while True:
            start = self.cycles
            cycles = _SLICE_CYCLES if end is None else max(0, min(_SLICE_CYCLES, end - start))
            asleep: bool = self._library.gibbon_soc_run(self._handle, cycles)
            if self._progress:
                self._progress(self.cycles - start)
            if asleep or not cycles:
                return asleep

    def wake(self) -> None:
        """Ends the firmware's soc_sleep."""
        if self.exit_code is None:
            self._library.gibbon_soc_wake(self._handle)

    def read(self, address: int, size: int) -> bytes:
        return ctypes.string_at(self._memory(address, size), size)

    def write(self, address: int, data: bytes) -> None:
        """To the ROM, RAM or flash, in no time."""
        ctypes.memmove(self._memory(address, len(data)), data, len(data))

    @property
    def cycles(self) -> int:
        return int(self._library.gibbon_soc_cycles(self._handle))

    @property
    def lane_counts(self) -> Counts:
        counts = Counts()
        self._library.gibbon_soc_count(self._handle, counts)
        return counts

    @property
    def exit_code(self) -> int | None:
        code: int = self._library.gibbon_soc_exit_code(self._handle)
        return None if code < 0 else code

    @property
    def gpio(self) -> int:
        """The output pins."""
        return int(self._library.gibbon_soc_gpio(self._handle))

    def set_gpio(self, pins: int) -> None:
        self._library.gibbon_soc_set_gpio(self._handle, pins)

    def set_entropy(self, mode: Entropy, seed: int = 0) -> None:
        """The entropy port starts on, with a seed from the operating system."""
        self._library.gibbon_soc_entropy(self._handle, mode, seed)

    def set_key_manager(self, params: int, words: bytes | None) -> None:
        """The arguments are gibbon_sim_sideload's."""
        if words is not None and len(words) != KEY_MANAGER_BYTES:
            raise InputError(f"the key manager holds {KEY_MANAGER_BYTES} bytes, not {len(words):,}")
        self._library.gibbon_soc_sideload(self._handle, params, words)

    def escalate(self) -> None:
        self._library.gibbon_soc_escalate(self._handle)

    @property
    def alert(self) -> bool:
        return bool(self._library.gibbon_soc_alert(self._handle))

    def write_uart(self, data: bytes) -> None:
        self._library.gibbon_soc_uart_write(self._handle, data, len(data))

    def read_uart(self) -> bytes:
        """What it has sent since the last call."""
        received, piece = bytearray(), ctypes.create_string_buffer(4096)
        while size := self._library.gibbon_soc_uart_read(self._handle, piece, len(piece)):
            received += piece.raw[:size]
        return bytes(received)

    @property
    def _handle(self) -> int:
        if not self._release.alive:
            raise GibbonError("this SoC was closed; open another")
        return int(self._opened)

    def _memory(self, address: int, size: int) -> int:
        found = 0 <= address < 1 << 32 and self._library.gibbon_soc_memory(self._handle, address, size)
        if not found:
            raise InputError(f"no memory has {size:,} bytes at {address:#x}")
        return int(found)


@dataclass(frozen=True)
class Run:
    exit_code: int | None  # None if the cycle limit came first, or the CPU went to sleep without one.
    uart: bytes
    gpio: int
    cycles: int


def run_soc(
    config: Config | None,
    rom: bytes,
    flash: bytes = b"",
    *,
    max_cycles: int,
    progress: Callable[[int], None] | None = None,
) -> Run:
    """Runs a ROM from reset to its end."""
    with Soc(config, rom, flash, progress=progress) as soc:
        soc.run(max_cycles)
        return Run(soc.exit_code, soc.read_uart(), soc.gpio, soc.cycles)
