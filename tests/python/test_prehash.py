"""HashSLH-DSA against PyCryptodome, which has its own hash functions and identifiers."""

import dataclasses
import io

import pytest
from asn1crypto import core
from Crypto.Hash import SHA3_224, SHA3_256, SHA3_384, SHA3_512, SHA224, SHA256, SHA384, SHA512, SHAKE128, SHAKE256
from Crypto.PublicKey import SLHDSA
from Crypto.Signature import slhdsa

import gibbon

HASHES = {
    "SHA2-224": SHA224.new,
    "SHA2-256": SHA256.new,
    "SHA2-384": SHA384.new,
    "SHA2-512": SHA512.new,
    "SHA2-512/224": lambda data: SHA512.new(data, truncate="224"),
    "SHA2-512/256": lambda data: SHA512.new(data, truncate="256"),
    "SHA3-224": SHA3_224.new,
    "SHA3-256": SHA3_256.new,
    "SHA3-384": SHA3_384.new,
    "SHA3-512": SHA3_512.new,
    "SHAKE-128": SHAKE128.new,
    "SHAKE-256": SHAKE256.new,
}


def signed_elsewhere(key, name, context=b""):
    theirs = SLHDSA.construct(param_set=SLHDSA.ParamSet(key.params.name), sk=key.data)
    return slhdsa.new(theirs, context=context, deterministic=True).sign(HASHES[name](b"abc"))


@pytest.mark.parametrize("name", gibbon.PREHASHES)
def test_signatures_of_abc_are_equal_and_verify(engine, key, name):
    expected = signed_elsewhere(key, name, b"c")
    mode = {"context": b"c", "prehash": name}
    assert engine.sign(key, b"abc", deterministic=True, allow_weak_prehash=True, **mode) == expected
    assert engine.verify(key, io.BytesIO(b"abc"), expected, **mode)
    assert not engine.verify(key, b"abc", expected, context=b"c")


@pytest.mark.parametrize(
    ("name", "weak", "fitting"),
    [
        ("SHA2-128f", "SHA2-224", "SHA2-256"),
        ("SHAKE-192f", "SHAKE-128", "SHA2-384"),
        ("SHA2-256s", "SHA2-256", "SHA2-512"),
    ],
)
def test_a_weak_prehash_verifies_but_does_not_sign(cli, make_key, tmp_path, name, weak, fitting):
    key = make_key(name)
    gibbon.save_key(key, tmp_path / "key")
    common = ["--key", "key", "--in", "-", "--prehash", weak]
    assert f"use one of {fitting}" in cli.refuses("sign", *common, "--out", "sig", stdin=b"abc")
    assert not (tmp_path / "sig").exists()
    (tmp_path / "sig").write_bytes(signed_elsewhere(key, weak))
    assert cli.json("verify", *common, "--sig", "sig", stdin=b"abc")["valid"]


def test_a_hash_identifier_chooses_the_prehash(cli, key, openssl, tmp_path):
    gibbon.save_key(dataclasses.replace(key, prehash=gibbon.PREHASHES["SHAKE-128"]), tmp_path / "key")
    common = ["--key", "key", "--in", "-"]
    cli("sign", *common, "--deterministic", "--out", "sig", stdin=b"abc")
    assert (tmp_path / "sig").read_bytes() == signed_elsewhere(key, "SHAKE-128")
    cli("verify", *common, "--sig", "sig", stdin=b"abc")
    cli("verify", *common, "--sig", "sig", "--prehash", "shake128", stdin=b"abc")
    assert "SHAKE-128 only" in cli.refuses("verify", *common, "--sig", "sig", "--prehash", "SHA2-256")
    (tmp_path / "pure").write_bytes(openssl.sign(key.params, key.data, b"abc"))
    cli("verify", *common, "--sig", "pure", stdin=b"abc", status=1)


@pytest.mark.parametrize("stem", ["sha2-128s", "shake-128f", "sha2-128s-with-sha256", "shake-128s-with-shake128"])
def test_bouncy_castles_certificates_verify_themselves(engine, vectors, stem):
    path = vectors / f"x509/bc/slh-dsa-{stem}.cert.der"
    certificate = core.Sequence.load(path.read_bytes())
    assert engine.verify(gibbon.load_public_key(path), certificate[0].dump(), certificate[2].contents[1:])
