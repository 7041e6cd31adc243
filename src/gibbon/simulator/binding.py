"""gibbon.h and gibbon_sim.h in ctypes, name for name."""

import ctypes
import enum
from ctypes import CFUNCTYPE, POINTER, Structure, c_bool, c_int, c_size_t, c_uint8, c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import Any

from gibbon.errors import ToolError
from gibbon.parameters import ASCON_XOFS, SHAKE256, XOFS, ParameterSet, PreHash

MAX_N = 32
MAX_CONTEXT_BYTES = 255
KEY_MANAGER_BYTES = 512

_SHA2_KECCAK_PRF = 2  # A gibbon_family.

# gibbon_mode; the values between these are PreHash.mode.
PURE = 0
INTERNAL = 255

# The gibbon_hash_function values that are no pre-hash, with their usual output sizes.
OTHER_HASHES = (
    PreHash("TurboSHAKE128", 13, 32),
    PreHash("TurboSHAKE256", 14, 64),
    *(PreHash(name, 15, 32) for name in ASCON_XOFS),
)


def xof_defines(xof: str) -> tuple[str, ...]:
    """What libgibbon is compiled with."""
    return () if xof == SHAKE256 else (f"GIBBON_XOF={XOFS[xof]}",)


class Status(enum.IntEnum):
    """gibbon_status."""

    OK = 0x6C93A5D2
    PENDING = 0x39C65A2D
    ERROR_SIGNATURE = 1
    ERROR_ARGUMENT = 2
    ERROR_CONTEXT = 3
    ERROR_PARAMS = 4
    ERROR_UNSUPPORTED = 5
    ERROR_RANDOM = 6
    ERROR_NO_KEY = 7
    ERROR_KEY = 8
    ERROR_SEQUENCE = 9
    ERROR_BUSY = 10
    ERROR_TIMEOUT = 11
    ERROR_HARDWARE = 12
    ERROR_SEALED = 13
    ERROR_FAULT = 14


class Entropy(enum.IntEnum):
    """gibbon_sim_entropy_mode."""

    ON = 0
    ZEROS = 1
    OFF = 2


class Params(Structure):
    """gibbon_params."""

    _fields_ = tuple((name, c_uint8) for name in ("family", "n", "h", "d", "a", "k", "lg_w"))

    @classmethod
    def of(cls, params: ParameterSet) -> "Params":
        family = _SHA2_KECCAK_PRF if params.keccak_prf else params.family or XOFS[params.xof]
        return cls(family, params.n, params.h, params.d, params.a, params.k, params.lg_w)


class Options(Structure):
    """gibbon_options. The pointers take bytes, which the structure keeps alive, or None."""

    _fields_ = (
        ("mode", c_uint8),
        ("deterministic", c_bool),
        ("context", ctypes.c_char_p),
        ("context_len", c_size_t),
        ("addrnd", ctypes.c_char_p),
        ("addrnd_len", c_size_t),
    )

    @classmethod
    def of(
        cls, mode: int = PURE, *, deterministic: bool = False, context: bytes = b"", addrnd: bytes | None = None
    ) -> "Options":
        return cls(mode, deterministic, context, len(context), addrnd, len(addrnd or b""))

    def pointed_to(self, field: str) -> bytes | None:
        """Reading the field itself would stop at a zero byte."""
        address = c_void_p.from_buffer(self, getattr(Options, field).offset).value
        return ctypes.string_at(address, getattr(self, f"{field}_len")) if address else None


StreamFunction = CFUNCTYPE(c_size_t, c_void_p, c_void_p, c_size_t)
RandomFunction = CFUNCTYPE(c_bool, c_void_p, c_void_p, c_size_t)


class Streams(Structure):
    """gibbon_streams."""

    _fields_ = (("send", StreamFunction), ("receive", StreamFunction))


class Platform(Structure):
    """gibbon_platform, which is also the first member of a gibbon_device."""

    _fields_ = (("base", c_size_t), ("random", RandomFunction), ("streams", POINTER(Streams)), ("user", c_void_p))


class Counts(Structure):
    """gibbon_sim_counts."""

    _CALLS = ("prf", "f", "h", "t", "chains", "chain_f")
    _CYCLES = ("lane_cycles", "lane_loading", "idle_walking", "idle_output", "idle_input", "idle_other")
    _fields_ = tuple((name, c_uint64) for name in _CALLS + _CYCLES)


# Room and alignment for a gibbon_hash, whose members are the library's own.
HashState = c_uint64 * 40

# A device is an address from gibbon_sim_open. A buffer is bytes, a ctypes array, an address or None, then a length.
_DEVICE = c_void_p
_BUFFER = (c_void_p, c_size_t)
_PARAMS = POINTER(Params)
_OPTIONS = POINTER(Options)
_HASH = c_void_p

# The result, then the arguments.
PROTOTYPES: dict[str, tuple[Any, ...]] = {
    "gibbon_seed_bytes": (c_size_t, _PARAMS),
    "gibbon_private_key_bytes": (c_size_t, _PARAMS),
    "gibbon_public_key_bytes": (c_size_t, _PARAMS),
    "gibbon_signature_bytes": (c_size_t, _PARAMS),
    "gibbon_digest_bytes": (c_size_t, _PARAMS),
    "gibbon_init": (Status, _DEVICE, POINTER(Platform)),
    "gibbon_init_unit": (Status, _DEVICE, POINTER(Platform), c_void_p),
    "gibbon_init_software": (Status, _DEVICE, POINTER(Platform), c_void_p),
    "gibbon_abort": (Status, _DEVICE),
    "gibbon_zeroize": (Status, _DEVICE),
    "gibbon_keygen": (Status, _DEVICE, _PARAMS, *_BUFFER, *_BUFFER),
    "gibbon_keygen_from_seed": (Status, _DEVICE, _PARAMS, *_BUFFER, *_BUFFER, *_BUFFER),
    "gibbon_sign": (Status, _DEVICE, _PARAMS, *_BUFFER, _OPTIONS, *_BUFFER, *_BUFFER),
    "gibbon_verify": (Status, _DEVICE, _PARAMS, *_BUFFER, _OPTIONS, *_BUFFER, *_BUFFER),
    "gibbon_load_key": (Status, _DEVICE, _PARAMS, *_BUFFER),
    "gibbon_sign_start": (Status, _DEVICE, _OPTIONS),
    "gibbon_message": (Status, _DEVICE, *_BUFFER),
    "gibbon_sign_second_pass": (Status, _DEVICE),
    "gibbon_sign_read": (Status, _DEVICE, *_BUFFER),
    "gibbon_sign_finish": (Status, _DEVICE),
    "gibbon_verify_start": (Status, _DEVICE, _PARAMS, *_BUFFER, _OPTIONS, *_BUFFER),
    "gibbon_verify_write": (Status, _DEVICE, *_BUFFER),
    "gibbon_verify_finish": (Status, _DEVICE, *_BUFFER),
    "gibbon_sideload": (Status, _DEVICE, _PARAMS, *_BUFFER),
    "gibbon_seal": (Status, _DEVICE),
    "gibbon_load_key_shares": (Status, _DEVICE, _PARAMS, *_BUFFER, *_BUFFER),
    "gibbon_loaded_key": (Status, _DEVICE, c_void_p, c_void_p),
    "gibbon_sign_loaded": (Status, _DEVICE, _OPTIONS, *_BUFFER, *_BUFFER),
    "gibbon_hash_start": (Status, _DEVICE, _HASH, c_uint8),
    "gibbon_hash_set_domain": (Status, _HASH, c_uint8),
    "gibbon_hash_update": (Status, _DEVICE, _HASH, *_BUFFER),
    "gibbon_hash_read": (Status, _DEVICE, _HASH, *_BUFFER),
    "gibbon_hash_wipe": (None, _HASH),
    "gibbon_hash_bytes": (Status, _DEVICE, c_uint8, *_BUFFER, *_BUFFER),
    "gibbon_keccak_permute": (Status, _DEVICE, c_void_p, c_int),
    "gibbon_keccak_permute_shares": (Status, _DEVICE, c_void_p, c_int),
    "gibbon_sha256_compress": (Status, _DEVICE, c_void_p, *_BUFFER),
    "gibbon_sha512_compress": (Status, _DEVICE, c_void_p, *_BUFFER),
    "gibbon_digest_start": (Status, _DEVICE, _HASH, _PARAMS, *_BUFFER, _OPTIONS, *_BUFFER),
    "gibbon_digest_finish": (Status, _DEVICE, _HASH, *_BUFFER),
    "gibbon_sign_digest": (Status, _DEVICE, _PARAMS, *_BUFFER, *_BUFFER, *_BUFFER, *_BUFFER),
    "gibbon_verify_digest_start": (Status, _DEVICE, _PARAMS, *_BUFFER, *_BUFFER, *_BUFFER),
    "gibbon_verify_digest_finish": (Status, _DEVICE, *_BUFFER),
    "gibbon_sim_use_unit": (Status, _DEVICE),
    "gibbon_sim_use_software": (Status, _DEVICE),
    "gibbon_sim_count": (None, _DEVICE, POINTER(Counts)),
    "gibbon_sim_open": (_DEVICE, c_bool),
    "gibbon_sim_power_up": (_DEVICE, c_bool, c_int),
    "gibbon_sim_close": (None, _DEVICE),
    "gibbon_sim_cycles": (c_uint64, _DEVICE),
    "gibbon_sim_cancel": (None, _DEVICE),
    "gibbon_sim_entropy": (None, _DEVICE, c_uint32, c_uint64),
    "gibbon_sim_sideload": (None, _DEVICE, c_uint32, c_void_p),
    "gibbon_sim_escalate": (None, _DEVICE),
    "gibbon_sim_stall": (None, _DEVICE, c_uint32, c_uint32),
    "gibbon_sim_fail_random": (None, _DEVICE, c_bool),
    "gibbon_sim_reset": (None, _DEVICE),
    "gibbon_sim_run": (None, _DEVICE, c_uint64),
    "gibbon_sim_read": (c_uint32, _DEVICE, c_uint32),
    "gibbon_sim_write": (None, _DEVICE, c_uint32, c_uint32),
    "gibbon_sim_send": (c_bool, _DEVICE, *_BUFFER, c_bool),
    "gibbon_sim_receive": (c_bool, _DEVICE, *_BUFFER),
    "gibbon_sim_interrupts": (c_uint32, _DEVICE),
    "gibbon_sim_bus_error": (c_bool, _DEVICE),
    "gibbon_sim_strobes": (None, _DEVICE, c_uint32),
    "gibbon_sim_find": (c_size_t, _DEVICE, *_BUFFER),
    "gibbon_sim_output_cycles": (c_uint64, _DEVICE),
}


class Library(ctypes.CDLL):
    """A loaded simulator, whose attributes are the C functions. They release the GIL while they run."""

    def __init__(self, path: Path, prototypes: dict[str, tuple[Any, ...]] = PROTOTYPES) -> None:
        try:
            super().__init__(str(path))
        except OSError as error:
            raise ToolError(f"cannot load the simulator; delete it to have it rebuilt: {error}") from None
        for name, (result, *arguments) in prototypes.items():
            function = getattr(self, name)
            function.argtypes = arguments
            function.restype = c_int if result is Status else result
            if result is Status:
                function.errcheck = lambda value, *_: Status(value)
