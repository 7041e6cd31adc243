"""The five targets against each other and against outside implementations."""

import dataclasses
import hashlib
import io
import math
import random
import time
from pathlib import Path

import pytest
from Crypto.Hash import TurboSHAKE128, TurboSHAKE256
from hardware import outside

import gibbon
from gibbon import PARAMETER_SETS, Config, Family, InputError, ParameterSet
from gibbon.soc import MAP
from gibbon.targets import TARGETS

# One for each way of hashing, as small as a set can be, because the CPU alone does 200 Keccak permutations a second.
TINY = ParameterSet(Family.SHA2, 16, 1, 1, 2, 2, 2)
TINY_SETS = [TINY, ParameterSet(Family.SHA2, 24, 1, 1, 2, 2, 2), ParameterSet(Family.SHAKE, 16, 1, 1, 2, 2, 2)]


def assert_equal_to_openssl(engine, openssl, params):
    rng = random.Random(params.name)
    seed, message, addrnd = rng.randbytes(3 * params.n), rng.randbytes(32), rng.randbytes(params.n)
    key = engine.keygen(params, seed=seed)
    assert key.data == openssl.keygen(params, seed)[0]
    signature = engine.sign(key, message, context=b"\0c", addrnd=addrnd)
    assert signature == openssl.sign(params, key.data, message, context=b"\0c", addrnd=addrnd)
    assert engine.verify(key.public_key, message, signature, context=b"\0c")


@pytest.mark.parametrize("params", TINY_SETS, ids=str)
@pytest.mark.parametrize("on", TARGETS)
def test_every_target_gives_the_same_key_and_signature(open_engine, on, params):
    engine, expected = open_engine(on), outside.key(params)
    key = engine.keygen(params, seed=expected[: 3 * params.n])
    assert key.data == expected
    signature = engine.sign(key, b"abc", deterministic=True, internal=True)
    assert signature == outside.sign(params, expected, b"abc")
    assert engine.verify(key.public_key, b"abc", signature, internal=True)
    assert (engine.cycles is None) == (on == "host")
    assert (engine.counts is None) == (on in ("host", "soc-software"))


def standard_cases():
    for on in TARGETS:
        for name in PARAMETER_SETS:
            quick = (on == "host" and name.endswith("f")) or (on != "soc-software" and name == "SLH-DSA-SHAKE-128f")
            if on != "soc-software" or name.endswith("128f"):
                yield pytest.param(on, name, marks=() if quick else pytest.mark.slow)


@pytest.mark.parametrize(("on", "name"), list(standard_cases()))
def test_standard_sets_equal_openssl(open_engine, openssl, on, name):
    assert_equal_to_openssl(open_engine(on), openssl, PARAMETER_SETS[name])


def random_set(rng):
    while True:
        height, d = rng.randint(1, 3), rng.randint(1, 4)
        a, k = rng.randint(1, 6), rng.randint(1, 35)
        params = ParameterSet(
            rng.choice(list(Family)), rng.choice((16, 24, 32)), height * d, d, a, k, rng.randint(2, 4)
        )
        if d << height + params.lg_w <= 64:
            return params


@pytest.mark.parametrize("seed", [*range(12), *(pytest.param(n, marks=pytest.mark.slow) for n in range(12, 200))])
def test_random_sets_agree_between_engine_and_host(open_engine, seed):
    rng = random.Random(seed)
    params, engine, host = random_set(rng), open_engine("engine"), open_engine("host")
    seeds, message = rng.randbytes(3 * params.n), rng.randbytes(rng.randrange(300))
    context, addrnd = rng.randbytes(rng.randrange(256)), rng.randbytes(params.n)
    key = host.keygen(params, seed=seeds)
    assert engine.keygen(params, seed=seeds) == key
    signature = host.sign(key, message, context=context, addrnd=addrnd)
    assert engine.sign(key, message, context=context, addrnd=addrnd) == signature
    damaged = bytearray(signature)
    damaged[rng.randrange(params.n, len(damaged))] ^= 1 << rng.randrange(8)
    for verifier in (engine, host):
        assert verifier.verify(key, message, signature, context=context)
        assert not verifier.verify(key, message, damaged, context=context)


@pytest.mark.parametrize(("on", "wrap"), [("soc", bytes), ("soc-unit", io.BytesIO)])
def test_a_message_larger_than_the_ram_streams_in(open_engine, on, wrap):
    params, message = TINY_SETS[2], random.Random(on).randbytes(MAP["RAM_BYTES"] + 1001)
    engine, key = open_engine(on), gibbon.PrivateKey(params, outside.key(params))
    signature = engine.sign(key, wrap(message), context=b"kept for both passes", deterministic=True)
    assert signature == outside.sign(params, key.data, b"\0\x14kept for both passes" + message)
    assert engine.verify(key, wrap(message), signature, context=b"kept for both passes")
    assert engine.cycles > len(message) / 4
    assert not engine.verify(key, wrap(message[:-1] + b"?"), signature, context=b"kept for both passes")


@pytest.mark.parametrize("spare", [-1, 0, 1])
def test_a_message_that_just_fills_the_ram(open_engine, spare):
    engine, params = open_engine("soc"), ParameterSet(Family.SHAKE, 32, 1, 1, 2, 2, 2)
    key, mode = gibbon.PrivateKey(params, outside.key(params)), {"context": bytes(255), "addrnd": bytes(32)}
    message = bytes(engine._device.room - engine.signature_bytes(params) - spare)
    assert engine.sign(key, message, **mode) == open_engine("host").sign(key, message, **mode)


def test_a_signature_larger_than_the_ram_streams_both_ways(open_engine):
    engine, params = open_engine("soc"), ParameterSet(Family.SHAKE, 32, 32, 32, 2, 2, 2)
    key = gibbon.PrivateKey(params, outside.key(params))
    signature = engine.sign(key, b"abc", deterministic=True, internal=True)
    assert len(signature) > MAP["RAM_BYTES"]
    assert signature == outside.sign(params, key.data, b"abc")
    verdicts = [engine.verify(key, b"abc", s, internal=True) for s in (signature + b"\0", signature[:-1], signature)]
    assert verdicts == [False, False, True]
    with pytest.raises(InputError, match="whole signature"):
        engine.sign_digest(key, bytes(32), engine.message_digest(key, b"abc", bytes(32)))


@pytest.mark.parametrize("on", ["soc", "soc-unit", "host"])
def test_keys_and_signatures_are_random_by_default(open_engine, on):
    engine = open_engine(on)
    key = engine.keygen(TINY)
    assert len({key.data[i : i + 16] for i in range(0, 64, 16)}) == 4
    assert engine.keygen(TINY) != key
    assert engine.sign(key, b"abc") != engine.sign(key, b"abc")


def test_hashes_equal_hashlibs(target):
    message = random.Random(0).randbytes(300)
    for name, function in gibbon.PREHASHES.items():
        theirs = hashlib.new(function.hashlib_name, message)
        assert target.hash(name, message) == (
            theirs.digest(function.digest_bytes) if "SHAKE" in name else theirs.digest()
        )
    assert target.hash("shake128", io.BytesIO(message), 400) == hashlib.shake_128(message).digest(400)
    assert target.hash("TurboSHAKE128", message) == TurboSHAKE128.new(data=message).read(32)
    assert target.hash("turboshake-256", b"", 200, domain=6) == TurboSHAKE256.new(domain=6).read(200)


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("MD5", {}, "unknown"),
        ("SHA2-256", {"size": 33}, "0 to 32 bytes"),
        ("SHAKE-128", {"size": 1 << 40}, "0 to 1,073,741,824 bytes"),
        ("SHAKE-128", {"domain": 6}, "only TurboSHAKE"),
        ("TurboSHAKE128", {"domain": 0x80}, "0x01 to 0x7f"),
    ],
)
def test_a_bad_request_for_a_hash_is_refused(open_engine, name, arguments, cause):
    with pytest.raises(InputError, match=cause):
        open_engine("host").hash(name, b"", **arguments)


@pytest.mark.parametrize("on", ["engine", "soc", "soc-unit"])
def test_a_prehash_runs_on_the_target_and_is_counted(open_engine, on):
    engine, key, message = open_engine(on), gibbon.PrivateKey(TINY, outside.key(TINY)), bytes(6400)
    engine.sign(key, b"", prehash="SHA2-256")
    short = engine.cycles, engine.counts.lane_cycles
    signature = engine.sign(key, message, prehash="SHA2-256", deterministic=True)
    identifier = bytes.fromhex("0609608648016503040201")
    assert signature == outside.sign(TINY, key.data, b"\1\0" + identifier + hashlib.sha256(message).digest())
    assert (
        min(engine.cycles - short[0], engine.counts.lane_cycles - short[1])
        > 100 * 64 / engine.config.sha2_rounds - 1000
    )


@pytest.mark.parametrize("on", ["engine", "soc", "soc-unit", "host"])
def test_a_digest_signs_and_verifies_only_its_own_message(open_engine, on):
    engine, params = open_engine(on), outside.SMALL[0]
    key = gibbon.PrivateKey(params, outside.key(params))
    signature = outside.sign(params, key.data, b"\0\1cabc")
    digest = engine.message_digest(key.public_key, b"abc", signature[:16], context=b"c")
    assert engine.sign_digest(key, signature[:16], digest) == signature
    other = engine.message_digest(key, b"abd", signature[:16], context=b"c")
    attempts = [(digest, b"abd", signature), (other, b"abd", signature), (digest, b"abc", signature[:-1])]
    assert not any(engine.verify_digest(key, *attempt, context=b"c") for attempt in attempts)
    assert engine.verify_digest(key, digest, io.BytesIO(b"abc"), signature, context=b"c") is True
    with pytest.raises(InputError, match="the digest of"):
        engine.sign_digest(key, signature[:16], digest + b"\0")


def test_the_soc_counts_the_call_and_nothing_else(open_engine):
    engine = open_engine("soc")
    engine.start()
    before = engine._device.soc.cycles
    engine.keygen(TINY, seed=bytes(48))
    first, elapsed = engine.cycles, engine._device.soc.cycles - before
    alone = open_engine("engine")
    alone.keygen(TINY, seed=bytes(48))
    assert alone.cycles < first < elapsed < first + 2000
    work = ("prf", "f", "h", "t", "chains", "chain_f", "lane_cycles")  # The waiting differs.
    assert [getattr(engine.counts, name) for name in work] == [getattr(alone.counts, name) for name in work]
    engine.keygen(TINY, seed=bytes(48))
    assert engine.cycles == first


@pytest.mark.parametrize("on", ["soc-software", "host"])
def test_an_interruption_ends_a_long_call_at_once(make_key, on):
    def interrupt(cycles):
        if time.monotonic() > deadline:
            raise KeyboardInterrupt

    key, engine, deadline = make_key("SHAKE-192s"), gibbon.Engine(on=on, progress=interrupt), math.inf
    engine.start()
    deadline = time.monotonic() + 0.1
    with pytest.raises(KeyboardInterrupt):
        engine.sign(key, b"abc")
    assert time.monotonic() < deadline + 1
    with pytest.raises(gibbon.GibbonError, match="closed"):
        engine.keygen(TINY)


@pytest.mark.parametrize("on", ["soc", "soc-unit", "host"])
def test_the_commands_run_on_a_target(cli, openssl, on):
    Path("message").write_bytes(bytes(range(100)))
    reports = [cli.json("keygen", "--set", "SHAKE-128f", "--out", "key", "--pub", "pub", "--on", on)]
    cli("keygen", "--set", TINY.name, "--out", "tiny", "--on", on)
    reports.append(cli.json("sign", "--key", "tiny", "--in", "message", "--out", "sig", "--on", on))
    cli("verify", "--key", "tiny", "--in", "message", "--sig", "sig")
    openssl.run("pkeyutl", "-sign", "-inkey", "key", "-in", "message", "-out", "theirs")
    reports.append(cli.json("verify", "--key", "pub", "--in", "message", "--sig", "theirs", "--on", on))
    assert reports[2]["valid"]
    assert [(report["on"], report["cycles"] is None) for report in reports] == [(on, on == "host")] * 3
    assert (
        cli("verify", "--key", "pub", "--in", "sig", "--sig", "theirs", "--on", on, status=1).stdout[:7] == b"INVALID"
    )


def test_the_unit_preset_runs_on_soc_unit_unless_told_otherwise(cli):
    keygen = ("keygen", "--preset", "unit", "--set", TINY.name, "--seed", bytes(48).hex(), "--out", "key")
    for on in ("engine", "soc"):
        assert f"engine = false, so it cannot run on {on}; choose from soc-unit" in cli.refuses(*keygen, "--on", on)
    assert cli.json(*keygen)["on"] == "soc-unit"
    assert gibbon.load_private_key("key").data == outside.keygen(TINY, bytes(48))


def test_only_targets_with_the_accelerator_heed_the_configuration(tmp_path, open_engine):
    (tmp_path / "lean.toml").write_text("sha2_lanes = 0\nhash_unit = false")
    config = Config.load(tmp_path / "lean.toml")
    with pytest.raises(InputError, match="hash_unit = false"):
        open_engine("soc-unit", config)
    with pytest.raises(InputError, match="unknown target"):
        open_engine("fpga", config)
    with pytest.raises(gibbon.UnsupportedSetError):
        open_engine("soc", config).keygen(TINY)
    with pytest.raises(InputError, match="no plain-hash level for SHA2-256"):
        open_engine("soc", config).hash("SHA2-256", b"")
    assert open_engine("host", config).keygen(TINY, seed=bytes(48)).data == outside.keygen(TINY, bytes(48))


@pytest.mark.slow
def test_a_prehash_that_the_hardware_lacks_is_computed_here(open_engine):
    sha256_only = dataclasses.replace(Config.preset(), keccak_lanes=0, sha2_lanes=1, max_n=16)
    engine, host, key = (
        open_engine("engine", sha256_only),
        open_engine("host"),
        gibbon.PrivateKey(TINY, outside.key(TINY)),
    )
    counted = []
    for name in gibbon.PREHASHES:
        mode = {"prehash": name, "deterministic": True, "allow_weak_prehash": True}
        engine.sign(key, b"", **mode)
        short = engine.cycles
        assert engine.sign(key, bytes(6400), **mode) == host.sign(key, bytes(6400), **mode)
        counted += [name] * (engine.cycles > short + 5000 / sha256_only.sha2_rounds)
    assert counted == ["SHA2-256", "SHA2-224"]
