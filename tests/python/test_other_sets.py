"""The draft sets of SP 800-230, user-defined sets, and their key files."""

import base64
import contextlib
import dataclasses
import json
from pathlib import Path

import pytest
from Crypto.PublicKey import SLHDSA
from hardware import outside
from hypothesis import given
from hypothesis import strategies as st
from test_keyfile import SAVED_AS

from gibbon import Family, InputError, ParameterSet, PrivateKey, PublicKey, decode_key, encode_key, parameter_set
from gibbon.parameters import DRAFT_SETS, PARAMETER_SETS, PREHASHES

FIXTURES = Path(__file__).parents[1] / "fixtures"
TOY = ParameterSet(Family.SHAKE, n=16, h=4, d=2, a=3, k=4, lg_w=4)
TOY_KEY = outside.keygen(TOY, bytes(range(48)))

number = st.integers(1, 255)
any_set = st.builds(ParameterSet, st.sampled_from(Family), st.sampled_from([16, 24, 32]), *[number] * 5) | (
    st.sampled_from(list(DRAFT_SETS.values()))
)


def fixture(name):
    fields = json.loads((FIXTURES / f"SLH-DSA-{name}.json").read_text())
    key, message, signature = (bytes.fromhex(fields[part]) for part in ("public_key", "message", "signature"))
    return PublicKey(parameter_set(fields["set"]), key), message, signature


def test_the_drafts_are_pycryptodomes_and_apart_from_the_standard(engine):
    assert len(PARAMETER_SETS) == 12
    assert {*PARAMETER_SETS, *DRAFT_SETS} == {member.value for member in SLHDSA.ParamSet}
    for name, p in DRAFT_SETS.items():
        theirs = SLHDSA._params[SLHDSA.ParamSet(name)]
        assert dataclasses.astuple(p)[:7] == (
            theirs.sha2,
            theirs.n,
            theirs.h,
            theirs.d,
            theirs.a,
            theirs.k,
            theirs.lg_w,
        )
        assert engine.signature_bytes(p) == {16: 3856, 24: 7752, 32: 14944}[p.n]
        assert (p.draft, p.standard, str(p)) == (True, False, f"{name} (draft)")


@pytest.mark.parametrize("name", ["SHAKE-128-24", "SHA2-128-24"])
def test_pycryptodomes_draft_signature_verifies_on_the_rtl(engine, name):
    key, message, signature = fixture(name)
    assert engine.verify(key, message, signature)
    assert key.params.family is Family.SHA2 or engine.cycles < 6000
    assert not engine.verify(key, message + b"!", signature)
    for position in range(0, len(signature), 257):
        damaged = bytearray(signature)
        damaged[position] ^= 1 << position % 8
        assert not engine.verify(key, message, damaged)


def test_verify_marks_a_draft(cli):
    key, message, signature = fixture("SHAKE-128-24")
    for name, data in {"key": encode_key(key), "message": message, "sig": signature}.items():
        Path(name).write_bytes(data)
    arguments = ("verify", "--key", "key", "--in", "message", "--sig", "sig")
    assert b"valid: SLH-DSA-SHAKE-128-24 (draft)" in cli(*arguments).stdout
    assert cli.json(*arguments).items() >= {"set": "SLH-DSA-SHAKE-128-24", "draft": True, "valid": True}.items()


def test_a_user_defined_set_on_the_command_line(cli):
    made = cli("keygen", "--set", TOY, "--seed", bytes(range(48)).hex(), "--out", "key", "--pub", "pub")
    assert "user-defined" in made.stderr
    Path("message").write_bytes(b"abc")
    for _ in range(2):  # The second replaces the first.
        cli("sign", "--key", "key", "--in", "message", "--out", "sig", "--deterministic")
    assert Path("sig").read_bytes() == outside.sign(TOY, TOY_KEY, b"\0\0abc")
    assert cli.json("verify", "--key", "pub", "--in", "message", "--sig", "sig")["set"] == TOY.name


def test_keygen_refuses_before_it_starts(cli):
    assert "no DER form" in cli("keygen", "--set", "SHAKE-128-24", "--out", "key.der", status=2).stderr
    assert "out of range" in cli("keygen", "--set", "SHA2:n=20,h=4,d=2,a=3,k=4,lg_w=4", "--out", "k", status=2).stderr
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("shake_128_24", "SLH-DSA-SHAKE-128-24"),
        (" shake: lg w = 4, K=4, a=3, d=2, h=4, n=16 ", TOY.name),
        ("SHA-2:n=16,h=66,d=22,a=6,k=33,lgw=4", "SLH-DSA-SHA2-128f"),
        ("SHA2:n=16,h=22,d=1,a=24,k=6,lg_w=2", "SLH-DSA-SHA2-128-24"),
    ],
)
def test_sets_as_people_type_them(text, name):
    assert parameter_set(text).name == name


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("SHAKE-128-25", "unknown parameter set"),
        ("n=16,h=4,d=2,a=3,k=4,lg_w=4", "does not start with"),
        ("SHAKE:n=16,h=4,d=2,a=3", "lacks k, lg_w"),
        ("SHAKE:n=16,h=4,d=2,a=3,k=4,w=16", "unknown parameter 'w'"),
        ("SHAKE:n=16,n=24", "n twice"),
        ("SHAKE:n=-16", "whole number for n"),
        ("SHAKE:n=272,h=4,d=2,a=3,k=4,lg_w=4", "n = 272 is out of range"),
    ],
)
def test_a_bad_definition_names_its_fault(text, cause):
    with pytest.raises(InputError, match=cause):
        parameter_set(text)


@given(any_set, st.binary(min_size=128, max_size=128))
def test_every_set_and_key_survives_a_round_trip(params, data):
    assert parameter_set(str(params)) == parameter_set(params.name) == parameter_set(params.definition) == params
    key = PrivateKey(params, data[: 4 * params.n])
    for value in (key, key.public_key):
        assert decode_key(encode_key(value)) == value


def test_a_version_1_key_file_still_opens():
    assert decode_key((FIXTURES / "user-defined-v1.pem").read_bytes()) == PrivateKey(TOY, TOY_KEY)


def test_the_file_invents_no_identifier_and_says_draft(openssl, tmp_path):
    key = fixture("SHAKE-128-24")[0]
    title, begin, *body, _ = encode_key(key).decode().splitlines()
    assert title == "SLH-DSA-SHAKE-128-24 (draft)"
    assert begin == "-----BEGIN GIBBON V1 SHAKE:N=16,H=22,D=1,A=24,K=6,LG_W=2 PUBLIC KEY-----"
    assert base64.b64decode("".join(body))[:-8] == key.data
    (tmp_path / "key").write_bytes(encode_key(key))
    assert openssl.run("pkey", "-pubin", "-in", tmp_path / "key", check=False).returncode != 0


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_the_file_as_people_save_it(save):
    key = PrivateKey(TOY, TOY_KEY)
    assert decode_key(save(encode_key(key))) == key


@pytest.mark.parametrize(
    ("old", "new", "cause"), [(b"K=4", b"K=5", "check value"), (b"AAEC", b"AAED", "check value"), (b"V1", b"V2", "V2")]
)
def test_a_changed_file_is_refused(old, new, cause):
    with pytest.raises(InputError, match=cause):
        decode_key(encode_key(PrivateKey(TOY, TOY_KEY)).replace(old, new))


def test_what_the_format_cannot_hold_is_refused():
    with pytest.raises(InputError, match="no DER form"):
        encode_key(PublicKey(TOY, bytes(32)), der=True)
    with pytest.raises(InputError, match="bound to SHA2-256"):
        encode_key(PublicKey(TOY, bytes(32), PREHASHES["SHA2-256"]))


@given(st.integers(0, 280), st.integers(0, 9), st.binary(max_size=4))
def test_a_damaged_file_never_gives_another_key(start, removed, inserted):
    key = PrivateKey(TOY, TOY_KEY)
    data = encode_key(key)
    with contextlib.suppress(InputError):
        assert decode_key(data[:start] + inserted + data[start + removed :]) == key
