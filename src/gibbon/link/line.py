"""Requests and answers over a serial line that may lose or change bytes. docs/boards.md defines the frames."""

import secrets
import struct
import time
import zlib
from collections.abc import Callable, Iterator

import serial

from gibbon.errors import HardwareError, InputError

BAUD = 115_200
MOST_FRAME_BYTES = 1024

# In seconds. A board that has taken a request cannot listen until it is done, so then it gets longer.
RETRY, RETRY_AT_WORK = 0.3, 2.0
PATIENCE, PATIENCE_AT_WORK = 10.0, 3600.0
_POLL = 0.05

_END, _ESCAPE = b"\xc0", b"\xdb"


def frame(body: bytes) -> bytes:
    checked = body + zlib.crc32(body).to_bytes(4, "little")
    return _END + checked.replace(_ESCAPE, _ESCAPE + b"\xdd").replace(_END, _ESCAPE + b"\xdc") + _END


def _body(escaped: bytes) -> bytes | None:
    checked = escaped.replace(_ESCAPE + b"\xdc", _END).replace(_ESCAPE + b"\xdd", _ESCAPE)
    body = checked[:-4]
    return body if body and zlib.crc32(body).to_bytes(4, "little") == checked[-4:] else None


class Line:
    def __init__(self, port: str, waiting: Callable[[], None] = lambda: None) -> None:
        """`waiting` is called often while an answer is awaited, and may raise."""
        try:
            self._serial = serial.Serial(port, BAUD, timeout=_POLL, write_timeout=PATIENCE, exclusive=True)
        except serial.SerialException as error:
            raise InputError(f"cannot open the serial port {port}: {error.strerror or error}") from None
        self._port, self._waiting = port, waiting
        self._id = secrets.randbits(32)
        self._received = b""
        self.repeats = 0
        """How often a request had to be sent again."""

    def close(self) -> None:
        self._serial.close()

    def request(self, operation: int, *fields: bytes) -> tuple[int, bytes]:
        """The status and the data of its answer."""
        try:
            answer = self._answer(self.post(operation, *fields))
        except (serial.SerialException, OSError) as error:
            raise HardwareError(f"lost the serial port {self._port}: {error}") from None
        return int.from_bytes(answer[:4], "little"), answer[4:]

    def post(self, operation: int, *fields: bytes) -> bytes:
        """Sends a request once, and returns its frame."""
        self._id = (self._id + 1) % 2**32
        packed = b"".join(struct.pack("<H", len(field)) + field for field in fields)
        sent = frame(struct.pack("<IB", self._id, operation) + packed)
        self._serial.write(sent)
        return sent

    def _answer(self, sent: bytes) -> bytes:
        at_work, on_the_wire = False, 10 * len(sent) / BAUD
        asked = heard = time.monotonic()
        while True:
            self._waiting()
            data = self._serial.read(self._serial.in_waiting or 1)
            now, damaged = time.monotonic(), False
            heard = now if data else heard
            for body in self._bodies(data):
                if body is None:
                    damaged = True
                elif body[:4] == self._id.to_bytes(4, "little"):
                    if len(body) >= 8:
                        return body[4:]
                    at_work = True
            if now - asked > (PATIENCE_AT_WORK if at_work else PATIENCE):
                raise HardwareError(f"no board with Gibbon's link firmware answers on {self._port}")
            if (damaged and at_work) or now - heard > on_the_wire + (RETRY_AT_WORK if at_work else RETRY):
                self._serial.write(sent)
                self.repeats += 1
                heard = now

    def _bodies(self, data: bytes) -> Iterator[bytes | None]:
        """Of the frames that end in `data`; None for a damaged one."""
        *whole, rest = (self._received + data).split(_END)
        self._received = rest[-2 * MOST_FRAME_BYTES :]
        return (_body(escaped) for escaped in whole if escaped)
