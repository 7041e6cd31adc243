"""Key generation, signing and verification, by libgibbon on the simulated RTL."""

import contextlib
import ctypes
import hashlib
import threading
from collections.abc import Iterator
from typing import IO, Self

from gibbon import messages
from gibbon.config import Config
from gibbon.errors import HardwareError, InputError
from gibbon.keys import Key, PrivateKey
from gibbon.messages import Buffer, Message
from gibbon.parameters import PREHASHES, ParameterSet, PreHash, parameter_set, prehash_function
from gibbon.simulator import load_simulator
from gibbon.simulator.binding import INTERNAL, MAX_CONTEXT_BYTES, PURE, Options, Params, Status
from gibbon.simulator.device import Device, Progress

_CHANGED = "the message changed between the two passes of signing; nothing was signed"
_INPUT_FAULTS = {
    Status.ERROR_KEY: "the private key is damaged: its PK.root does not belong to its seeds and parameter set",
    Status.ERROR_SEQUENCE: _CHANGED,
}


class Engine:
    """One simulated accelerator. It runs one operation at a time; open one for each thread to use more cores.

    The simulator is built and started at the first operation that has usable arguments. `progress` is called
    about ten times a second with the cycles run since its last call.
    """

    def __init__(self, config: Config | None = None, *, progress: Progress | None = None) -> None:
        self.config = config or Config.preset()
        self.cycles = 0
        """Clock cycles of the latest operation."""
        self._progress = progress
        self._started: Device | None = None
        self._lock = threading.RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            if self._started:
                self._started.close()

    def signature_bytes(self, params: ParameterSet | str) -> int:
        params = parameter_set(params)
        size = int(self._device.library.gibbon_signature_bytes(Params.of(params)))
        if not size:
            raise InputError(f"the parameter set {params} is out of range")
        return size

    def keygen(self, params: ParameterSet | str, *, seed: bytes | None = None) -> PrivateKey:
        """A new key, or for tests the key of a `seed`: SK.seed, SK.prf and PK.seed."""
        params = parameter_set(params)
        if seed is not None and len(seed) != 3 * params.n:
            raise InputError(f"the seed of {params} has {3 * params.n} bytes, not {len(seed)}")
        private, public = ctypes.create_string_buffer(4 * params.n), ctypes.create_string_buffer(2 * params.n)
        outputs = (*_sized(private), *_sized(public))
        with self._operation(params):
            if seed is None:
                self._call("gibbon_keygen", Params.of(params), *outputs)
            else:
                self._call("gibbon_keygen_from_seed", Params.of(params), *_sized(bytes(seed)), *outputs)
        return PrivateKey(params, private.raw)

    def sign(
        self,
        key: PrivateKey,
        message: Message,
        *,
        context: bytes = b"",
        prehash: PreHash | str | None = None,
        deterministic: bool = False,
        addrnd: bytes | None = None,
        internal: bool = False,
        allow_weak_prehash: bool = False,
    ) -> bytes:
        """Signs bytes, or a binary file from its current position in constant memory. Hedged by default."""
        if not isinstance(key, PrivateKey):
            raise InputError("signing needs a private key")
        params = key.params
        messages.check(message)
        function = _choose_prehash(key, prehash)
        if function and not function.fits(params) and not allow_weak_prehash:
            fitting = ", ".join(name for name, other in PREHASHES.items() if other.fits(params))
            raise InputError(f"the pre-hash {function} is too weak for {params}; use one of {fitting}")
        if addrnd is not None and deterministic:
            raise InputError("a deterministic signature takes no addrnd")
        if addrnd is not None and len(addrnd) != params.n:
            raise InputError(f"the addrnd of {params} has {params.n} bytes, not {len(addrnd)}")
        options = _options(function, context, internal, deterministic, addrnd)
        with self._operation(params):
            message = messages.digest(message, function) if function else message
            signature = ctypes.create_string_buffer(self.signature_bytes(params))
            key_arguments = (Params.of(params), *_sized(bytes(key.data)))
            if isinstance(message, Buffer):
                self._call("gibbon_sign", *key_arguments, options, *_sized(bytes(message)), *_sized(signature))
            else:
                with messages.rereadable(message) as stream, self._ending_with("gibbon_zeroize"):
                    self._call("gibbon_load_key", *key_arguments)
                    self._sign_stream(options, stream, signature)
        return signature.raw

    def verify(
        self,
        key: Key,
        message: Message,
        signature: bytes,
        *,
        context: bytes = b"",
        prehash: PreHash | str | None = None,
        internal: bool = False,
    ) -> bool:
        """Whether the signature, of any length, is valid for bytes or a binary file."""
        params, signature = key.params, bytes(signature)
        messages.check(message)
        function = _choose_prehash(key, prehash)
        arguments = (Params.of(params), *_sized(bytes(key.public_key.data)), _options(function, context, internal))
        with self._operation(params):
            if len(signature) != self.signature_bytes(params):
                message = b""  # The library refuses this signature whatever the message, so do not read that.
            message = messages.digest(message, function) if function else message
            if isinstance(message, Buffer):
                return self._verdict("gibbon_verify", *arguments, *_sized(bytes(message)), *_sized(signature))
            with self._ending_with("gibbon_abort", only_on_failure=True):
                self._call("gibbon_verify_start", *arguments, *_sized(signature[: params.n]))
                self._send(message)
                self._call("gibbon_verify_write", *_sized(signature[params.n :]))
                return self._verdict("gibbon_verify_finish", None, 0)

    def _sign_stream(self, options: Options, stream: IO[bytes], signature: ctypes.Array[ctypes.c_char]) -> None:
        start = stream.tell()
        self._call("gibbon_sign_start", options)
        first_pass = self._send(stream)
        self._call("gibbon_sign_second_pass")
        stream.seek(start)
        # Whoever could change the file between the passes could choose which one-time secrets are revealed.
        if self._send(stream) != first_pass:
            raise InputError(_CHANGED)
        self._call("gibbon_sign_read", *_sized(signature))
        self._call("gibbon_sign_finish")

    def _send(self, stream: IO[bytes]) -> bytes:
        """Sends one pass of the message and returns its fingerprint."""
        fingerprint = hashlib.sha512()
        for piece in messages.pieces(stream):
            fingerprint.update(piece)
            self._call("gibbon_message", *_sized(piece))
        return fingerprint.digest()

    @property
    def _device(self) -> Device:
        with self._lock:
            if self._started is None:
                self._started = Device(load_simulator(self.config), self._progress)
            return self._started

    @contextlib.contextmanager
    def _operation(self, params: ParameterSet) -> Iterator[None]:
        self.config.require(params)
        with self._lock:
            self.signature_bytes(params)  # Refuses a set that is out of range.
            start = self._device.cycles
            yield
            self.cycles = self._device.cycles - start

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
        _check(function, self._device.call(function, *arguments))

    def _verdict(self, function: str, *arguments: object) -> bool:
        status = self._device.call(function, *arguments)
        if status is not Status.ERROR_SIGNATURE:
            _check(function, status)
        return status is Status.OK


def _sized(data: bytes | ctypes.Array[ctypes.c_char]) -> tuple[object, int]:
    return data, len(data)


def _check(function: str, status: Status) -> None:
    if status in _INPUT_FAULTS:
        raise InputError(_INPUT_FAULTS[status])
    if status is not Status.OK:
        raise HardwareError(f"{function} failed with GIBBON_{status.name}")


def _choose_prehash(key: Key, requested: PreHash | str | None) -> PreHash | None:
    function = key.prehash if requested is None else prehash_function(requested)
    if key.prehash not in (None, function):
        raise InputError(f"this HashSLH-DSA key is for the pre-hash {key.prehash} only, not {function}")
    return function


def _options(
    prehash: PreHash | None, context: bytes, internal: bool, deterministic: bool = False, addrnd: bytes | None = None
) -> Options:
    if len(context) > MAX_CONTEXT_BYTES:
        raise InputError(f"the context has {len(context)} bytes; at most {MAX_CONTEXT_BYTES} are allowed")
    if internal and (prehash or context):
        raise InputError("the internal interface takes neither a context nor a pre-hash")
    mode = INTERNAL if internal else prehash.mode if prehash else PURE
    randomness = None if addrnd is None else bytes(addrnd)
    return Options.of(mode, deterministic=deterministic, context=bytes(context), addrnd=randomness)
