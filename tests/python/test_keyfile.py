import base64
import contextlib
import re
import stat

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gibbon
from gibbon import PARAMETER_SETS, InputError, PrivateKey, PublicKey, decode_key, encode_key
from gibbon.keyfile.asn1 import ALGORITHMS

SHAKE_128F_OID = bytes.fromhex("060960864801650304031b")


def der(tag, *parts):
    content = b"".join(parts)
    assert len(content) < 128
    return bytes([tag, len(content)]) + content


@pytest.fixture
def certificate(key, openssl, tmp_path):
    gibbon.save_key(key, tmp_path / "key.pem")
    return openssl.run("req", "-x509", "-key", tmp_path / "key.pem", "-subj", "/CN=x", "-config", "/dev/null").stdout


@pytest.mark.parametrize("name", PARAMETER_SETS)
def test_files_equal_openssls(openssl, tmp_path, name):
    openssl.run("genpkey", "-algorithm", name, "-out", tmp_path / "key")
    key = gibbon.load_private_key(tmp_path / "key")
    assert key.params.name == name
    for form in ("PEM", "DER"):
        for value, flags in ((key, []), (key.public_key, ["-pubout"])):
            expected = openssl.run("pkey", "-in", tmp_path / "key", "-outform", form, *flags).stdout
            assert encode_key(value, der=form == "DER") == expected
            assert decode_key(expected) == value


def test_all_24_identifiers_mean_what_they_do_to_openssl(openssl):
    listing = openssl.run("list", "-objects").stdout.decode()
    theirs = {oid: name for name, oid in re.findall(r"= (SLH-DSA\S+), (\S+)", listing)}
    ours = {
        oid: params.name + (f"-WITH-{prehash.name.replace('SHA2', 'SHA').replace('-', '')}" if prehash else "")
        for oid, (params, prehash) in ALGORITHMS.items()
    }
    assert ours == theirs
    assert len(ours) == 24


SAVED_AS = {
    "crlf": lambda pem: pem.replace(b"\n", b"\r\n"),
    "cr": lambda pem: pem.replace(b"\n", b"\r"),
    "byte-order mark": lambda pem: b"\xef\xbb\xbf" + pem,
    "text above": lambda pem: b"0 Bag Attributes\n    friendlyName: caf\xe9\n-----\n" + pem,
    "text below": lambda pem: pem + b"\nSLH-DSA Private-Key:\n",
    "no final newline": bytes.rstrip,
    "indented": lambda pem: b"    " + pem.replace(b"\n", b" \n    "),
    "one line": lambda pem: pem.replace(b"\n", b" "),
    "twice": lambda pem: pem + pem,
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_pem_as_people_save_it(key, save):
    assert decode_key(save(encode_key(key))) == key
    assert decode_key(save(encode_key(key.public_key))) == key.public_key


def test_certificates_chains_and_bundles(key, certificate, openssl, tmp_path):
    flags = ["-newkey", "ed25519", "-noenc", "-keyout", tmp_path / "ca.key", "-subj", "/CN=ca", "-config", "/dev/null"]
    issuer = openssl.run("req", "-x509", *flags).stdout
    assert decode_key(certificate) == key.public_key
    assert decode_key(base64.b64decode(b"".join(certificate.splitlines()[1:-1]))) == key.public_key
    assert decode_key(certificate + issuer) == key.public_key
    assert decode_key(certificate + encode_key(key)) == key
    with pytest.raises(InputError, match="ED25519"):
        decode_key(issuer)


def test_two_different_keys_in_one_file_are_refused(key):
    with pytest.raises(InputError, match="several different keys"):
        decode_key(encode_key(key) + encode_key(PrivateKey(key.params, bytes(64))))


@pytest.mark.parametrize("form", ["PEM", "DER"])
@pytest.mark.parametrize(("algorithm", "name"), [("ED25519", "ED25519"), ("RSA", "RSA"), ("ML-DSA-44", "ML-DSA")])
def test_another_algorithms_key_is_named(openssl, tmp_path, algorithm, name, form):
    openssl.run("genpkey", "-algorithm", algorithm, "-out", tmp_path / "key")
    for command in (["pkcs8", "-topk8", "-nocrypt"], ["pkey", "-pubout"]):
        with pytest.raises(InputError, match=rf"another algorithm \({name}\)"):
            decode_key(openssl.run(*command, "-in", tmp_path / "key", "-outform", form).stdout)


@pytest.mark.parametrize("form", ["PEM", "DER"])
def test_an_encrypted_key_is_named(key, openssl, tmp_path, form):
    gibbon.save_key(key, tmp_path / "key")
    encrypted = openssl.run("pkcs8", "-topk8", "-in", tmp_path / "key", "-passout", "pass:x", "-outform", form).stdout
    with pytest.raises(InputError, match="encrypted"):
        decode_key(encrypted)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"hello", "not a key file"),
        (b"-----BEGIN OPENSSH PRIVATE KEY-----\nAAAA\n-----END OPENSSH PRIVATE KEY-----", "OPENSSH PRIVATE KEY"),
        (b"-----BEGIN CERTIFICATE REQUEST-----\nAAAA\n-----END CERTIFICATE REQUEST-----", "CERTIFICATE REQUEST"),
        (b"-----BEGIN PUBLIC KEY-----\nAAAA", "cut short"),
        (b"-----BEGIN PUBLIC KEY-----\nAA*AA\n-----END PUBLIC KEY-----", "base64"),
        (der(0x30, der(0x30, SHAKE_128F_OID), der(3, bytes(32))), "has 32 bytes, not 31"),
        (der(0x30, der(0x30, SHAKE_128F_OID), der(3, b"\1", bytes(32))), "whole number of bytes"),
        (der(0x30, der(0x30, SHAKE_128F_OID, der(5)), der(3, bytes(33))), "has parameters"),
        (der(0x30, der(2, b"\2"), der(0x30, SHAKE_128F_OID), der(4, bytes(64))), "unknown version"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_refused_with_what_they_are(data, cause):
    with pytest.raises(InputError, match=cause):
        decode_key(data)


def test_a_public_key_stored_with_the_private_one_must_match(key):
    def version_2(public):
        return der(0x30, der(2, b"\1"), der(0x30, SHAKE_128F_OID), der(4, key.data), der(0x81, b"\0", public))

    assert decode_key(version_2(key.public_key.data)) == key
    with pytest.raises(InputError, match="does not belong"):
        decode_key(version_2(bytes(32)))


def test_an_endless_file_is_refused():
    with pytest.raises(InputError, match="limit of 1 MiB"):
        gibbon.load_public_key("/dev/zero")


def test_a_pre_hash_with_no_identifier_has_no_file_format(key):
    with pytest.raises(InputError, match="no object identifier"):
        encode_key(PublicKey(key.params, bytes(32), gibbon.PREHASHES["SHA3-512"]))


def test_a_private_key_is_kept_private(key, tmp_path):
    gibbon.save_key(key, tmp_path / "key")
    assert stat.S_IMODE((tmp_path / "key").stat().st_mode) == 0o600
    assert repr(key) == repr(PrivateKey(key.params, bytes(64)))


@given(st.sampled_from(list(ALGORITHMS.values())), st.binary(min_size=128, max_size=128), st.booleans())
def test_every_key_survives_a_round_trip(algorithm, data, as_der):
    params, prehash = algorithm
    key = PrivateKey(params, data[: 4 * params.n], prehash)
    for value in (key, key.public_key):
        assert decode_key(encode_key(value, der=as_der)) == value


@given(st.booleans(), st.booleans(), st.integers(0, 90), st.integers(0, 90), st.binary(max_size=4))
def test_a_damaged_file_gives_a_key_or_an_input_error(key, private, as_der, start, removed, inserted):
    data = encode_key(key if private else key.public_key, der=as_der)
    with contextlib.suppress(InputError):
        assert isinstance(decode_key(data[:start] + inserted + data[start + removed :]), PrivateKey | PublicKey)


PUBLISHED = [
    ("rfc9909/sha2-128s.priv.pem", ["rfc9909/sha2-128s.pub.pem", "rfc9909/sha2-128s.cert.pem"], "SHA2-128s", None),
    ("opentitan/app_dev_slh_dsa.pem", ["opentitan/app_dev_slh_dsa.pub.pem"], "SHA2-128s", None),
    ("opentitan/app_dev_spx.pem", ["opentitan/app_dev_spx.pub.pem"], "SHA2-128s", None),
    *(
        (f"bc/slh-dsa-{stem}.priv.der", [f"bc/slh-dsa-{stem}.cert.der"], stem.partition("-with")[0], prehash)
        for stem, prehash in [
            ("sha2-128s", None),
            ("shake-128s", None),
            ("shake-128f", None),
            ("sha2-128s-with-sha256", "SHA2-256"),
            ("shake-128s-with-shake128", "SHAKE-128"),
        ]
    ),
]


@pytest.mark.parametrize(("private", "publics", "name", "prehash"), PUBLISHED, ids=[row[0] for row in PUBLISHED])
def test_published_keys_load(vectors, openssl, private, publics, name, prehash):
    key = gibbon.load_private_key(vectors / "x509" / private)
    assert (key.params, key.prehash) == (gibbon.parameter_set(name), gibbon.PREHASHES.get(prehash))
    assert openssl.keygen(name, key.data[:48])[0] == key.data
    for public in publics:
        assert gibbon.load_public_key(vectors / "x509" / public) == key.public_key
