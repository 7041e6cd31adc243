"""Sideloaded and sealed keys, through the registers and ports."""

import hashlib
from types import SimpleNamespace

import outside
import pytest
from chip import ERROR, R, dirty, sized
from keyed import MESSAGE, TINY, TINY_SHA2, params_word, share, with_other_secrets, words
from test_unit import WOTS_HASH, WOTS_PRF, give, read_slot

from gibbon.parameters import PREHASHES
from gibbon.simulator.binding import Entropy

NO_KEY = (0, 0, 0)
BUILDS = [("default", TINY[24]), ("default", TINY_SHA2[32]), ("masked", TINY[16]), ("hardened", TINY[16])]
REFUSED = ["LOAD_KEY", "KEYGEN", "SIDELOAD", "SIGN", "SIGN_DETERMINISTIC", "SIGN_DIGEST", "OPEN_UNIT"]


@pytest.fixture(params=BUILDS, ids=lambda build: f"{build[0]}-{build[1].family.name}")
def build(request, open_preset):
    preset, params = request.param
    chip, key = open_preset(preset), outside.key(params)
    return SimpleNamespace(preset=preset, chip=chip, params=params, key=key, sealed=(1, 1, params_word(params)))


@pytest.fixture(params=["sideloaded", "sealed"])
def sealed(request, build):
    b = build
    if request.param == "sideloaded":
        b.chip.sideload(b.params, b.key)
    else:
        b.chip.load(b.params, b.key)
        assert b.chip.key_state() == (1, 0, params_word(b.params))
        b.chip.run_command(R.COMMAND_SEAL)
    assert b.chip.key_state() == b.sealed
    return b


def entropy_stream(seed, count):
    """The testbench's SplitMix64."""
    stream = b""
    for step in range(1, count + 1):
        z = (seed + step * 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        stream += ((z ^ z >> 31) % 2**32).to_bytes(4, "little")
    return stream


def test_a_sealed_key_refuses_all_but_hedged_signing_and_survives(sealed):
    """KEY.SEALED: also with another key waiting at every input, and another set in PARAMS."""
    b, other = sealed, TINY[32]
    b.chip.hold(other, outside.key(other))
    for name in REFUSED:
        for word in (params_word(other), params_word(b.params), params_word(other, in_shares=1), 0):
            b.chip.write("PARAMS", word)
            assert b.chip.failure(getattr(R, f"COMMAND_{name}")) == R.FAILURE_SEALED, name
        b.chip.write("COMMAND", getattr(R, f"COMMAND_{name}"))
        for _ in range(4):
            b.chip.write("DATA_IN", 0x5EA1ED)
        b.chip.wait()
        assert b.chip.key_state() == b.sealed
    b.chip.write("PARAMS", params_word(other))
    b.chip.run_command(R.COMMAND_SEAL)
    b.chip.write("COMMAND", R.COMMAND_ABORT)
    assert b.chip.key_state() == b.sealed
    b.chip.check_signing(b.params, b.key)


def test_public_work_goes_on_beside_a_sealed_key(sealed):
    """KEY.SEALED: verification, pre-hashing, plain hashing, and the hash unit without PRF."""
    b, chip, other = sealed, sealed.chip, TINY[32]
    chip.check_verification(other, outside.key(other))

    digest, mode = dirty(32), PREHASHES["SHA3-256"].mode
    chip.call("hash_bytes", mode, *sized(MESSAGE * 9), *sized(digest))
    assert digest.raw == hashlib.sha3_256(MESSAGE * 9).digest()

    pk_seed, value = bytes(range(32)), bytes(range(32, 64))
    chip.command(R.COMMAND_OPEN_UNIT_PUBLIC, other)
    chip.send(pk_seed)
    give(chip, R.UNIT_WRITE)
    chip.send(value)
    give(chip, R.UNIT_CHAIN, WOTS_HASH)
    give(chip, R.UNIT_CHAIN, WOTS_PRF)
    assert chip.read("ERROR", "REFUSAL") == R.REFUSAL_JOB
    assert read_slot(chip, 0, 32) == hashlib.shake_256(pk_seed + bytes(32) + value).digest(32)
    give(chip, R.UNIT_CLOSE)
    chip.wait()

    prehashed = b"\1\0" + bytes.fromhex("06096086480165030402") + bytes([mode]) + digest.raw
    chip.check_signing(b.params, b.key, passes=(prehashed, prehashed))


def test_only_zeroize_and_reset_unseal(sealed):
    """KEY.SEALED: and they take the key with them."""
    b = sealed
    for end in (lambda: b.chip.write("COMMAND", R.COMMAND_ZEROIZE), lambda: b.chip.sim("reset")):
        b.chip.sim("sideload", 0, None)
        end()
        b.chip.wait()
        assert b.chip.key_state() == NO_KEY
        assert b.chip.holds(b.key[: 2 * b.params.n]) == 0
        assert b.chip.failure(R.COMMAND_SIGN_ENTROPY) == b.chip.failure(R.COMMAND_SEAL) == R.FAILURE_NO_KEY
        assert b.chip.key_state() == NO_KEY
        b.chip.sideload(b.params, b.key)


@pytest.mark.parametrize("n", TINY)
@pytest.mark.parametrize("preset", ["masked", "hardened"])
def test_sideload_in_shares(open_preset, rng, preset, n):
    """KEY.SIDELOAD, MASK.KEY"""
    chip, params, key = open_preset(preset), TINY[n], outside.key(TINY[n])
    chip.sideload(params, key, share(key[: 2 * n], rng))
    assert chip.key_state() == (1, 1, params_word(params))
    chip.start_signing()
    r = chip.receive_some(n)
    assert r + chip.receive_some(4 * n) == outside.sign_with_randomizer(params, key, MESSAGE, r)[: 5 * n]


def test_an_unmasked_build_refuses_shares_and_the_keccak_prf(open_preset, rng):
    chip, params, key = open_preset("default"), TINY[16], outside.key(TINY[16])
    chip.load(params, key)
    chip.hold(params, key, share(key[:32], rng))
    assert chip.failure(R.COMMAND_SIDELOAD) == R.FAILURE_UNSUPPORTED
    for word in (params_word(params, in_shares=1), params_word(TINY_SHA2[16], keccak_prf=1)):
        chip.write("PARAMS", word)
        assert chip.failure(R.COMMAND_LOAD_KEY) == chip.failure(R.COMMAND_KEYGEN) == R.FAILURE_UNSUPPORTED
    chip.check_signing(params, key)


def test_a_sideload_aborted_in_any_cycle_of_its_loading_leaves_no_key(build, rng):
    """KEY.SIDELOAD, KEY.WHOLE: the key is the old one, or none, and the next sideload is still in step."""
    b, chip = build, build.chip
    old = with_other_secrets(b.params, b.key)
    chip.hold(b.params, b.key, share(b.key[: 2 * b.params.n], rng) if b.preset != "default" else None)
    kept = []
    for delay in range(0, 170, 1 if b.preset != "hardened" else 3):
        if not kept or not kept[-1]:
            chip.load(b.params, old)
        chip.command(R.COMMAND_SIDELOAD)
        chip.sim("run", delay)
        chip.write("COMMAND", R.COMMAND_ABORT)
        assert (chip.wait(), chip.read("ERROR", "FAILURE")) == (ERROR, R.FAILURE_ABORTED)
        assert chip.key_state() in (NO_KEY, (1, 0, params_word(b.params)))
        kept.append(chip.read("STATUS", "KEY_VALID"))
        if kept[-1]:
            chip.start_signing(R.COMMAND_SIGN_DETERMINISTIC)
            assert chip.receive_some(b.params.n) == outside.randomizer(b.params, old, MESSAGE)
            chip.write("COMMAND", R.COMMAND_ABORT)
        elif delay % 15 == 0:
            chip.command(R.COMMAND_SIDELOAD)
            assert chip.receive(2 * b.params.n) == b.key[2 * b.params.n :]
            chip.wait()
            chip.run_command(R.COMMAND_ZEROIZE)
    assert kept == sorted(kept, reverse=True)
    assert not kept[-1]


def test_a_sideload_whose_public_key_is_not_read_to_its_end_leaves_no_key(build):
    """KEY.SIDELOAD: there is no moment at which the key is valid and not sealed."""
    b = build
    b.chip.hold(b.params, b.key)
    b.chip.command(R.COMMAND_SIDELOAD)
    assert b.chip.receive_some(b.params.n) == b.key[2 * b.params.n : 3 * b.params.n]
    b.chip.write("COMMAND", R.COMMAND_ABORT)
    b.chip.wait()
    assert b.chip.key_state() == NO_KEY
    for delay in range(6):
        b.chip.command(R.COMMAND_SIDELOAD)
        b.chip.receive(2 * b.params.n)
        b.chip.sim("run", delay)
        b.chip.write("COMMAND", R.COMMAND_ABORT)
        b.chip.wait()
        assert b.chip.key_state() in (NO_KEY, b.sealed)
        b.chip.run_command(R.COMMAND_ZEROIZE)


def test_an_absent_or_silent_key_manager(build):
    """KEY.SIDELOAD"""
    b = build
    b.chip.load(b.params, b.key)
    assert b.chip.failure(R.COMMAND_SIDELOAD) == R.FAILURE_NO_KEY
    assert b.chip.key_state() == (1, 0, params_word(b.params))
    b.chip.sim("sideload", params_word(b.params), None)
    assert b.chip.failure(R.COMMAND_SIDELOAD) == R.FAILURE_NO_KEY
    assert b.chip.key_state() == NO_KEY


@pytest.mark.parametrize("command", ["LOAD_KEY", "KEYGEN"])
def test_a_write_of_any_part_of_a_key_invalidates_it(build, rng, command):
    """KEY.WHOLE: or else a key could be found a word at a time, by whether it still signs."""
    b = build
    whole = b.key if command == "LOAD_KEY" else b.key[: 3 * b.params.n]
    inputs = [(0, whole)]
    if b.preset != "default":
        inputs += [(1, b"".join(share(whole[: 2 * b.params.n], rng)) + whole[2 * b.params.n :])]
    for in_shares, data in inputs:
        for size in range(4, len(data), 4):
            b.chip.load(b.params, b.key)
            b.chip.write("PARAMS", params_word(b.params, in_shares=in_shares))
            b.chip.command(getattr(R, f"COMMAND_{command}"))
            b.chip.send(data[:size])
            b.chip.write("COMMAND", R.COMMAND_ABORT)
            b.chip.wait()
            assert b.chip.key_state() == NO_KEY
            for code in (R.COMMAND_SEAL, R.COMMAND_SIGN_ENTROPY, R.COMMAND_OPEN_UNIT):
                assert b.chip.failure(code) == R.FAILURE_NO_KEY


def test_a_share_that_is_not_whole_words_leaves_no_key(open_preset, rng):
    """KEY.WHOLE"""
    chip, params = open_preset("masked"), TINY[16]
    chip.write("PARAMS", params_word(params, in_shares=1))
    chip.command(R.COMMAND_LOAD_KEY)
    chip.send(b"abc")
    chip.send(rng.randbytes(8 * params.n))
    assert (chip.wait(), chip.read("ERROR", "FAILURE"), chip.key_state()) == (ERROR, R.FAILURE_FRAMING, NO_KEY)


def test_the_randomiser_of_a_sealed_key_comes_from_the_entropy_port(build):
    """KEY.SEALED: addrnd is the n bytes that follow the generators' seeds."""
    b = build
    b.chip.sideload(b.params, b.key)
    seed_words = {"default": 0, "masked": 9, "hardened": 19}[b.preset]
    for seed in (1, 2):
        b.chip.sim("entropy", Entropy.ON, seed)
        addrnd = entropy_stream(seed, seed_words + b.params.n // 4)[4 * seed_words :]
        assert (
            b.chip.check_signing(b.params, b.key)
            == outside.sign_hedged(b.params, b.key, MESSAGE, addrnd)[: len(addrnd)]
        )


def test_nothing_is_output_before_the_second_pass_ends_and_a_change_steers_nothing(build):
    """KEY.SEALED: whoever changes the message does not know R, and so gets a random signature of the second."""
    b, chip, changed = build, build.chip, b"\0\0another message"
    chip.sideload(b.params, b.key)
    for ports in (3, 1):
        shown = chip.sim("output_cycles")
        chip.start_signing(passes=[MESSAGE])
        chip.write("PORTS", ports)
        chip.send(changed)
        chip.sim("run", 20_000)
        assert (chip.sim("output_cycles"), chip.read("STATUS", "OUT_LEVEL"), chip.read("DATA_OUT")) == (shown, 0, 0)
        chip.write("COMMAND", R.COMMAND_ABORT)
        chip.wait()
    first, second = (chip.check_signing(b.params, b.key, passes=(MESSAGE, changed)) for _ in range(2))
    assert not set(words(first)) & set(words(second))


def test_without_entropy_a_sealed_key_does_not_sign_but_verification_works(build):
    """KEY.SEALED, MASK.GENERATOR"""
    b = build
    b.chip.sideload(b.params, b.key)
    b.chip.sim("entropy", Entropy.OFF, 0)
    assert b.chip.failure(R.COMMAND_SIGN_ENTROPY) == R.FAILURE_NO_ENTROPY
    b.chip.check_verification(b.params, b.key)
    b.chip.sim("entropy", Entropy.ON, 1)
    b.chip.check_signing(b.params, b.key)


def test_cycles_do_not_depend_on_the_secret_seeds(build, open_preset):
    """Key generation, PRF_msg, and a signature up to its first WOTS+ message, which is the first public difference."""
    p, timings = build.params, []
    digest = bytes(range(64))
    seeds = [bytes(2 * p.n), b"\xff" * 2 * p.n, build.key[: 2 * p.n]]
    for secrets in seeds:
        chip, key, times = open_preset(build.preset), outside.keygen(p, secrets + bytes(p.n)), []
        chip.sideload(p, key)
        times.append(chip.sim("cycles"))
        chip.run_command(R.COMMAND_ZEROIZE)

        chip.command(R.COMMAND_KEYGEN, p)
        chip.send(key[: 3 * p.n])
        assert chip.receive(p.n) == key[3 * p.n :]
        times.append(chip.sim("cycles"))
        chip.wait()

        chip.start_signing()
        times.append(chip.sim("cycles"))
        chip.write("COMMAND", R.COMMAND_ABORT)
        chip.wait()

        chip.command(R.COMMAND_SIGN_DIGEST)
        chip.send(bytes(p.n) + digest)
        for _ in range(1 + p.k * (p.a + 1)):
            chip.receive_some(p.n)
            times.append(chip.sim("cycles"))
        timings.append(times)
    assert timings[0] == timings[1] == timings[2]
