"""libgibbon's calls for sealed keys and shares, and what every call does after an alert."""

import ctypes
import hashlib

import outside
import pytest
from chip import R, StatusError, dirty, sized
from keyed import MESSAGE, TINY, TINY_SHA2, share, xor

from gibbon import Family, ParameterSet
from gibbon.parameters import PREHASHES
from gibbon.simulator.binding import Entropy, HashState, Options, Params, Platform, Status

SET, PURE = TINY[16], MESSAGE[2:]
KEY = outside.key(SET)
PUBLIC_KEY = KEY[2 * SET.n :]
SIZE = outside.signature_bytes(SET)
SHAKE_256 = PREHASHES["SHAKE-256"].mode


@pytest.fixture(params=[("default", True), ("default", False), ("masked", False), ("hardened", True)], ids=str)
def chip(request, open_preset):
    return open_preset(*request.param)


def sideload(chip, params=SET):
    key, public = outside.key(params), dirty(2 * params.n)
    chip.hold(params, key)
    chip.call("sideload", Params.of(params), *sized(public))
    assert public.raw == key[2 * params.n :]


def loaded_key(chip):
    params, sealed = Params(), ctypes.c_bool()
    chip.call("loaded_key", ctypes.byref(params), ctypes.byref(sealed))
    return bytes(params), sealed.value


def check_signing(chip, params=SET):
    signature = dirty(outside.signature_bytes(params))
    chip.call("sign_loaded", None, *sized(PURE), *sized(signature))
    assert signature.raw == outside.sign_with_randomizer(params, outside.key(params), MESSAGE, signature[: params.n])
    return signature.raw


def init_again(chip):
    return chip.status("init", ctypes.cast(chip.handle, ctypes.POINTER(Platform)))


def test_a_sealed_key_signs_whole_and_streaming_without_the_platforms_randomness(chip):
    chip.sim("fail_random", True)
    sideload(chip)
    assert loaded_key(chip) == (bytes(Params.of(SET)), True)
    assert check_signing(chip) != check_signing(chip)

    signature = dirty(SIZE)
    chip.call("sign_start", Options.of(context=b"hi"))
    chip.call("message", *sized(PURE))
    chip.call("sign_second_pass")
    chip.call("message", *sized(PURE))
    chip.call("sign_read", *sized(signature))
    chip.call("sign_finish")
    assert outside.root(SET, KEY, b"\0\2hi" + PURE, signature.raw) == KEY[-SET.n :]
    chip.call("zeroize")
    assert chip.status("sign_start", None) is Status.ERROR_NO_KEY


def test_a_loaded_key_signs_deterministically_until_it_is_sealed(chip):
    assert chip.status("seal") is Status.ERROR_NO_KEY
    chip.call("load_key", Params.of(SET), *sized(KEY))
    assert loaded_key(chip) == (bytes(Params.of(SET)), False)
    signature = dirty(SIZE)
    chip.call("sign_loaded", Options.of(deterministic=True), *sized(PURE), *sized(signature))
    assert signature.raw == outside.sign(SET, KEY, MESSAGE)
    chip.call("seal")
    for options in (Options.of(deterministic=True), Options.of(addrnd=bytes(SET.n))):
        assert chip.status("sign_loaded", options, *sized(PURE), *sized(signature)) is Status.ERROR_SEALED
        assert not any(signature.raw)
    check_signing(chip)


@pytest.mark.parametrize("back_end", ["engine", "unit"])
def test_no_call_but_zeroize_loses_a_sealed_key(chip, back_end):
    """KEY.SEALED: not even one whose arguments are wrong, which without a sealed key would end in zeroize."""
    sideload(chip)
    if back_end == "unit":
        chip.call("sim_use_unit")
    for params, key in ((Params.of(SET), KEY), (Params.of(SET), KEY[1:]), (None, KEY)):
        outputs = private, public, signature, other = dirty(64), dirty(32), dirty(SIZE), dirty(SIZE)
        calls = [
            ("keygen", params, *sized(private), *sized(public)),
            ("keygen_from_seed", params, *sized(key[:-16]), *sized(private), *sized(public)),
            ("sign", params, *sized(key), None, *sized(PURE), *sized(signature)),
            ("sign_digest", params, *sized(key), *sized(bytes(16)), *sized(bytes(4)), *sized(other)),
            ("load_key", params, *sized(key)),
            ("load_key_shares", params, *sized(bytes(96)), *sized(PUBLIC_KEY)),
            ("sideload", params, *sized(public)),
        ]
        assert {chip.status(*call) for call in calls} == {Status.ERROR_SEALED}
        assert not any(b"".join(each.raw for each in outputs))
    short = dirty(SIZE - 1)
    assert chip.status("sign_loaded", None, *sized(PURE), *sized(short)) is not Status.OK
    assert chip.verify(SET, KEY, PURE, outside.sign(SET, KEY, MESSAGE))
    chip.call("abort")
    assert init_again(chip) is Status.OK
    check_signing(chip)


@pytest.mark.parametrize("params", [TINY[32], TINY_SHA2[24], ParameterSet(Family.SHAKE, 16, 6, 3, 4, 5, 4)], ids=str)
def test_a_key_that_an_earlier_stage_sealed_is_usable_and_an_unsealed_one_is_not(open_preset, params):
    chip = open_preset("default")
    chip.load(params, outside.key(params))
    assert init_again(chip) is Status.OK
    assert chip.status("sign_start", None) is Status.ERROR_NO_KEY
    chip.run_command(R.COMMAND_SEAL)
    assert init_again(chip) is Status.OK
    assert loaded_key(chip) == (bytes(Params.of(params)), True)
    check_signing(chip, params)


@pytest.mark.parametrize("ports", [True, False])
def test_a_key_manager_with_no_key_or_another_set(open_preset, ports):
    """KEY.SIDELOAD"""
    chip = open_preset("default", ports)
    assert chip.status("sideload", Params.of(SET), *sized(dirty(32))) is Status.ERROR_NO_KEY
    sets = [*TINY.values(), TINY_SHA2[16]]
    for held in sets:
        chip.hold(held, outside.key(held))
        for expected in (each for each in sets if each != held):
            public = dirty(2 * expected.n)
            assert chip.status("sideload", Params.of(expected), *sized(public)) is Status.ERROR_PARAMS
            assert (any(public.raw), chip.key_state()) == (False, (0, 0, 0))
        sideload(chip, held)
        chip.call("zeroize")


def test_no_entropy_is_a_failed_random_source_and_keeps_the_key(open_preset):
    chip, signature = open_preset("masked", False), dirty(SIZE)
    sideload(chip)
    chip.sim("entropy", Entropy.OFF, 0)
    assert chip.status("sign_loaded", None, *sized(PURE), *sized(signature)) is Status.ERROR_RANDOM
    assert not any(signature.raw)
    chip.sim("entropy", Entropy.ON, 0)
    check_signing(chip)


def test_keys_and_states_in_shares(chip, rng):
    """MASK.KEY, MASK.CHAIN: an unmasked build refuses both."""
    shares = b"".join(share(KEY[: 2 * SET.n], rng))
    padded = (b"abc\x1f".ljust(135, b"\0") + b"\x80").ljust(200, b"\0")
    state = ctypes.create_string_buffer(b"".join(share(padded, rng)), 600)
    load = ("load_key_shares", Params.of(SET), *sized(shares), *sized(PUBLIC_KEY))
    statuses = {chip.status(*load), chip.status("keccak_permute_shares", state, 24)}
    if not chip.read("CAPABILITIES", "MASKED"):
        assert (statuses, any(state.raw)) == ({Status.ERROR_UNSUPPORTED}, False)
        return
    assert statuses == {Status.OK}
    assert xor(state[:200], state[200:400], state[400:])[:136] == hashlib.shake_256(b"abc").digest(136)
    check_signing(chip)
    assert chip.status("load_key_shares", Params.of(SET), *sized(shares[4:]), *load[-2:]) is Status.ERROR_ARGUMENT
    assert chip.status("keccak_permute_shares", state, 25) is Status.ERROR_ARGUMENT


@pytest.mark.parametrize("back_end", ["unit", "software"])
def test_only_the_engine_seals(open_preset, back_end):
    chip = open_preset("masked")
    chip.call(f"sim_use_{back_end}")
    chip.call("load_key", Params.of(SET), *sized(KEY))
    assert chip.status("seal") is Status.ERROR_UNSUPPORTED
    assert chip.status("sideload", Params.of(SET), *sized(dirty(32))) is Status.ERROR_UNSUPPORTED
    permuted = chip.status("keccak_permute_shares", dirty(600), 24)
    assert permuted is (Status.OK if back_end == "unit" else Status.ERROR_UNSUPPORTED)
    check_signing(chip)


@pytest.mark.parametrize("back_end", ["engine", "unit"])
def test_after_an_alert_every_call_fails_at_once_with_its_outputs_zeroed(chip, back_end):
    """FAULT.ALERT"""
    if back_end == "unit":
        chip.call("sim_use_unit")
    params, signature, hashing = Params.of(SET), outside.sign(SET, KEY, MESSAGE), HashState()
    digest = outside.digest(SET, KEY, MESSAGE, signature)
    chip.call("load_key", params, *sized(KEY))
    chip.call("hash_start", hashing, SHAKE_256)
    claim = ("verify_digest_start", params, *sized(PUBLIC_KEY), *sized(digest), *sized(signature))
    assert chip.status(*claim) is Status.PENDING
    chip.sim("escalate")

    outputs = []

    def output(size):
        outputs.append(dirty(size))
        return sized(outputs[-1])

    calls = [
        ("verify_digest_finish", *sized(digest)),
        claim,
        ("keygen", params, *output(64), *output(32)),
        ("sign", params, *sized(KEY), None, *sized(PURE), *output(SIZE)),
        ("sign_digest", params, *sized(KEY), *sized(signature[:16]), *sized(digest), *output(SIZE)),
        ("sign_loaded", None, *sized(PURE), *output(SIZE)),
        ("sign_start", None),
        ("verify", params, *sized(PUBLIC_KEY), None, *sized(PURE), *sized(signature)),
        ("load_key", params, *sized(KEY)),
        ("loaded_key", output(ctypes.sizeof(Params))[0], None),
        ("sideload", params, *output(32)),
        ("seal",),
        ("hash_read", hashing, *output(32)),
        ("hash_bytes", SHAKE_256, *sized(PURE), *output(32)),
        ("keccak_permute", output(200)[0], 24),
        ("keccak_permute_shares", output(600)[0], 24),
        ("abort",),
        ("zeroize",),
    ]
    for call in calls:
        before = chip.sim("cycles")
        assert chip.status(*call) is Status.ERROR_FAULT, call[0]
        assert chip.sim("cycles") - before < 50, call[0]
    assert not any(b"".join(each.raw for each in outputs))
    assert init_again(chip) is Status.ERROR_FAULT
    chip.sim("reset")
    assert init_again(chip) is Status.OK
    assert chip.sign(SET, KEY, PURE, deterministic=True) == signature


@pytest.mark.parametrize("back_end", ["engine", "unit"])
def test_an_alert_in_the_middle_of_a_signature_ends_it_at_once(chip, back_end):
    """FAULT.ALERT"""
    if back_end == "unit":
        chip.call("sim_use_unit")
    chip.call("load_key", Params.of(SET), *sized(KEY))
    chip.call("sign_start", None)
    chip.call("sign_second_pass")
    chip.call("sign_read", *sized(dirty(64)))
    chip.sim("escalate")
    before, rest = chip.sim("cycles"), dirty(SIZE - 64)
    with pytest.raises(StatusError, match="FAULT"):
        chip.call("sign_read", *sized(rest))
    assert not any(rest.raw)
    assert chip.sim("cycles") - before < 1000  # The simulated DMA waits 256 cycles a call.
