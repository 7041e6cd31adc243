"""A target's device: starting it, calling libgibbon on it, and what that cost."""

import contextlib
import ctypes
import threading
from collections.abc import Iterator
from typing import Self

from gibbon import messages
from gibbon.config import Config
from gibbon.errors import HardwareError, InputError
from gibbon.messages import Message
from gibbon.parameters import Family, ParameterSet
from gibbon.simulator.binding import Params, Status
from gibbon.targets import Counts, Device, Progress, Target, choose_target

CHANGED = "the message changed between the two passes of signing; nothing was signed"
_INPUT_FAULTS = {
    Status.ERROR_KEY: "the private key is damaged: its PK.root does not belong to its seeds and parameter set",
    Status.ERROR_SEQUENCE: CHANGED,
    Status.ERROR_SEALED: "the hardware holds a sealed key, which no other can replace; zeroize it first",
}


class Connection:
    def __init__(
        self, config: Config | None = None, *, on: Target | str | None = None, progress: Progress | None = None
    ) -> None:
        self.config = config or Config.preset()
        self._target = choose_target(self.config, on)
        self.on = self._target.name
        self.cycles: int | None = 0 if self._target.has_cycles else None
        """Clock cycles of the latest operation; None on host."""
        self.counts: Counts | None = None
        """What the lanes did in the latest operation; None on a target that has none."""
        self._progress = progress
        self._started: Device | None = None
        self._built_for = self.config
        self._lock = threading.RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            if self._started:
                self._started.close()

    def start(self) -> None:
        """Builds and starts the target now."""
        with self._lock:
            if self._started is None:
                self._started = self._target.open(self._built_for, self._progress)

    @property
    def _device(self) -> Device:
        self.start()
        assert self._started
        return self._started

    def _follow(self, xof: str) -> None:
        """libgibbon is built for one XOF. Where no hardware fixes which, the build that is needed takes over."""
        if self._target.level is None and xof != self._built_for.xof and (not self._started or self._started.is_open):
            self.close()
            self._started, self._built_for = None, Config.for_xof(xof)

    def _size(self, function: str, params: ParameterSet) -> int:
        with self._lock:
            if params.family is Family.SHAKE or params.keccak_prf:
                self._follow(params.xof)
            size = self._device.call_alone(function, Params.of(params))
        if not size:
            raise InputError(f"the parameter set {params} is out of range")
        return size

    @contextlib.contextmanager
    def _measured(self) -> Iterator[None]:
        with self._lock:
            cycles, counts = self._device.cycles, self._device.counts
            yield
            cycles_now, counts_now = self._device.cycles, self._device.counts
            self.cycles = None if cycles is None or cycles_now is None else cycles_now - cycles
            self.counts = counts and counts_now and counts_now - counts

    @contextlib.contextmanager
    def _ending_with(self, function: str, *, only_on_failure: bool = False) -> Iterator[None]:
        try:
            yield
        except BaseException:
            if self._device.is_open:
                self._device.call(function)  # The first failure is the one to report.
            raise
        if not only_on_failure:
            self._call(function)

    def _call(self, function: str, *arguments: object) -> None:
        check(function, self._device.call(function, *arguments))

    def _verdict(self, function: str, *arguments: object, success: Status = Status.OK) -> bool:
        status = self._device.call(function, *arguments)
        if status is not Status.ERROR_SIGNATURE:
            check(function, status, success)
        return status is success

    def _send(self, message: Message, function: str, *arguments: object) -> None:
        for piece in self._pieces(message):
            self._call(function, *arguments, *sized(piece))

    def _receive(self, size: int, function: str, *arguments: object) -> bytes:
        received = bytearray()
        while len(received) < size:
            piece = ctypes.create_string_buffer(min(size - len(received), self._device.room))
            self._call(function, *arguments, *sized(piece))
            received += piece.raw
        return bytes(received)

    def _pieces(self, message: Message) -> Iterator[bytes]:
        return messages.pieces(message, self._device.room)


def sized(data: bytes | ctypes.Array[ctypes.c_char]) -> tuple[object, int]:
    return data, len(data)


def check(function: str, status: Status, success: Status = Status.OK) -> None:
    if status in _INPUT_FAULTS:
        raise InputError(_INPUT_FAULTS[status])
    if status is not success:
        raise HardwareError(f"{function} failed with GIBBON_{status.name}")
