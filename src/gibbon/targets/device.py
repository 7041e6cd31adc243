"""What every target offers."""

import abc
import concurrent.futures
import dataclasses
import sys
from collections.abc import Callable
from dataclasses import dataclass

from gibbon.errors import GibbonError
from gibbon.simulator import binding
from gibbon.simulator.binding import Status

# Told how many more cycles have run. It may raise to end the work.
Progress = Callable[[int], None]

_POLL_SECONDS = 0.1


@dataclass(frozen=True)
class Counts:
    """What the lanes did: gibbon_sim_counts."""

    prf: int
    f: int
    h: int
    t: int
    chains: int
    chain_f: int
    lane_cycles: int
    lane_loading: int
    idle_walking: int
    idle_output: int
    idle_input: int
    idle_other: int

    @classmethod
    def of(cls, counts: binding.Counts) -> "Counts":
        return cls(*(getattr(counts, field.name) for field in dataclasses.fields(cls)))

    def __sub__(self, earlier: "Counts") -> "Counts":
        return Counts(*(a - b for a, b in zip(dataclasses.astuple(self), dataclasses.astuple(earlier), strict=True)))


class Device(abc.ABC):
    """An initialised gibbon_device, whose calls can be watched and interrupted."""

    room = sys.maxsize
    """The bytes of message and signature that one call can take."""

    is_open = True
    _address: int  # Of the gibbon_device.

    @property
    def cycles(self) -> int | None:
        """Spent in calls so far."""
        return None

    @property
    def counts(self) -> Counts | None:
        """In all calls so far."""
        return None

    def call(self, function: str, *arguments: object) -> Status:
        """Calls a function of gibbon.h, with this device before the arguments. An interruption closes the device.

        An input is bytes, and an output, or a gibbon_hash, is a ctypes array.
        """
        return Status(self._guarded(function, self._address, *arguments))

    def call_alone(self, function: str, *arguments: object) -> int:
        """The same for a function that takes no device."""
        return self._guarded(function, *arguments)

    def set_key_manager(self, params: int, words: bytes | None) -> None:
        """The arguments are gibbon_sim_sideload's."""
        raise NotImplementedError

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            self._release()

    def _guarded(self, function: str, *arguments: object) -> int:
        self._check_open()
        try:
            return self._run(function, *arguments)
        except BaseException:
            self.close()
            raise

    def _check_open(self) -> None:
        if not self.is_open:
            raise GibbonError("this engine was closed or interrupted; open another")

    @abc.abstractmethod
    def _run(self, function: str, *arguments: object) -> int: ...

    @abc.abstractmethod
    def _release(self) -> None: ...


def wait_for(call: concurrent.futures.Future[int], report: Callable[[], None]) -> int:
    """Python handles Ctrl-C only between C calls, so a long one runs on another thread while this one waits."""
    while True:
        finished = concurrent.futures.wait([call], _POLL_SECONDS).done
        report()
        if finished:
            return call.result()
