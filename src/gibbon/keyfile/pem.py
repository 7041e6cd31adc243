"""Keys in PEM (RFC 7468), read leniently as to white space and surrounding text."""

import base64
import re

from asn1crypto.pem import armor

from gibbon.errors import InputError
from gibbon.keyfile import asn1, labelled
from gibbon.keys import Key, PrivateKey, PublicKey
from gibbon.parameters import parameter_set

# asn1crypto's reader skips OpenTitan's labels and indented blocks.
_BLOCK = re.compile(r"-----BEGIN ([ -~]{1,80}?)-----([^-]*)(-----END)?")
_OPENTITAN = re.compile(r"RAW:SPHINCS\+_((?:SHA2|SHAKE)_\d+[sf])_simple (PRIVATE|PUBLIC) KEY")


def encode(key: Key) -> bytes:
    if not key.params.standard:
        return f"{key.params}\n".encode() + bytes(armor(*labelled.encode(key)))
    return bytes(armor("PRIVATE KEY" if isinstance(key, PrivateKey) else "PUBLIC KEY", asn1.encode(key)))


def decode(text: str) -> Key:
    """The file's key, private if it is there. Of a chain of certificates, the first is the subject's."""
    blocks = _BLOCK.findall(text)
    if not blocks:
        raise InputError("not a key file: neither PEM in UTF-8 nor whole DER")
    certificates = [block for block in blocks if block[0] in ("CERTIFICATE", "X509 CERTIFICATE")]
    key_blocks = [block for block in blocks if block[0].endswith(" KEY")]
    keys = [_decode_block(*block) for block in key_blocks + certificates[:1]]
    if not keys:
        raise InputError(f"holds a PEM {blocks[0][0]}, not a key or a certificate")
    if len({key.public_key for key in keys}) > 1:
        raise InputError("holds several different keys; put the one to use in a file of its own")
    return next((key for key in keys if isinstance(key, PrivateKey)), keys[0])


def _decode_block(label: str, body: str, end: str) -> Key:
    if label == "ENCRYPTED PRIVATE KEY":
        raise InputError(asn1.ENCRYPTED)
    raw = _OPENTITAN.fullmatch(label)
    own = label.startswith(labelled.PREFIX)
    if not (raw or own or label in ("PRIVATE KEY", "PUBLIC KEY") or label.endswith("CERTIFICATE")):
        raise InputError(f"holds a PEM {label}, not an SLH-DSA key")
    if not end:
        raise InputError(f"the PEM {label} is cut short or damaged: its END line does not follow its base64")
    try:
        data = base64.b64decode("".join(body.split()), validate=True)
    except ValueError:
        raise InputError(f"the PEM {label} is damaged: it is not valid base64") from None
    if raw:
        return (PrivateKey if raw[2] == "PRIVATE" else PublicKey)(parameter_set(raw[1]), data)
    return labelled.decode(label, data) if own else asn1.decode(data)
