"""Sealed keys in the Python API and on the command line."""

import io
from pathlib import Path

import pytest

import gibbon
from gibbon import Config, Engine, HardwareError, InputError
from gibbon.simulator.binding import Entropy

TINY = "SHAKE:n=24,h=2,d=2,a=3,k=3,lg_w=2"
SEED, MESSAGE = bytes(range(72)), b"an attestation"


@pytest.fixture(scope="module")
def host():
    with Engine(on="host") as host:
        yield host


@pytest.mark.parametrize(
    ("preset", "on"),
    [("default", "soc"), ("masked", "engine"), pytest.param("hardened", "soc", marks=pytest.mark.slow)],
)
@pytest.mark.parametrize("how", ["seal", "sideload"])
def test_a_sealed_key_signs_until_zeroize(host, preset, on, how):
    """KEY.SEALED, KEY.SIDELOAD"""
    private = host.keygen(TINY, seed=SEED)
    with Engine(Config.preset(preset), on=on) as engine:
        key = engine.seal(private) if how == "seal" else engine.sideload(TINY, seed=SEED)
        assert key.public_key == private.public_key
        for refused in (
            lambda: engine.keygen(TINY),
            lambda: engine.sign(private, MESSAGE),
            lambda: engine.sign(private, io.BytesIO(MESSAGE)),
            lambda: engine.seal(private),
            lambda: engine.sideload(TINY),
            lambda: engine.sign(key, MESSAGE, deterministic=True),
            lambda: engine.sign(key, MESSAGE, addrnd=bytes(24)),
            lambda: engine.sign_digest(key, bytes(24), bytes(4)),
        ):
            with pytest.raises(InputError, match="sealed key"):
                refused()
        signatures = [engine.sign(key, each, prehash="SHAKE-256") for each in (io.BytesIO(MESSAGE), MESSAGE)]
        assert signatures[0] != signatures[1]
        assert all(host.verify(private, MESSAGE, each, prehash="SHAKE-256") for each in signatures)
        assert engine.verify(key, MESSAGE, engine.sign(key, io.BytesIO(MESSAGE)))

        engine.zeroize()
        other = engine.sideload(TINY)
        with pytest.raises(InputError, match="does not hold"):
            engine.sign(key, MESSAGE)
        assert other.public_key != key.public_key


def test_the_socs_entropy_and_escalation_pins_reach_gibbon(host):
    """FAULT.ALERT"""
    with Engine(on="soc") as engine:
        key = engine.sideload(TINY)
        device = engine._device
        device.soc.set_entropy(Entropy.OFF)
        with pytest.raises(HardwareError, match="GIBBON_ERROR_RANDOM"):
            engine.sign(key, MESSAGE)
        device.soc.set_entropy(Entropy.ON, 1)
        assert host.verify(key, MESSAGE, engine.sign(key, MESSAGE))
        assert not device.soc.alert
        device.soc.escalate()
        with pytest.raises(HardwareError, match="GIBBON_ERROR_FAULT"):
            engine.sign(key, MESSAGE)
        assert device.soc.alert


def test_sign_sealed_on_the_command_line(cli, openssl, key):
    gibbon.save_key(key, "key.pem")
    Path("file").write_bytes(MESSAGE)
    sign = ("sign", "--sealed", "--key", "key.pem", "--in", "file", "--out", "sig")
    assert "not allowed with" in cli.refuses(*sign, "--deterministic")
    for on in ("host", "soc-unit", "soc-software"):
        assert "only the engine can seal" in cli.refuses(*sign, "--on", on)
    assert not Path("sig").exists()
    report = cli.json(*sign)
    assert (report["sealed"], report["cycles"] > 10**6) == (True, True)
    assert openssl.verify(key.params, key.public_key.data, MESSAGE, Path("sig").read_bytes())
