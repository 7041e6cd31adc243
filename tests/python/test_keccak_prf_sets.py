"""SHA2 sets with the Keccak PRF: names, key files and commands."""

from pathlib import Path

import pytest
from keccak_prf import Signer

import gibbon
from gibbon import Engine, InputError, PrivateKey, parameter_set
from gibbon.boot import boot, example_payload, sign_image

NAME = "SLH-DSA-SHA2-128f+keccak-prf"
TINY = "SHA2:n=16,h=4,d=2,a=3,k=3,lg_w=4"
MESSAGE = b"a message"


@pytest.fixture
def mixed(cold_cli):
    Path("both.toml").write_text('preset = "masked"\nsha2_lanes = 2\n')
    Path("file").write_bytes(MESSAGE)
    return ("--config", "both.toml")


@pytest.mark.parametrize("name", [NAME, f"{TINY}+keccak-prf", "SLH-DSA-SHA2-128-24+keccak-prf"])
def test_names(name):
    params = parameter_set(name.swapcase())
    assert (params.name, params.keccak_prf, params.standard) == (name, True, False)
    assert parameter_set(str(params)) == parameter_set(params.definition) == params
    assert params.public == parameter_set(name.removesuffix("+keccak-prf")) != params
    with pytest.raises(InputError, match="for the SHA2 sets"):
        parameter_set(name.replace("SHA2", "SHAKE"))


def test_the_private_key_is_never_saved_under_a_standard_identifier():
    key = PrivateKey(parameter_set(NAME), bytes(range(64)))
    text = gibbon.encode_key(key)
    assert b"BEGIN GIBBON V1 SHA2:N=16,H=66,D=22,A=6,K=33,LG_W=4+KECCAK-PRF PRIVATE KEY" in text
    assert gibbon.decode_key(text + gibbon.encode_key(key.public_key)) == key
    with pytest.raises(InputError, match="no object identifier"):
        gibbon.encode_key(key, der=True)
    with pytest.raises(InputError, match="check value"):
        gibbon.decode_key(text.replace(b"+KECCAK-PRF", b""))
    assert gibbon.encode_key(key.public_key) == gibbon.encode_key(PrivateKey(key.params.public, key.data).public_key)


@pytest.mark.parametrize(
    "where",
    [
        pytest.param((name, "host"), id=f"{name} host", marks=[pytest.mark.slow] * name.endswith("s"))
        for name in gibbon.PARAMETER_SETS
        if "SHA2" in name
    ]
    + [
        pytest.param((f"SHA2-{size}f", "engine"), id=f"{size}f engine", marks=pytest.mark.slow)
        for size in (128, 192, 256)
    ],
)
def test_openssl_accepts_the_signature_under_the_ordinary_public_key(cold_cli, mixed, openssl, where):
    name, on = where
    params = parameter_set(f"{name}+keccak-prf")
    seed, hardware = bytes(range(3 * params.n)), (*mixed, "--on", on)
    made = cold_cli("keygen", *hardware, "--set", params.name, "--seed", seed.hex(), "--out", "key", "--pub", "pub.der")
    assert "only Gibbon signs" in made.stderr
    cold_cli("sign", *hardware, "--key", "key", "--in", "file", "--out", "sig", "--deterministic")
    verify = ("pkeyutl", "-verify", "-pubin", "-inkey", Path("pub.der").resolve(), "-rawin")
    openssl.run(*verify, "-in", Path("file").resolve(), "-sigfile", Path("sig").resolve())
    assert Path("sig").read_bytes() == Signer(params, seed).sign(b"\0\0" + MESSAGE)


def test_the_prf_is_never_chosen_for_the_user(cold_cli, mixed, make_key):
    gibbon.save_key(make_key("SHA2-128f"), "plain.pem")
    for command in ("keygen --set SHA2-128f --out new", "sign --key plain.pem --in file --out new"):
        assert f"made for {NAME}" in cold_cli.refuses(*command.split(), *mixed)
    assert "masked = false" in cold_cli.refuses("keygen", "--set", NAME, "--out", "new")
    assert "no DER form" in cold_cli.refuses("keygen", "--set", NAME, "--out", "new.der", "--on", "host")
    assert not list(Path().glob("new*"))


def test_the_rom_of_unmasked_hardware_boots_such_a_keys_image():
    with Engine(on="host") as host:
        key = host.keygen(f"{TINY}+keccak-prf")
        image = sign_image(host, key, example_payload())
    assert boot(key, image).booted
    assert boot(key.public_key, image).booted


def test_bench_and_a_sealed_signature_on_such_hardware(cold_cli, mixed):
    name = f"{TINY}+keccak-prf"
    cells = cold_cli.json("bench", *mixed, "--set", name, "--op", "keygen", "--op", "sign")["cells"]
    assert [cell["floor"] < cell["cycles"] < 2 * cell["floor"] for cell in cells] == [True, True]
    cold_cli("keygen", "--on", "host", "--set", name, "--out", "key", "--pub", "pub")
    cold_cli("sign", *mixed, "--sealed", "--key", "key", "--in", "file", "--out", "sig")
    assert cold_cli.json("verify", "--on", "host", "--key", "pub", "--in", "file", "--sig", "sig")["set"] == TINY
