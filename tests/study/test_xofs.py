"""TurboSHAKE256 and Ascon in SHAKE256's place: in the library, as the engine's lanes, and on the command line."""

import random
from dataclasses import replace
from pathlib import Path

import pytest
from xof_vectors import known_answers, outside_hash, outside_signature

import gibbon
from gibbon import Config, Engine, Family, InputError, ParameterSet, sources
from gibbon.config import PRESETS
from gibbon.parameters import ASCON_XOFS, XOFS
from gibbon.simulator import load_simulator
from gibbon.simulator.binding import Params

OTHER_XOFS = list(XOFS)[1:]
SMALLEST = sources.ROOT / "study/ascon-engine.toml"


def small_set(xof, n=16, lg_w=4):
    return ParameterSet(Family.SHAKE, n, 4, 2, 9, 3, lg_w, xof=xof)


@pytest.mark.parametrize("xof", OTHER_XOFS)
def test_the_host_passes_every_vector(vectors, xof):
    with Engine(on="host") as host:
        for message, domain, skipped, expected in known_answers(vectors, xof):
            assert host.hash(xof, message, skipped + len(expected), domain=domain)[skipped:] == expected


@pytest.mark.parametrize("xof", OTHER_XOFS)
def test_the_host_signs_as_an_outside_slh_dsa_does_with_that_xof(xof):
    params = replace(small_set(xof), a=2, h=2)
    seed = bytes(range(48))
    with Engine(on="host") as host:
        key = host.keygen(params, seed=seed)
        signature = host.sign(key, b"message", deterministic=True, internal=True)
        assert (key.data, signature) == outside_signature(params, seed, b"message", outside_hash(xof, host))


@pytest.mark.parametrize(
    "config",
    [
        Config.load(SMALLEST),
        *(
            pytest.param(Config(**fields), marks=pytest.mark.slow)
            for fields in (
                {"xof": "turboshake256", "keccak_lanes": 2, "sha2_lanes": 0},
                {"xof": "ascon-xofa", "keccak_lanes": 4, "keccak_rounds": 4, "max_n": 16, "sha2_lanes": 1},
                {
                    "xof": "ascon-xof",
                    "keccak_rounds": 2,
                    "max_n": 16,
                    "sha2_lanes": 0,
                    "chain_loop": False,
                    "redundant": True,
                },
            )
        ),
    ],
    ids=lambda config: config.xof,
)
def test_the_engine_equals_the_host(config):
    rng = random.Random(config.xof)
    sets = [small_set(config.xof, n, lg_w) for n, lg_w in ((16, 4), (16, 2), (32, 3))[: 2 + (config.max_n > 16)]]
    with Engine(config) as engine, Engine(on="host") as host:
        for params in filter(config.supports, [*sets, gibbon.parameter_set("SHA2:n=16,h=2,d=2,a=2,k=2,lg_w=4")]):
            key = engine.keygen(params, seed=(seed := rng.randbytes(3 * params.n)))
            assert key == host.keygen(params, seed=seed)
            for size in (0, 5, 6, 7, 300):
                message = rng.randbytes(size)
                signature = engine.sign(key, message, deterministic=True)
                assert signature == host.sign(key, message, deterministic=True)
                assert engine.verify(key, message, signature)
            assert not engine.verify(key, b"another", signature)
        if config.plain_hash:
            assert engine.hash(config.xof, message, 99) == host.hash(config.xof, message, 99)


@pytest.mark.parametrize("size", ["128f", pytest.param("128s", marks=pytest.mark.slow)])
def test_the_smallest_ascon_engine_on_the_command_line(cold_cli, size):
    Path("message").write_text("not standard")
    hardware, signed = ("--config", SMALLEST), ("--in", "message", "--key")
    made = cold_cli("keygen", "--set", f"ascon-xof128-{size}", "--out", "key.pem", "--pub", "pub.pem", *hardware)
    assert "it is not standard" in made.stderr
    assert "-----BEGIN GIBBON V1 ASCON-XOF128:N=16," in Path("pub.pem").read_text()
    cold_cli("sign", *signed, "key.pem", "--out", "engine.sig", "--deterministic", *hardware)
    cold_cli("sign", *signed, "key.pem", "--out", "host.sig", "--deterministic", "--on", "host")
    assert Path("engine.sig").read_bytes() == Path("host.sig").read_bytes()
    assert cold_cli.json("verify", *signed, "pub.pem", "--sig", "host.sig", *hardware)["set"] == f"ASCON-XOF128-{size}"

    assert "xof = shake256" in cold_cli.refuses("verify", *signed, "pub.pem", "--sig", "host.sig")
    assert "xof = ascon-xof128" in cold_cli.refuses("keygen", "--set", "SHAKE-128f", "--out", "other.pem", *hardware)
    assert "no object identifier" in cold_cli.refuses(
        "keygen", "--set", "ascon-xof128-128f", "--out", "key.der", *hardware
    )
    assert "the ROM takes" in cold_cli.refuses(
        "image", "--key", "key.pem", "--example", "--out", "image", "--on", "host"
    )


def test_a_library_for_one_xof_takes_no_set_of_another(library):
    ascon = load_simulator(Config.load(SMALLEST))
    for xof in XOFS:
        sizes = [each.gibbon_signature_bytes(Params.of(small_set(xof))) for each in (library, ascon)]
        assert [size > 0 for size in sizes] == [xof == "shake256", xof == "ascon-xof128"]


@pytest.mark.slow
def test_the_smallest_ascon_engine_takes_at_most_30_kge(cold_cli):
    assert cold_cli.json("synth", "--config", SMALLEST)["kge"] <= 30


def test_no_preset_has_another_xof_and_a_file_need_name_only_that(tmp_path):
    assert {Config.preset(name).xof for name in PRESETS} == {"shake256"}
    for xof in XOFS:
        (tmp_path / "chip.toml").write_text(f'xof = "{xof}"')
        assert Config.load(tmp_path / "chip.toml").supports(small_set(xof))
    for xof in ASCON_XOFS:
        with pytest.raises(InputError, match="n must be 16"):
            small_set(xof, 24)
        with pytest.raises(InputError, match="needs max_n = 16"):
            Config(xof=xof)
