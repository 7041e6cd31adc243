"""`host`: libgibbon's software back end on this machine."""

import threading
import weakref
from concurrent.futures import Future
from ctypes import c_void_p
from typing import Any

from gibbon import sources
from gibbon.config import Config
from gibbon.parameters import SHAKE256
from gibbon.simulator import binding
from gibbon.simulator.build import Recipe, library_path
from gibbon.targets.device import Device, Progress, wait_for

# sim/host/gibbon_host.h
PROTOTYPES: dict[str, tuple[Any, ...]] = {"gibbon_host_open": (c_void_p,), "gibbon_host_close": (None, c_void_p)}


def host_recipe(xof: str = SHAKE256) -> Recipe:
    files = sources.read_folder("lib") | sources.read_folder("sim/host")
    return Recipe("libgibbon for this machine", files, flags=tuple(f"-D{each}" for each in binding.xof_defines(xof)))


class HostDevice(Device):
    """Nothing can stop a call from outside, so an interrupted one runs on unheard until it or the process ends."""

    def __init__(self, config: Config, progress: Progress | None) -> None:
        portable = {name: types for name, types in binding.PROTOTYPES.items() if not name.startswith("gibbon_sim_")}
        self._library = binding.Library(library_path(host_recipe(config.xof)), portable | PROTOTYPES)
        self._progress = progress
        self._address = self._library.gibbon_host_open()
        if not self._address:
            raise MemoryError
        self._free = weakref.finalize(self, self._library.gibbon_host_close, self._address)
        self._free.atexit = False
        self._latest: Future[int] | None = None

    def _run(self, function: str, *arguments: object) -> int:
        call = self._latest = Future()

        def work() -> None:
            try:
                call.set_result(getattr(self._library, function)(*arguments))
            except Exception as error:
                call.set_exception(error)

        threading.Thread(target=work, name="gibbon-device", daemon=True).start()
        return wait_for(call, self._report)

    def _release(self) -> None:
        if self._latest:
            self._latest.add_done_callback(lambda _: self._free())
        else:
            self._free()

    def _report(self) -> None:
        if self._progress:
            self._progress(0)
