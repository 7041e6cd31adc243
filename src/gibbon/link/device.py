"""`serial:PORT`: libgibbon's streaming calls, each as one request to a board."""

import contextlib
import ctypes
import os

from gibbon.errors import GibbonError, HardwareError, InputError, UnsupportedSetError
from gibbon.link.line import Line
from gibbon.simulator.binding import Options, Params, Status
from gibbon.targets.device import Device, Progress

VERSION = 1

# In the order of their codes in firmware/link/requests.c.
_OPERATIONS = (
    "hello",
    "gibbon_signature_bytes",
    "gibbon_keygen_from_seed",
    "gibbon_load_key",
    "gibbon_sign_start",
    "gibbon_message",
    "gibbon_sign_second_pass",
    "gibbon_sign_read",
    "gibbon_sign_finish",
    "gibbon_verify",
    "gibbon_verify_start",
    "gibbon_verify_write",
    "gibbon_verify_finish",
    "gibbon_abort",
    "gibbon_zeroize",
)
_CAPTURE, _CAPTURE_SEED_BYTES = 0x80, 36
_NO_SESSION = 0x101


class SerialDevice(Device):
    """Randomness comes from this machine, since the boards have no source of it."""

    room = 512
    _address = 0

    def __init__(self, port: str, progress: Progress | None = None) -> None:
        self.line = Line(port, lambda: progress(0) if progress else None)
        self._n = 0  # Of the latest set.
        try:
            status, version = self._request(_OPERATIONS.index("hello"))
            if status != Status.OK or version != bytes([VERSION]):
                raise HardwareError(f"the board on {port} has another version of the link, or cannot start its Gibbon")
        except BaseException:
            self.line.close()
            raise

    def call(self, function: str, *arguments: object) -> Status:
        if (status := super().call(function, *arguments)) is Status.ERROR_UNSUPPORTED:
            raise UnsupportedSetError("the board's configuration lacks this parameter set or this operation")
        return status

    def capture(self, request: ctypes.Structure) -> None:
        """Runs a window of `gibbon tvla` with the CW305's trigger high. The request is from leakage.stimuli."""
        self._check_open()
        seed = os.urandom(_CAPTURE_SEED_BYTES) if request.masks else bytes(_CAPTURE_SEED_BYTES)
        if (status := self._request(_CAPTURE, bytes(request), seed)[0]) != Status.OK:
            raise HardwareError(f"the window's operation failed with GIBBON_{Status(status).name}")

    def _run(self, function: str, *arguments: object) -> int:
        self._n = next((each.n for each in arguments if isinstance(each, Params)), self._n)
        outputs = [each for each in arguments if isinstance(each, ctypes.Array)]
        fields = [field for each in arguments for field in self._fields(function, each)]
        if function == "gibbon_keygen":
            function, fields = "gibbon_keygen_from_seed", [*fields, os.urandom(3 * self._n)]
        if function == "gibbon_sign_read":
            fields = [len(outputs[0]).to_bytes(4, "little")]
        if function not in _OPERATIONS:
            raise InputError("the serial link makes keys, signs and verifies, and does nothing else")

        status, data = self._request(_OPERATIONS.index(function), *fields)
        if function == "gibbon_signature_bytes":
            return int.from_bytes(data, "little")
        if status == Status.OK:
            if len(data) != sum(map(len, outputs)):
                raise HardwareError(f"the board's answer to {function} has the wrong length")
            for output in outputs:
                ctypes.memmove(output, data, len(output))
                data = data[len(output) :]
        return status

    def _fields(self, function: str, argument: object) -> list[bytes]:
        """Lengths and outputs are not sent."""
        if isinstance(argument, Options):
            common = bytes([argument.mode]) + (argument.pointed_to("context") or b"")
            if function != "gibbon_sign_start":
                return [common]
            return [common, b"" if argument.deterministic else argument.pointed_to("addrnd") or os.urandom(self._n)]
        return [bytes(argument)] if isinstance(argument, bytes | Params) else []

    def _request(self, operation: int, *fields: bytes) -> tuple[int, bytes]:
        status, data = self.line.request(operation, *fields)
        if status == _NO_SESSION:
            raise HardwareError("the board was reset")
        if status not in set(Status):
            raise HardwareError("the board's firmware does not know this request")
        return status, data

    def _release(self) -> None:
        # The board keeps its latest answer, which may be a key. If this is lost, the next hello wipes.
        with contextlib.suppress(GibbonError, OSError):
            self.line.post(_OPERATIONS.index("gibbon_zeroize"))
        self.line.close()
