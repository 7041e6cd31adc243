"""Key generation, signing and verification, by libgibbon on one of the targets."""

import contextlib
import ctypes
import hashlib
import os
from collections.abc import Iterator
from typing import IO

from gibbon import messages
from gibbon.connection import CHANGED, check, sized
from gibbon.errors import InputError
from gibbon.hashing import Hasher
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
    HashState,
    Options,
    Params,
    Status,
)


class Engine(Hasher):
    """One device that runs libgibbon. It runs one operation at a time; open one for each thread to use more cores.

    `on` is engine, soc, soc-unit, soc-software, host or serial:PORT: by default engine, or soc-unit if the
    configuration has no engine. Randomness comes from this machine's operating system, but a sealed key's from the
    simulated entropy port.

    The target is built and started at the first operation that has usable arguments. `progress` is called about ten
    times a second with the cycles run since its last call.
    """

    _sealed: SealedKey | None = None

    def signature_bytes(self, params: ParameterSet | str) -> int:
        return self._size("gibbon_signature_bytes", parameter_set(params))

    def keygen(self, params: ParameterSet | str, *, seed: bytes | None = None) -> PrivateKey:
        """A new key, or for tests the key of a `seed`: SK.seed, SK.prf and PK.seed."""
        params = parameter_set(params)
        if seed is not None:
            _check_size("seed", params, seed, 3 * params.n)
        private, public = ctypes.create_string_buffer(4 * params.n), ctypes.create_string_buffer(2 * params.n)
        outputs = (*sized(private), *sized(public))
        with self._operation(params, "keygen"):
            if seed is None:
                self._call("gibbon_keygen", Params.of(params), *outputs)
            else:
                self._call("gibbon_keygen_from_seed", Params.of(params), *sized(bytes(seed)), *outputs)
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
            status = self._device.call("gibbon_sideload", Params.of(params), *sized(public))
            self._device.set_key_manager(0, None)
            check("gibbon_sideload", status)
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
                self._call(call, *key_arguments, options, *sized(whole), *sized(signature))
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
                return self._verdict("gibbon_verify", *arguments, *sized(whole), *sized(signature))
            with self._ending_with("gibbon_abort", only_on_failure=True):
                self._call("gibbon_verify_start", *arguments, *sized(signature[: params.n]))
                self._send(message, "gibbon_message")
                rest = self._pieces(signature[params.n :])
                taken = all(self._verdict("gibbon_verify_write", *sized(piece)) for piece in rest)
                return taken and self._verdict("gibbon_verify_finish", None, 0)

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
            inputs = (*sized(bytes(randomizer)), *sized(bytes(digest)))
            self._call("gibbon_sign_digest", *key_arguments, *inputs, *sized(signature))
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
            inputs = (*_public_key(key), *sized(bytes(claimed_digest)), *sized(signature[: size + 1]))
            if not self._verdict("gibbon_verify_digest_start", *inputs, success=Status.PENDING):
                return False
            message = self._prehashed(message, function)
            digest = self._message_digest(key, message, signature[: key.params.n], options)
            return self._verdict("gibbon_verify_digest_finish", *sized(digest))

    def _sign_stream(self, options: Options, stream: IO[bytes], size: int) -> bytes:
        start = stream.tell()
        self._call("gibbon_sign_start", options)
        first_pass = self._signing_pass(stream)
        self._call("gibbon_sign_second_pass")
        stream.seek(start)
        # Whoever could change the file between the passes could choose which one-time secrets are revealed.
        if self._signing_pass(stream) != first_pass:
            raise InputError(CHANGED)
        signature = self._receive(size, "gibbon_sign_read")
        self._call("gibbon_sign_finish")
        return signature

    def _signing_pass(self, message: Message) -> bytes:
        """Sends one pass of the message and returns its fingerprint."""
        fingerprint = hashlib.sha512()
        for piece in self._pieces(message):
            fingerprint.update(piece)
            self._call("gibbon_message", *sized(piece))
        return fingerprint.digest()

    def _whole(self, message: Message, signature_bytes: int) -> bytes | None:
        """The message, if it is at hand and fits into one call with the signature."""
        if isinstance(message, Buffer) and memoryview(message).nbytes + signature_bytes <= self._device.room:
            return bytes(message)
        return None

    def _message_digest(self, key: Key, message: Message, randomizer: bytes, options: Options) -> bytes:
        state = HashState()
        self._call("gibbon_digest_start", state, *_public_key(key), options, *sized(randomizer))
        self._send(message, "gibbon_hash_update", state)
        return self._receive(self._size("gibbon_digest_bytes", key.params), "gibbon_digest_finish", state)

    @contextlib.contextmanager
    def _operation(self, params: ParameterSet, operation: Operation) -> Iterator[int]:
        """Yields the size of a signature."""
        self._target.require(self.config, params, operation)
        with self._lock:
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


def _private_key(key: PrivateKey) -> tuple[object, ...]:
    if isinstance(key, SealedKey):
        raise InputError("a sealed key only signs whole messages")
    if not isinstance(key, PrivateKey):
        raise InputError("signing needs a private key")
    return Params.of(key.params), *sized(bytes(key.data))


def _public_key(key: Key) -> tuple[object, ...]:
    return Params.of(key.params.public), *sized(bytes(key.public_key.data))


def _check_size(name: str, params: ParameterSet, value: bytes, size: int) -> None:
    if len(value) != size:
        raise InputError(f"the {name} of {params} has {size} bytes, not {len(value)}")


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
