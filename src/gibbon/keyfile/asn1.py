"""Keys in DER, by RFC 9909. asn1crypto's own key classes refuse algorithms that it does not know."""

from asn1crypto import core, keys

from gibbon.errors import InputError
from gibbon.keys import Key, PrivateKey, PublicKey
from gibbon.parameters import PREHASHES, ParameterSet, PreHash, parameter_set

_SIGNATURE_ALGORITHMS = "2.16.840.1.101.3.4.3"

# A set, its pure arc, its HashSLH-DSA arc and the pre-hash that goes with that.
_ARCS = (
    ("SHA2-128s", 20, 35, "SHA2-256"),
    ("SHA2-128f", 21, 36, "SHA2-256"),
    ("SHA2-192s", 22, 37, "SHA2-512"),
    ("SHA2-192f", 23, 38, "SHA2-512"),
    ("SHA2-256s", 24, 39, "SHA2-512"),
    ("SHA2-256f", 25, 40, "SHA2-512"),
    ("SHAKE-128s", 26, 41, "SHAKE-128"),
    ("SHAKE-128f", 27, 42, "SHAKE-128"),
    ("SHAKE-192s", 28, 43, "SHAKE-256"),
    ("SHAKE-192f", 29, 44, "SHAKE-256"),
    ("SHAKE-256s", 30, 45, "SHAKE-256"),
    ("SHAKE-256f", 31, 46, "SHAKE-256"),
)
ALGORITHMS: dict[str, tuple[ParameterSet, PreHash | None]] = {
    f"{_SIGNATURE_ALGORITHMS}.{arc}": (parameter_set(name), prehash)
    for name, pure_arc, hash_arc, function in _ARCS
    for arc, prehash in ((pure_arc, None), (hash_arc, PREHASHES[function]))
}
_ML_DSA = {f"{_SIGNATURE_ALGORITHMS}.{arc}" for arc in (17, 18, 19)}

ENCRYPTED = "an encrypted private key; decrypt it first, for example with `openssl pkey`"


class _Algorithm(core.Sequence):
    _fields = [("oid", core.ObjectIdentifier), ("parameters", core.Any, {"optional": True})]


class _SubjectPublicKeyInfo(core.Sequence):
    _fields = [("algorithm", _Algorithm), ("key", core.OctetBitString)]


class _OneAsymmetricKey(core.Sequence):
    _fields = [
        ("version", core.Integer),
        ("algorithm", _Algorithm),
        ("key", core.OctetString),
        ("attributes", keys.Attributes, {"implicit": 0, "optional": True}),
        ("public_key", core.OctetBitString, {"implicit": 1, "optional": True}),
    ]


class _TbsCertificate(core.Sequence):
    """As far as the key."""

    _fields = [
        ("version", core.Integer, {"explicit": 0, "default": 0}),
        ("serial_number", core.Integer),
        ("signature", _Algorithm),
        ("issuer", core.Sequence),
        ("validity", core.Sequence),
        ("subject", core.Sequence),
        ("key_info", _SubjectPublicKeyInfo),
    ]


class _Certificate(core.Sequence):
    _fields = [("tbs", _TbsCertificate), ("algorithm", _Algorithm), ("signature", core.OctetBitString)]


class _Fields(core.SequenceOf):
    _child_spec = core.Any


# What asn1crypto raises for malformed input.
_PARSE_ERRORS = (ValueError, TypeError, KeyError, IndexError, AttributeError, OverflowError, RecursionError)


def encode(key: Key) -> bytes:
    oids = [oid for oid, algorithm in ALGORITHMS.items() if algorithm == (key.params, key.prehash)]
    if not oids:
        raise InputError(f"{key.params} with {key.prehash} has no object identifier, so its keys have no file format")
    fields = {"algorithm": {"oid": oids[0]}, "key": key.data}
    if isinstance(key, PrivateKey):
        return bytes(_OneAsymmetricKey({"version": 0, **fields}).dump())
    return bytes(_SubjectPublicKeyInfo(fields).dump())


def is_sequence(data: bytes) -> bool:
    try:
        _Fields.load(data, strict=True)
    except _PARSE_ERRORS:
        return False
    return True


def decode(der: bytes) -> Key:
    try:
        match [type(field.parsed) for field in _Fields.load(der, strict=True)][:3]:
            case [core.Integer, core.Sequence, core.OctetString]:
                return _private_key(_OneAsymmetricKey.load(der))
            case [core.Sequence, core.BitString]:
                return _public_key(_SubjectPublicKeyInfo.load(der))
            case [core.Sequence, core.Sequence, core.BitString]:
                return _public_key(_Certificate.load(der)["tbs"]["key_info"])
            case [core.Sequence, core.OctetString]:
                raise InputError(ENCRYPTED)
    except InputError:
        raise
    except _PARSE_ERRORS:
        pass  # The library's message may quote key bytes.
    raise InputError("damaged, or not a PKCS#8 private key, a SubjectPublicKeyInfo or a certificate")


def _algorithm(identifier: _Algorithm) -> tuple[ParameterSet, PreHash | None]:
    oid = identifier["oid"].dotted
    if oid not in ALGORITHMS:
        name = "ML-DSA" if oid in _ML_DSA else keys.PublicKeyAlgorithmId(oid).native.upper()
        raise InputError(f"a key of another algorithm ({name:.60}), not SLH-DSA")
    if not isinstance(identifier["parameters"], core.Void):
        raise InputError("the key's algorithm identifier has parameters, which RFC 9909 forbids")
    return ALGORITHMS[oid]


def _public_key(info: _SubjectPublicKeyInfo) -> PublicKey:
    params, prehash = _algorithm(info["algorithm"])
    if info["key"].unused_bits:
        raise InputError("the public key is not a whole number of bytes")
    return PublicKey(params, info["key"].native, prehash)


def _private_key(info: _OneAsymmetricKey) -> PrivateKey:
    params, prehash = _algorithm(info["algorithm"])
    if info["version"].native not in (0, 1):
        raise InputError("a PKCS#8 private key of an unknown version")
    key = PrivateKey(params, info["key"].native, prehash)
    if info["public_key"].native not in (None, key.public_key.data):
        raise InputError("the public key stored with the private key does not belong to it")
    return key
