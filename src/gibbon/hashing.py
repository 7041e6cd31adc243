"""Plain hashes and pre-hashes, by libgibbon where the target has them."""

from gibbon import messages
from gibbon.connection import Connection, check
from gibbon.errors import InputError
from gibbon.messages import Message
from gibbon.parameters import ASCON_XOFS, PreHash, prehash_function
from gibbon.simulator.binding import OTHER_HASHES, HashState, Status

MAX_HASH_BYTES = 1 << 30


class Hasher(Connection):
    def hash(
        self, function: PreHash | str, message: Message, size: int | None = None, *, domain: int | None = None
    ) -> bytes:
        """A pre-hash function, TurboSHAKE128, TurboSHAKE256 or an Ascon XOF. Only the XOFs take a size of their own,
        and only TurboSHAKE a domain byte."""
        messages.check(message)
        others = {other.name.upper().replace("-", ""): other for other in OTHER_HASHES}
        chosen = others.get(str(function).upper().replace("-", "")) or prehash_function(function)
        turbo, ascon = chosen.name.startswith("Turbo"), chosen.name in ASCON_XOFS
        size = chosen.digest_bytes if size is None else size
        if not 0 <= size <= (limit := MAX_HASH_BYTES if ascon or "SHAKE" in chosen.name else chosen.digest_bytes):
            raise InputError(f"{chosen} gives 0 to {limit:,} bytes, not {size:,}")
        if domain is not None and not (turbo and 0x01 <= domain <= 0x7F):
            raise InputError("only TurboSHAKE has a domain byte, which is 0x01 to 0x7f")
        self._require_hash(chosen)
        with self._lock:
            self._follow(chosen.name if ascon else self._built_for.xof)
            with self._measured():
                return self._hash(chosen, message, size, domain)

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
            check("gibbon_hash_set_domain", Status(self._device.call_alone("gibbon_hash_set_domain", state, domain)))
        self._send(message, "gibbon_hash_update", state)
        return self._receive(size, "gibbon_hash_read", state)
