"""sim/faults/gibbon_faults.h in Python."""

import ctypes
import dataclasses
import weakref
from collections.abc import Callable, Mapping, Sequence
from ctypes import POINTER, Structure, c_bool, c_char_p, c_size_t, c_uint32, c_uint64, c_void_p
from dataclasses import dataclass
from typing import Any, Self

from gibbon import sources
from gibbon.campaign.model import campaign_recipe
from gibbon.config import Config
from gibbon.errors import HardwareError, InputError
from gibbon.exporting import FILE_LIST, LINT_WAIVERS, TOP, exported_files
from gibbon.faults.jobs import Job
from gibbon.simulator.binding import Library, Params, Status
from gibbon.simulator.build import Recipe

# A recording takes 12 bytes a cycle, and more for the RAM's uses.
MAX_CYCLES = 1 << 24


class _Job(Structure):
    _fields_ = (
        ("params", Params),
        ("signing", c_bool),
        ("stream_ports", c_bool),
        *((name, c_char_p) for name in ("key", "addrnd", "message")),
        ("message_len", c_size_t),
        ("signature", c_char_p),
        ("entropy_seed", c_uint64),
    )


class Times(Structure):
    _fields_ = tuple((name, c_uint32) for name in ("start", "end", "comparison", "verdict_read"))


class _Result(Structure):
    _fields_ = (("status", c_uint32), ("alert", c_bool), ("escaped", c_bool), ("simulated_cycles", c_uint64))


_Stopped = ctypes.CFUNCTYPE(c_bool)
_OUTPUTS = (POINTER(_Result), c_void_p)

PROTOTYPES: dict[str, tuple[Any, ...]] = {
    "gibbon_faults_open": (c_void_p, _Stopped),
    "gibbon_faults_close": (None, c_void_p),
    "gibbon_faults_record": (c_void_p, c_void_p, POINTER(_Job), c_uint32, POINTER(Times), *_OUTPUTS),
    "gibbon_faults_forget": (None, c_void_p),
    "gibbon_faults_inject": (c_bool, c_void_p, c_void_p, c_uint32, c_void_p, c_size_t, c_bool, *_OUTPUTS),
}

Bit = tuple[int, int]  # An element's place in the state map, and a bit of it.


@dataclass(frozen=True)
class Result:
    status: Status
    alert: bool
    escaped: bool  # A word that is not the signature's next was at the boundary, or VERDICT was VALID.
    signature: bytes  # What gibbon_sign left in its buffer; zeros after a verification.
    simulated_cycles: int = dataclasses.field(default=0, compare=False)


@dataclass(frozen=True, eq=False)
class Recording:
    """A job's run without a fault. Any chip of the same library can use it."""

    job: Job
    times: Times
    result: Result
    handle: int
    buffers: _Job


def recipe(config: Config, rtl: Mapping[str, bytes]) -> Recipe:
    """`rtl` replaces files, to make a weakened variant."""
    context = "sim/model_context.h"
    files = (
        exported_files(config) | sources.read_folder("sim/faults") | {context: (sources.ROOT / context).read_bytes()}
    )
    design = ("--top-module", TOP, LINT_WAIVERS, "-F", FILE_LIST, "sim/faults/access_probe.sv")
    return campaign_recipe(files | dict(rtl), design, ("-DGIBBON_EXTERNAL_IO", "-fexceptions", "-Isim/campaign"))


class Chip:
    """Serves one thread. `check` is called now and then, and may raise to end a run."""

    def __init__(self, library: Library, check: Callable[[], None] = lambda: None) -> None:
        def stopped() -> bool:
            try:
                check()
            except Exception:
                return True
            return False

        self._library, self._check, self._stopped = library, check, _Stopped(stopped)
        self._handle = library.gibbon_faults_open(self._stopped)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._library.gibbon_faults_close(self._handle)

    def record(self, job: Job) -> Recording:
        params, message = job.key.params, job.message
        buffers = (job.key.data, job.addrnd, message, len(message), job.signature)
        raw_job = _Job(Params.of(params), job.signing, job.stream_ports, *buffers, job.entropy_seed)
        times, raw, signature = Times(), _Result(), ctypes.create_string_buffer(len(job.signature))
        handle = self._library.gibbon_faults_record(self._handle, raw_job, MAX_CYCLES, times, raw, signature)
        if not handle:
            self._check()
            raise InputError(f"one run of {params} takes over {MAX_CYCLES:,} cycles; choose a smaller set")
        recording = Recording(job, times, _result(raw, signature.raw), handle, raw_job)
        weakref.finalize(recording, self._library.gibbon_faults_forget, handle).atexit = False

        right = (Status.OK, job.signature) if job.signing else (Status.ERROR_SIGNATURE, bytes(len(job.signature)))
        if recording.result != Result(right[0], False, False, right[1]):
            raise HardwareError(f"the run without a fault went wrong ({job}): {recording.result!r:.100}")
        return recording

    def inject(self, recording: Recording, cycle: int, bits: Sequence[Bit], *, shortcuts: bool = True) -> Result:
        numbers = (c_uint32 * (2 * len(bits)))(*(number for bit in bits for number in bit))
        raw, signature = _Result(), ctypes.create_string_buffer(len(recording.job.signature))
        fault = (recording.handle, cycle, numbers, len(bits))
        if not self._library.gibbon_faults_inject(self._handle, *fault, shortcuts, raw, signature):
            self._check()
            raise HardwareError(f"libgibbon never returned after a fault in cycle {cycle} ({recording.job})")
        return _result(raw, signature.raw)


def _result(raw: _Result, signature: bytes) -> Result:
    return Result(Status(raw.status), raw.alert, raw.escaped, signature, raw.simulated_cycles)
