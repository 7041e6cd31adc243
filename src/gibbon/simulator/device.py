"""One simulated device, whose C calls can be watched and interrupted."""

import concurrent.futures
import weakref
from collections.abc import Callable

from gibbon.errors import GibbonError, HardwareError
from gibbon.simulator.binding import Library, Status

# Told how many more cycles have run. It may raise to end the work.
Progress = Callable[[int], None]

_POLL_SECONDS = 0.1


class Device:
    def __init__(self, library: Library, progress: Progress | None = None) -> None:
        self.library = library
        self._progress = progress
        self._reported = 0
        # Python handles Ctrl-C only between C calls, so those run on a thread of their own.
        self._worker = concurrent.futures.ThreadPoolExecutor(1, thread_name_prefix="gibbon-device")
        self._handle = self._worker.submit(library.gibbon_sim_open, True).result()
        if not self._handle:
            raise HardwareError("the simulated hardware does not answer")
        self._release = weakref.finalize(self, library.gibbon_sim_close, self._handle)

    @property
    def is_open(self) -> bool:
        return self._release.alive

    @property
    def cycles(self) -> int:
        return int(self.library.gibbon_sim_cycles(self._open_handle()))

    def call(self, function: str, *arguments: object) -> Status:
        """Calls a function of gibbon.h on this device. An interruption closes the device."""
        handle = self._open_handle()
        try:
            future: concurrent.futures.Future[Status]
            future = self._worker.submit(getattr(self.library, function), handle, *arguments)
            while True:
                finished = concurrent.futures.wait([future], _POLL_SECONDS).done
                self._report()
                if finished:
                    return future.result()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        if self.is_open:
            self.library.gibbon_sim_cancel(self._handle)
            self._worker.shutdown()
            self._release()

    def _open_handle(self) -> int:
        if not self.is_open:
            raise GibbonError("this engine was closed or interrupted; open another")
        return int(self._handle)

    def _report(self) -> None:
        if self._progress:
            previous, self._reported = self._reported, self.cycles
            self._progress(self._reported - previous)
