"""`engine`: libgibbon on this machine, driving the pins of the simulated gibbon_top."""

import concurrent.futures
import weakref

from gibbon.config import Config
from gibbon.errors import HardwareError
from gibbon.simulator import binding, load_simulator
from gibbon.targets.device import Counts, Device, Progress, wait_for


class EngineDevice(Device):
    def __init__(self, config: Config, progress: Progress | None, *, stream_ports: bool = True) -> None:
        self.library = load_simulator(config)
        self._progress = progress
        self._reported = 0
        self._worker = concurrent.futures.ThreadPoolExecutor(1, thread_name_prefix="gibbon-device")
        self._address = self._worker.submit(self.library.gibbon_sim_open, stream_ports).result()
        if not self._address:
            raise HardwareError("the simulated hardware does not answer")
        self._free = weakref.finalize(self, self.library.gibbon_sim_close, self._address)

    @property
    def cycles(self) -> int:
        self._check_open()
        return int(self.library.gibbon_sim_cycles(self._address))

    @property
    def counts(self) -> Counts:
        self._check_open()
        counts = binding.Counts()
        self.library.gibbon_sim_count(self._address, counts)
        return Counts.of(counts)

    def set_key_manager(self, params: int, words: bytes | None) -> None:
        self._check_open()
        self.library.gibbon_sim_sideload(self._address, params, words)

    def _run(self, function: str, *arguments: object) -> int:
        return wait_for(self._worker.submit(getattr(self.library, function), *arguments), self._report)

    def _release(self) -> None:
        self.library.gibbon_sim_cancel(self._address)
        self._worker.shutdown()
        self._free()

    def _report(self) -> None:
        if self._progress:
            previous, self._reported = self._reported, self.cycles
            self._progress(self._reported - previous)
