"""Key generation, signing, verification and hashing, by libgibbon on one of the targets."""

import contextlib
import ctypes
import hashlib
import os
import threading
from collections.abc import Iterator
from typing import IO, Self

from gibbon import messages
from gibbon.config import Config
from gibbon.errors import HardwareError, InputError
from gibbon.keys import Key, PrivateKey, PublicKey, SealedKey
from gibbon.measure.floor import Operation
from gibbon.messages import Buffer, Message
from gibbon.parameters import PREHASHES, ParameterSet, PreHash, parameter_set, prehash_function
from gibbon.simulator.binding import (
    INTERNAL,
    KEY_MANAGER_BYTES,
    MAX_CONTEXT_BYTES,
    MAX_N,
    PURE,
    TURBOSHAKES,
    HashState,
    Options,
    Params,
    Status,
)
from gibbon.targets import Counts, Device, Progress, Target, choose_target

MAX_HASH_BYTES = 1 << 30


_CHANGED = "the message changed between the two passes of signing; nothing was signed"
_INPUT_FAULTS = {
    Status.ERROR_KEY: "the private key is damaged: its PK.root does not belong to its seeds and parameter set",
    Status.ERROR_SEQUENCE: _CHANGED,
    Status.ERROR_SEALED: "the hardware holds a sealed key, which no other can replace; zeroize it first",
}


class Engine:
    """One device that runs libgibbon. It runs one operation at a time; open one for each thread to use more cores.

    `on` is engine, soc, soc-unit, soc-software or host: by default engine, or soc-unit if the configuration has no
    engine. Randomness comes from this machine's operating system, but a sealed key's from the simulated entropy port.
    The target is built and started at the first operation that has usable arguments. `progress` is called about ten
    times a second with the cycles run since its last call.
    """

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
        self._sealed: SealedKey | None = None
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
                self._started = self._target.open(self.config, self._progress)

    def signature_bytes(self, params: ParameterSet | str) -> int:
        return self._size("gibbon_signature_bytes", parameter_set(params))

    def keygen(self, params: ParameterSet | str, *, seed: bytes | None = None) -> PrivateKey:
        """A new key, or for tests the key of a `seed`: SK.seed, SK.prf and PK.seed."""
        params = parameter_set(params)
        if seed is not None:
            _check_size("seed", params, seed, 3 * params.n)
        private, public = ctypes.create_string_buffer(4 * params.n), ctypes.create_string_buffer(2 * params.n)
        outputs = (*_sized(private), *_sized(public))
        with self._operation(params, "keygen"):
            if seed is None:
                self._call("gibbon_keygen", Params.of(params), *outputs)
            else:
                self._call("gibbon_keygen_from_seed", Params.of(params), *_sized(bytes(seed)), *outputs)
        return PrivateKey(params, private.raw)

    def seal(self, key: PrivateKey) -> SealedKey:
        """Loads a key and seals it. Until `zeroize` this engine makes only its hedged signatures, and no key."""
        arguments = _private_key(key)
        self._target.require_sealing()
        with self._operation(key.params, "sign"):
            self._call("gibbon_load_key", *arguments)
            with self._ending_with("gibbon_zeroize", only_on_failure=True):
                self._call("gibbon_seal")
            self._sealed = SealedKey(key.params, key.public_key)
            return self._sealed

    def sideload(self, params: ParameterSet | str, *, seed: bytes | None = None) -> SealedKey:
        """As `keygen` and `seal`, but the seeds come from the simulated key manager and never cross the bus."""
        params = parameter_set(params)
        seed = os.urandom(3 * params.n) if seed is None else bytes(seed)
        _check_size("seed", params, seed, 3 * params.n)
        self._target.require_sealing()
        public = ctypes.create_string_buffer(2 * params.n)
        rows = b"".join(seed[at : at + params.n].ljust(MAX_N, b"\0") for at in range(0, len(seed), params.n))
        with self._operation(params, "keygen"):
            self._device.set_key_manager(params.register, rows.ljust(KEY_MANAGER_BYTES, b"\0"))
            status = self._device.call("gibbon_sideload", Params.of(params), *_sized(public))
            self._device.set_key_manager(0, None)
            _check("gibbon_sideload", status)
            self._sealed = SealedKey(params, PublicKey(params, public.raw))
            return self._sealed

    def zeroize(self) -> None:
        """Wipes the sealed key. Other keys are wiped as each operation ends."""
        with self._lock:
            self._sealed = None
            self._call("gibbon_zeroize")

    def sign(
        self,
        key: PrivateKey | SealedKey,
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
        sealed = isinstance(key, SealedKey)
        key_arguments, params = () if isinstance(key, SealedKey) else _private_key(key), key.params
        messages.check(message)
        function = _choose_prehash(key.public_key, prehash)
        if function and not function.fits(params) and not allow_weak_prehash:
            fitting = ", ".join(name for name, other in PREHASHES.items() if other.fits(params))
            raise InputError(f"the pre-hash {function} is too weak for {params}; use one of {fitting}")
        if addrnd is not None and deterministic:
            raise InputError("a deterministic signature takes no addrnd")
        if sealed and (deterministic or addrnd is not None):
            raise InputError(
                "a sealed key takes its randomness from the entropy port, so it cannot be told what to use"
            )
        if addrnd is not None:
            _check_size("addrnd", params, addrnd, params.n)
        options = _options(function, context, internal, deterministic, addrnd)
        with self._operation(params, "sign") as size:
            if sealed and key != self._sealed:
                raise InputError("this engine does not hold that sealed key: it was zeroized, or is another engine's")
            message = self._prehashed(message, function)
            if (whole := self._whole(message, size)) is not None:
                signature = ctypes.create_string_buffer(size)
                call = "gibbon_sign_loaded" if sealed else "gibbon_sign"
                self._call(call, *key_arguments, options, *_sized(whole), *_sized(signature))
                return signature.raw
            # A sealed key outlives the call, even one that it refuses for another key.
            ending = "gibbon_abort" if self._sealed else "gibbon_zeroize"
            with messages.rereadable(message) as stream, self._ending_with(ending):
                if not sealed:
                    self._call("gibbon_load_key", *key_arguments)
                return self._sign_stream(options, stream, size)

    def verify(
        self,
        key: Key | SealedKey,
        message: Message,
        signature: bytes,
        *,
        context: bytes = b"",
        prehash: PreHash | str | None = None,
        internal: bool = False,
    ) -> bool:
        """Whether the signature, of any length, is valid for bytes or a binary file."""
        key = key.public_key
        params, signature = key.params, bytes(signature)
        messages.check(message)
        function = _choose_prehash(key, prehash)
        arguments = (*_public_key(key), _options(function, context, internal))
        with self._operation(params, "verify") as size:
            if len(signature) != size:
                # The library refuses this signature whatever the message, so do not read that.
                message, signature = b"", signature[: size + 1]
            message = self._prehashed(message, function)
            if (whole := self._whole(message, len(signature))) is not None:
                return self._verdict("gibbon_verify", *arguments, *_sized(whole), *_sized(signature))
            with self._ending_with("gibbon_abort", only_on_failure=True):
                self._call("gibbon_verify_start", *arguments, *_sized(signature[: params.n]))
                self._send(message, "gibbon_message")
                rest = self._pieces(signature[params.n :])
                taken = all(self._verdict("gibbon_verify_write", *_sized(piece)) for piece in rest)
                return taken and self._verdict("gibbon_verify_finish", None, 0)

    def hash(
        self, function: PreHash | str, message: Message, size: int | None = None, *, domain: int | None = None
    ) -> bytes:
        """A pre-hash function, TurboSHAKE128 or TurboSHAKE256. Only SHAKE and TurboSHAKE take a size of their own,
        and only TurboSHAKE a domain byte."""
        messages.check(message)
        turbo = TURBOSHAKES.get(str(function).upper().replace("-", ""))
        chosen = turbo or prehash_function(function)
        size = chosen.digest_bytes if size is None else size
        if not 0 <= size <= (limit := MAX_HASH_BYTES if "SHAKE" in chosen.name else chosen.digest_bytes):
            raise InputError(f"{chosen} gives 0 to {limit:,} bytes, not {size:,}")
        if domain is not None and not (turbo and 0x01 <= domain <= 0x7F):
            raise InputError("only TurboSHAKE has a domain byte, which is 0x01 to 0x7f")
        self._require_hash(chosen)
        with self._measured():
            return self._hash(chosen, message, size, domain)

    def message_digest(
        self,
        key: Key,
        message: Message,
        randomizer: bytes,
        *,
        context: bytes = b"",
        prehash: PreHash | str | None = None,
        internal: bool = False,
    ) -> bytes:
        """H_msg of a message, for a randomizer R, which is the first n bytes of its signature."""
        messages.check(message)
        _check_size("randomizer", key.params, randomizer, key.params.n)
        function = _choose_prehash(key, prehash)
        options = _options(function, context, internal)
        self._require_hash(None)
        with self._operation(key.params, "verify"):
            return self._message_digest(key, self._prehashed(message, function), bytes(randomizer), options)

    def sign_digest(self, key: PrivateKey, randomizer: bytes, digest: bytes) -> bytes:
        """The ordinary signature of the message that has this `message_digest`, for a fresh random R.

        Whoever chooses the digest can forge, so never take one from an untrusted party.
        """
        key_arguments = _private_key(key)
        _check_size("randomizer", key.params, randomizer, key.params.n)
        with self._digest_operation(key.params, "sign", digest) as size:
            signature = ctypes.create_string_buffer(size)
            inputs = (*_sized(bytes(randomizer)), *_sized(bytes(digest)))
            self._call("gibbon_sign_digest", *key_arguments, *inputs, *_sized(signature))
            return signature.raw

    def verify_digest(
        self,
        key: Key,
        claimed_digest: bytes,
        message: Message,
        signature: bytes,
        *,
        context: bytes = b"",
        prehash: PreHash | str | None = None,
        internal: bool = False,
    ) -> bool:
        """Checks the signature against the H_msg that it claims to sign, and only then the message against that."""
        signature = bytes(signature)
        messages.check(message)
        function = _choose_prehash(key, prehash)
        options = _options(function, context, internal)
        self._require_hash(None)
        with (
            self._digest_operation(key.params, "verify", claimed_digest) as size,
            self._ending_with("gibbon_abort", only_on_failure=True),
        ):
            inputs = (*_public_key(key), *_sized(bytes(claimed_digest)), *_sized(signature[: size + 1]))
            if not self._verdict("gibbon_verify_digest_start", *inputs, success=Status.PENDING):
                return False
            message = self._prehashed(message, function)
            digest = self._message_digest(key, message, signature[: key.params.n], options)
            return self._verdict("gibbon_verify_digest_finish", *_sized(digest))

    def _sign_stream(self, options: Options, stream: IO[bytes], size: int) -> bytes:
        start = stream.tell()
        self._call("gibbon_sign_start", options)
        first_pass = self._signing_pass(stream)
        self._call("gibbon_sign_second_pass")
        stream.seek(start)
        # Whoever could change the file between the passes could choose which one-time secrets are revealed.
        if self._signing_pass(stream) != first_pass:
            raise InputError(_CHANGED)
        signature = self._receive(size, "gibbon_sign_read")
        self._call("gibbon_sign_finish")
        return signature

    def _signing_pass(self, message: Message) -> bytes:
        """Sends one pass of the message and returns its fingerprint."""
        fingerprint = hashlib.sha512()
        for piece in self._pieces(message):
            fingerprint.update(piece)
            self._call("gibbon_message", *_sized(piece))
        return fingerprint.digest()

    def _send(self, message: Message, function: str, *arguments: object) -> None:
        for piece in self._pieces(message):
            self._call(function, *arguments, *_sized(piece))

    def _receive(self, size: int, function: str, *arguments: object) -> bytes:
        received = bytearray()
        while len(received) < size:
            piece = ctypes.create_string_buffer(min(size - len(received), self._device.room))
            self._call(function, *arguments, *_sized(piece))
            received += piece.raw
        return bytes(received)

    def _pieces(self, message: Message) -> Iterator[bytes]:
        return messages.pieces(message, self._device.room)

    def _whole(self, message: Message, signature_bytes: int) -> bytes | None:
        """The message, if it is at hand and fits into one call with the signature."""
        if isinstance(message, Buffer) and memoryview(message).nbytes + signature_bytes <= self._device.room:
            return bytes(message)
        return None

    def _prehashed(self, message: Message, function: PreHash | None) -> Message:
        if function is None:
            return message
        if self._target.can_hash(self.config, function):
            return self._hash(function, message, function.digest_bytes)
        return messages.digest(message, function)

    def _require_hash(self, function: PreHash | None) -> None:
        if not self._target.can_hash(self.config, function):
            raise InputError(f"this configuration has no plain-hash level for {function or 'H_msg'}")

    def _hash(self, function: PreHash, message: Message, size: int, domain: int | None = None) -> bytes:
        state = HashState()
        self._call("gibbon_hash_start", state, function.mode)
        if domain is not None:
            _check("gibbon_hash_set_domain", Status(self._device.call_alone("gibbon_hash_set_domain", state, domain)))
        self._send(message, "gibbon_hash_update", state)
        return self._receive(size, "gibbon_hash_read", state)

    def _message_digest(self, key: Key, message: Message, randomizer: bytes, options: Options) -> bytes:
        state = HashState()
        self._call("gibbon_digest_start", state, *_public_key(key), options, *_sized(randomizer))
        self._send(message, "gibbon_hash_update", state)
        return self._receive(self._size("gibbon_digest_bytes", key.params), "gibbon_digest_finish", state)

    @property
    def _device(self) -> Device:
        self.start()
        assert self._started
        return self._started

    def _size(self, function: str, params: ParameterSet) -> int:
        with self._lock:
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
    def _operation(self, params: ParameterSet, operation: Operation) -> Iterator[int]:
        """Yields the size of a signature."""
        self._target.require(self.config, params, operation)
        size = self.signature_bytes(params)
        with self._measured():
            yield size

    @contextlib.contextmanager
    def _digest_operation(self, params: ParameterSet, operation: Operation, digest: bytes) -> Iterator[int]:
        self._target.require(self.config, params, operation)
        _check_size("digest", params, digest, self._size("gibbon_digest_bytes", params))
        with self._operation(params, operation) as size:
            if size >= self._device.room:
                raise InputError(f"working from a digest needs the whole signature of {params} in the SoC's RAM")
            yield size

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

    def _verdict(self, function: str, *arguments: object, success: Status = Status.OK) -> bool:
        status = self._device.call(function, *arguments)
        if status is not Status.ERROR_SIGNATURE:
            _check(function, status, success)
        return status is success


def _sized(data: bytes | ctypes.Array[ctypes.c_char]) -> tuple[object, int]:
    return data, len(data)


def _private_key(key: PrivateKey) -> tuple[object, ...]:
    if isinstance(key, SealedKey):
        raise InputError("a sealed key only signs whole messages")
    if not isinstance(key, PrivateKey):
        raise InputError("signing needs a private key")
    return Params.of(key.params), *_sized(bytes(key.data))


def _public_key(key: Key) -> tuple[object, ...]:
    return Params.of(key.params.public), *_sized(bytes(key.public_key.data))


def _check_size(name: str, params: ParameterSet, value: bytes, size: int) -> None:
    if len(value) != size:
        raise InputError(f"the {name} of {params} has {size} bytes, not {len(value)}")


def _check(function: str, status: Status, success: Status = Status.OK) -> None:
    if status in _INPUT_FAULTS:
        raise InputError(_INPUT_FAULTS[status])
    if status is not success:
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
