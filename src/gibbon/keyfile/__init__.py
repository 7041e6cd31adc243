"""Key files: PKCS#8, SubjectPublicKeyInfo and X.509 certificates, in PEM or DER; and PEM for sets with no OID."""

from pathlib import Path

from gibbon.errors import InputError
from gibbon.files import Output, StrPath, about_file, read_limited, write_outputs
from gibbon.keyfile import asn1, pem
from gibbon.keys import Key, PrivateKey, PublicKey
from gibbon.parameters import ParameterSet

MAX_FILE_BYTES = 1 << 20


def check_format(params: ParameterSet, *, der: bool) -> None:
    """Call it before making a key that then could not be saved."""
    if der and not params.standard:
        raise InputError(f"{params} has no object identifier, so its keys have no DER form; use PEM")


def encode_key(key: Key, *, der: bool = False) -> bytes:
    check_format(key.params, der=der)
    return asn1.encode(key) if der else pem.encode(key)


def decode_key(data: bytes) -> Key:
    if not data:
        raise InputError("empty, so not a key file")
    # DER comes first, because a certificate could quote a PEM block.
    if asn1.is_sequence(data):
        return asn1.decode(data)
    return pem.decode(data.decode("utf-8-sig", errors="replace"))


def load_public_key(path: StrPath) -> PublicKey:
    """From a public key, a private key or a certificate, whose own signature and dates are not checked."""
    with about_file(path):
        return decode_key(read_limited(path, MAX_FILE_BYTES)).public_key


def load_private_key(path: StrPath) -> PrivateKey:
    with about_file(path):
        key = decode_key(read_limited(path, MAX_FILE_BYTES))
        if not isinstance(key, PrivateKey):
            raise InputError("holds only a public key or a certificate; signing needs the private key")
        return key


def save_key(key: Key, path: StrPath, *, der: bool = False, replace: bool = False) -> None:
    """Writes a key file, with mode 0600 for a private key."""
    write_outputs([(Output(Path(path), replace, private=isinstance(key, PrivateKey)), encode_key(key, der=der))])
