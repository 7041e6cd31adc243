"""Builds and drives the benches of sim/leakage."""

import functools
from ctypes import POINTER, Structure, c_bool, c_size_t, c_uint8, c_uint64, c_void_p
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from gibbon import sources
from gibbon.campaign.model import build_model, campaign_recipe, top_recipe
from gibbon.campaign.state import elements
from gibbon.config import Config
from gibbon.errors import HardwareError
from gibbon.simulator.binding import MAX_N, Library, Params, Status
from gibbon.simulator.build import Recipe
from gibbon.soc import build_program
from gibbon.soc.design import DESIGN_ARGUMENTS, design_files

MESSAGE_BYTES = 32


class Request(Structure):
    """window_request."""

    _fields_ = (
        ("entropy_seed", c_uint64),
        ("window", c_uint8),
        *((name, c_bool) for name in ("masks", "with_key_load", "key_in_shares")),
        ("key", c_uint8 * (8 * MAX_N)),
        ("addrnd", c_uint8 * MAX_N),
        ("message", c_uint8 * MESSAGE_BYTES),
        ("params", Params),
    )


class _Trace(Structure):
    _fields_ = (("samples", c_void_p), ("room", c_size_t), ("last_toggles", c_void_p), ("length", c_size_t))


_PROTOTYPES: dict[str, tuple[Any, ...]] = {
    "gibbon_bench_open": (c_void_p,),
    "gibbon_bench_close": (None, c_void_p),
    "gibbon_bench_trace": (Status, c_void_p, POINTER(Request), POINTER(_Trace)),
}


def _read(*names: str) -> dict[str, bytes]:
    return {name: (sources.ROOT / name).read_bytes() for name in names}


def _own(*names: str) -> dict[str, bytes]:
    return _read(*(f"sim/leakage/{name}" for name in names))


@functools.cache
def bench_recipe(config: Config | None) -> Recipe:
    """For gibbon_top, or with no configuration for the SoC's CPU alone."""
    common = _own("bench.h", "window.h", "toggle_counter.h", "toggle_counter.cpp")
    if config:
        recipe = top_recipe(config, common | _own("window.c", "top_bench.cpp"))
        del recipe.files["sim/gibbon_sim.cpp"]  # The bench takes its place as libgibbon's chip.
        return recipe

    # The window's code goes beside the library's private headers, which it includes.
    program = _own("window.h", "window.c") | sources.read_folder("firmware/leakage")
    image = build_program({f"lib/src/{name.rpartition('/')[2]}": data for name, data in program.items()}, "rom").image
    rom = {"rom.inc": ",".join(map(str, image)).encode(), "trigger.h": program["firmware/leakage/trigger.h"]}
    files = design_files(Config.preset()) | sources.read_folder("lib/include") | common | rom
    files |= _own("soc_bench.cpp", "soc_rows.sv")
    files |= _read("sim/model_context.h", "sim/soc/visible.vlt", "sim/soc/soc_board.sv")
    board = ("--top-module", "soc_board", "-GHasGibbon=1'b0", "sim/soc/visible.vlt")
    design = (*board, *DESIGN_ARGUMENTS, "sim/soc/soc_board.sv", "sim/leakage/soc_rows.sv")
    return campaign_recipe(files, design)


@functools.cache
def load_bench(config: Config | None) -> Library:
    return Library(build_model(bench_recipe(config)), _PROTOTYPES)


class Bench:
    """Records traces of one window on one parameter set. Use it on the thread that made it."""

    def __init__(self, library: Library, most_cycles: int) -> None:
        self._library = library
        self._samples = np.empty(most_cycles, np.uint32)
        self.elements = elements(library)

    def __enter__(self) -> Self:
        self._handle = self._library.gibbon_bench_open()
        return self

    def __exit__(self, *exception: object) -> None:
        self._library.gibbon_bench_close(self._handle)

    def trace(self, request: Request) -> NDArray[np.uint32]:
        """The toggles at each clock edge."""
        return self._samples[: self._record(request, None)].copy()

    def last_toggles(self, request: Request) -> NDArray[np.uint32]:
        """Each element's toggles in the last of `most_cycles`; none if the trace ends sooner."""
        toggles = np.zeros(len(self.elements), np.uint32)
        self._record(request, toggles.ctypes.data)
        return toggles

    def _record(self, request: Request, last_toggles: int | None) -> int:
        trace = _Trace(self._samples.ctypes.data, len(self._samples), last_toggles)
        if (status := self._library.gibbon_bench_trace(self._handle, request, trace)) is not Status.OK:
            raise HardwareError(f"the window's operation failed with GIBBON_{status.name}")
        return int(trace.length)
