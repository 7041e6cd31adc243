"""Writes boot images, as docs/secure-boot.md defines them. Only the ROM reads them."""

import struct

from gibbon.engine import Engine
from gibbon.errors import HardwareError, InputError
from gibbon.keys import Key, PrivateKey
from gibbon.parameters import SHAKE256
from gibbon.simulator.binding import Params
from gibbon.soc import MAP

MAGIC = b"GIBBONFW"
VERSION = 1
END_MARK = b"GEND"
MAX_PAYLOAD_BYTES = MAP["LOAD_BYTES"]

# Magic, version, load address, payload length, and the parameter set with a zero after it.
_HEADER = struct.Struct("<8sIII8s")


def check_key(key: Key) -> None:
    if key.prehash:
        raise InputError(f"this HashSLH-DSA key is for the pre-hash {key.prehash} only; images take pure signatures")
    if key.params.xof != SHAKE256:
        raise InputError(f"the ROM takes SHAKE and SHA2 sets, not {key.params}")


def signed_bytes(key: Key, payload: bytes) -> bytes:
    """The header and the payload: the message of a pure signature with no context."""
    check_key(key)
    if not 0 < len(payload) <= MAX_PAYLOAD_BYTES:
        raise InputError(f"the payload has {len(payload):,} bytes; the ROM loads 1 to {MAX_PAYLOAD_BYTES:,}")
    words = payload + bytes(-len(payload) % 4)
    return _HEADER.pack(MAGIC, VERSION, MAP["RAM_BASE"], len(words), bytes(Params.of(key.params.public))) + words


def assemble_image(engine: Engine, key: Key, payload: bytes, signature: bytes) -> bytes | None:
    """The image with a signature that was made elsewhere; None if that does not verify."""
    message = signed_bytes(key, payload)
    return message + signature + END_MARK if engine.verify(key, message, signature) else None


def sign_image(engine: Engine, key: PrivateKey, payload: bytes, *, deterministic: bool = False) -> bytes:
    signature = engine.sign(key, signed_bytes(key, payload), deterministic=deterministic)
    image = assemble_image(engine, key, payload, signature)
    if image is None:
        raise HardwareError("the new signature does not verify")
    return image
