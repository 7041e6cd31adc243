"""`soc`, `soc-unit` and `soc-software`: libgibbon as firmware, called through firmware/service's mailbox."""

import ctypes
import os
from ctypes import Structure, c_char, c_uint8, c_uint32, c_uint64
from typing import Literal

from gibbon import sources
from gibbon.config import Config
from gibbon.errors import HardwareError
from gibbon.simulator.binding import MAX_CONTEXT_BYTES, MAX_N, Options, Params, Status, xof_defines
from gibbon.soc import MAP, Soc, build_program
from gibbon.targets.device import Counts, Device, Progress


class Mailbox(Structure):
    _fields_ = (
        ("device", c_uint32),
        ("result", c_uint32),
        ("cycles", c_uint64),
        ("function", c_char * 32),
        ("arguments", c_uint32 * 12),
        ("entropy_left", c_uint32),
        ("entropy", c_uint8 * (3 * MAX_N)),
    )


class Options32(Structure):
    """gibbon_options with the CPU's pointers and sizes."""

    _fields_ = tuple((name, kind if ctypes.sizeof(kind) == 1 else c_uint32) for name, kind, *_ in Options._fields_)


# The RAM below the firmware's own: the mailbox, a context, which must outlast its call, and the other arguments.
_MAILBOX = MAP["RAM_BASE"]
_CONTEXT = _MAILBOX + ctypes.sizeof(Mailbox)
_BUFFERS = _CONTEXT + MAX_CONTEXT_BYTES + 1
_END = _MAILBOX + MAP["LOAD_BYTES"]
_SMALL_ARGUMENTS_BYTES = 2048  # Keys, options, a gibbon_hash, and padding between them.


def open_soc(back_end: Literal["engine", "unit", "software"], config: Config, progress: Progress | None) -> "SocDevice":
    program = build_program(sources.read_folder("firmware/service"), "rom", *xof_defines(config.xof))
    has_lanes = back_end != "software"
    return SocDevice(
        Soc(config if has_lanes else None, program.image, progress=progress), back_end, has_lanes=has_lanes
    )


class SocDevice(Device):
    room = _END - _BUFFERS - _SMALL_ARGUMENTS_BYTES

    def __init__(self, soc: Soc, back_end: str, *, has_lanes: bool) -> None:
        """The SoC is just out of reset, and its ROM runs the mailbox."""
        self.soc = soc
        self._has_lanes = has_lanes
        self._cycles = 0
        self._address = self._await_firmware().device
        if (status := self.call(f"use_{back_end}")) is not Status.OK:
            raise HardwareError(f"the firmware's {back_end} back end failed to start with GIBBON_{status.name}")

    @property
    def cycles(self) -> int:
        return self._cycles

    @property
    def counts(self) -> Counts | None:
        return Counts.of(self.soc.lane_counts) if self._has_lanes else None

    def set_key_manager(self, params: int, words: bytes | None) -> None:
        self.soc.set_key_manager(params, words)

    def _run(self, function: str, *arguments: object) -> int:
        self._next_free = _BUFFERS
        words = [self._word(argument) for argument in arguments]
        entropy = tuple(os.urandom(Mailbox.entropy.size))
        request = Mailbox(
            function=function.encode(), arguments=tuple(words), entropy_left=len(entropy), entropy=entropy
        )
        self.soc.write(_MAILBOX, bytes(request))
        self.soc.wake()
        reply = self._await_firmware()
        self._cycles += reply.cycles
        for argument, address in zip(arguments, words, strict=True):
            if isinstance(argument, ctypes.Array):
                size = ctypes.sizeof(argument)
                ctypes.memmove(argument, self.soc.read(address, size), size)
        # Keys and randomness must not stay behind.
        self.soc.write(_MAILBOX, bytes(ctypes.sizeof(Mailbox)))
        self.soc.write(_BUFFERS, bytes(self._next_free - _BUFFERS))
        return int(reply.result)

    def _word(self, argument: object) -> int:
        """What the CPU passes for an argument, whose bytes, if it has any, are now in the RAM."""
        if argument is None or isinstance(argument, int):
            return argument or 0
        if isinstance(argument, Options):
            context, addrnd = argument.pointed_to("context"), argument.pointed_to("addrnd")
            self.soc.write(_CONTEXT, (context or b"")[:MAX_CONTEXT_BYTES])  # The library refuses a longer one unread.
            fields = {name: getattr(argument, name) for name, *_ in Options._fields_}
            argument = Options32(**fields | {"context": _CONTEXT, "addrnd": self._word(addrnd)})
        if not isinstance(argument, bytes | ctypes.Array | Params | Options32):
            raise TypeError(f"the firmware cannot be passed a {type(argument).__name__}")
        data, address = bytes(argument), self._next_free
        self._next_free += len(data) + -len(data) % 8
        if self._next_free > _END:
            raise HardwareError("the arguments of a call do not fit the SoC's RAM")
        self.soc.write(address, data)
        return address

    def _await_firmware(self) -> Mailbox:
        self.soc.run()
        if self.soc.exit_code is not None:
            said = self.soc.read_uart().decode(errors="replace").strip()
            raise HardwareError(f"the firmware exited with code {self.soc.exit_code}: {said!r}")
        return Mailbox.from_buffer_copy(self.soc.read(_MAILBOX, ctypes.sizeof(Mailbox)))

    def _release(self) -> None:
        self.soc.close()
