"""Gibbon's own PEM block, for sets that have no object identifier: the label carries the parameters.

The body is the raw key and a check value over label and key. PK.root does not depend on a and k, so nothing else would
notice a change to them, and signing with both values would use one-time keys twice.
"""

import hashlib
import re

from gibbon.errors import InputError
from gibbon.keys import Key, PrivateKey, PublicKey
from gibbon.parameters import parameter_set

PREFIX = "GIBBON "
VERSION = 1

_LABEL = re.compile(rf"{PREFIX}V{VERSION} (\S+) (PRIVATE|PUBLIC) KEY")
_CHECK_BYTES = 8


def encode(key: Key) -> tuple[str, bytes]:
    """The label and the body."""
    if key.prehash:
        raise InputError(f"a key of {key.params} that is bound to {key.prehash} has no file format")
    # Numbers, because a draft's name could come to mean others.
    kind = "PRIVATE" if isinstance(key, PrivateKey) else "PUBLIC"
    label = f"{PREFIX}V{VERSION} {key.params.definition.upper()} {kind} KEY"
    return label, key.data + _check_value(label, key.data)


def decode(label: str, body: bytes) -> Key:
    match = _LABEL.fullmatch(label)
    if not match:
        raise InputError(f"holds a PEM {label}; this release reads version {VERSION} of Gibbon's key format")
    data, check_value = body[:-_CHECK_BYTES], body[-_CHECK_BYTES:]
    if check_value != _check_value(label, data):
        raise InputError("the key or its PEM label is damaged: the check value does not match")
    return (PrivateKey if match[2] == "PRIVATE" else PublicKey)(parameter_set(match[1]), data)


def _check_value(label: str, data: bytes) -> bytes:
    return hashlib.sha256(label.encode() + data).digest()[:_CHECK_BYTES]
