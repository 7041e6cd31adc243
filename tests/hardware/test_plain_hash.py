"""The plain-hash level, and the hash functions that libgibbon builds on it or on software."""

import ctypes
import hashlib
import json
import struct

import pytest
from chip import DONE, ERROR, R, StatusError, dirty, sized
from Crypto.Hash import TurboSHAKE128, TurboSHAKE256

from gibbon.parameters import PREHASHES
from gibbon.simulator.binding import HashState, Params, Status

TURBOSHAKE = {13: TurboSHAKE128, 14: TurboSHAKE256}
SHA2_256, SHAKE_128 = PREHASHES["SHA2-256"].mode, PREHASHES["SHAKE-128"].mode


def hash_bytes(chip, function, data, size):
    output = dirty(size)
    chip.call("hash_bytes", function, *sized(data), *sized(output))
    return output.raw


def turboshake(chip, function, data, domain, size):
    state, output = HashState(), dirty(size)
    chip.call("hash_start", state, function)
    assert chip.library.gibbon_hash_set_domain(state, domain) is Status.OK
    chip.call("hash_update", state, *sized(data))
    chip.call("hash_read", state, *sized(output))
    return output.raw


def start_hash(chip, algorithm, rounds=24, rate=17, words=25):
    fields = {"ALGORITHM": algorithm, "ROUNDS": rounds, "RATE": rate, "WORDS": words}
    chip.write("HASH", sum(value << getattr(R, f"HASH_{name}_SHIFT") for name, value in fields.items()))
    chip.command(R.COMMAND_HASH)


@pytest.mark.parametrize("function", PREHASHES.values(), ids=str)
def test_every_length_over_two_blocks(any_chip, rng, function):
    for length in [*range(2 * hashlib.new(function.hashlib_name).block_size + 2), 5000]:
        data = rng.randbytes(length)
        outside = hashlib.new(function.hashlib_name, data)
        expected = outside.digest() if outside.digest_size else outside.digest(length)
        assert hash_bytes(any_chip, function.mode, data, len(expected)) == expected


def test_several_hashes_open_at_once(any_chip, rng):
    """Each call restores one's state and saves it again."""
    hashes = [(HashState(), hashlib.new(each.hashlib_name), each) for each in PREHASHES.values()]
    for state, _, function in hashes:
        any_chip.call("hash_start", state, function.mode)
    for _ in range(200):
        (state, outside, _), piece = rng.choice(hashes), rng.randbytes(rng.choice([0, 1, 7, 64, 136, 500]))
        any_chip.call("hash_update", state, *sized(piece))
        outside.update(piece)
    for state, outside, _ in hashes:
        expected = outside.digest() if outside.digest_size else outside.digest(600)
        outputs = [dirty(size) for size in (3, 0, 20, len(expected) - 23)]
        for output in outputs:
            any_chip.call("hash_read", state, *sized(output))
        assert b"".join(output.raw for output in outputs) == expected


@pytest.mark.parametrize("function", TURBOSHAKE)
def test_turboshake(any_chip, rng, function):
    for length, domain in ((0, 0x1F), (135, 0x01), (167, 0x7F), (1000, 0x0B)):
        data = rng.randbytes(length)
        expected = TURBOSHAKE[function].new(domain=domain, data=data).read(400)
        assert turboshake(any_chip, function, data, domain, 400) == expected
    assert hash_bytes(any_chip, function, b"abc", 32) == TURBOSHAKE[function].new(data=b"abc").read(32)


def test_turboshake_vectors(chip, vectors):
    tests = json.loads((vectors / "turboshake/turboshake256.json").read_text())["tests"]
    assert len(tests) == 15
    for test in tests:
        size = test.get("ptnLen", 0)
        message = bytes.fromhex(test.get("msg", "")) + (bytes(range(251)) * (size // 251 + 1))[:size]
        output = turboshake(chip, 14, message, int(test["D"], 16), test["outLen"])
        assert output[test["outOffset"] :] == bytes.fromhex(test["out"])


def test_bare_primitives(any_chip, rng):
    for rounds, outside in ((24, hashlib.shake_128(b"").digest(168)), (12, TurboSHAKE128.new().read(168))):
        state = ctypes.create_string_buffer(b"\x1f" + bytes(166) + b"\x80", 200)
        any_chip.call("keccak_permute", state, rounds)
        assert state.raw[:168] == outside

    # A digest is the state after a padded message, so more blocks extend it.
    for name, word, block in (("sha256", "I", 64), ("sha512", "Q", 128)):

        def padded(data, block=block):
            return data + b"\x80" + bytes(-(len(data) + 1 + block // 8) % block) + (8 * len(data)).to_bytes(block // 8)

        longer = padded(b"abc") + rng.randbytes(300)
        state = ctypes.create_string_buffer(
            struct.pack(f"=8{word}", *struct.unpack(f">8{word}", hashlib.new(name, b"abc").digest())), block // 2
        )
        blocks = padded(longer)[block:]
        any_chip.call(f"{name}_compress", state, blocks, len(blocks) // block)
        any_chip.call(f"{name}_compress", state, None, 0)
        assert struct.pack(f">8{word}", *struct.unpack(f"=8{word}", state.raw)) == hashlib.new(name, longer).digest()


def test_round_counts_agree_with_software_or_are_refused(open_chip, rng):
    hardware, software = open_chip(), open_chip()
    software.call("sim_use_software")
    for rounds in range(26):
        start = rng.randbytes(200)
        ours, theirs = (ctypes.create_string_buffer(start, 200) for _ in range(2))
        status = hardware.status("keccak_permute", ours, rounds)
        if not 1 <= rounds <= 24:
            assert status is software.status("keccak_permute", theirs, rounds) is Status.ERROR_ARGUMENT
        elif rounds % hardware.read("CAPABILITIES", "KECCAK_ROUNDS"):
            assert (status, ours.raw) == (Status.ERROR_UNSUPPORTED, bytes(200))
        else:
            software.call("keccak_permute", theirs, rounds)
            assert (status, ours.raw) == (Status.OK, theirs.raw)


def test_misuse(any_chip):
    chip, state, output = any_chip, HashState(), dirty(33)
    for function in (0, 15, 255):
        assert chip.status("hash_start", state, function) is Status.ERROR_ARGUMENT
    assert chip.status("hash_update", state, b"x", 1) is Status.ERROR_SEQUENCE
    assert chip.status("hash_bytes", SHA2_256, None, 0, *sized(output)) is Status.ERROR_ARGUMENT
    assert output.raw == bytes(33)
    chip.call("hash_start", state, SHAKE_128)
    chip.call("hash_read", state, output, 1)
    assert chip.status("hash_update", state, b"x", 1) is Status.ERROR_SEQUENCE
    assert not any(state)
    for function, domain in ((SHAKE_128, 0x1F), (13, 0), (14, 0x80)):
        chip.call("hash_start", state, function)
        assert chip.library.gibbon_hash_set_domain(state, domain) is Status.ERROR_ARGUMENT


def test_hashing_leaves_a_loaded_key_and_waits_for_a_signature(any_chip, case):
    chip, c = any_chip, case
    chip.call("load_key", Params.of(c.params), *sized(c.key))
    for function in PREHASHES.values():
        hash_bytes(chip, function.mode, bytes(300), 28)
    chip.call("sign_start", None)
    with pytest.raises(StatusError, match="BUSY"):
        hash_bytes(chip, SHA2_256, b"", 32)
    chip.call("sign_second_pass")
    signature = dirty(len(c.signature))
    chip.call("sign_read", *sized(signature))
    chip.call("sign_finish")
    assert chip.verify(c.params, c.key, b"", signature.raw)


def test_a_keyed_operation_leaves_no_state_to_read(chip, case, rng):
    c = case
    chip.call("load_key", Params.of(c.params), *sized(c.key))
    for _ in range(5):
        chip.command(R.COMMAND_SIGN_DETERMINISTIC)
        chip.send(b"", last=True)
        chip.send(b"", last=True)
        chip.sim("run", rng.randrange(3000))
        for algorithm, size in ((R.PRIMITIVE_KECCAK, 0), (R.PRIMITIVE_SHA256, 32), (R.PRIMITIVE_SHA512, 64)):
            chip.write("COMMAND", R.COMMAND_ABORT)
            start_hash(chip, algorithm)
            chip.send(bytes(size))
            chip.send(b"", last=True)
            assert not any(chip.receive(size or 200))


def test_part_of_the_state_under_stalls(chip):
    chip.sim("stall", 7, 60)
    start_hash(chip, R.PRIMITIVE_KECCAK, rate=9, words=8)
    chip.send(b"x" * 72 + bytes(128) + b"\x06" + bytes(70) + b"\x80", last=True)
    assert chip.receive(64) == hashlib.sha3_512(b"x" * 72).digest()
    assert chip.wait() == DONE


@pytest.mark.parametrize(("algorithm", "state", "block"), [(0, 200, 136), (1, 32, 64), (2, 64, 128)])
def test_a_partial_block_is_an_error(chip, algorithm, state, block):
    for length in (1, 4, 8, block - 8, block - 1, block + 3):
        start_hash(chip, algorithm)
        chip.send(bytes(state + length), last=True)
        assert (chip.wait(), chip.read("ERROR", "FAILURE")) == (ERROR, R.FAILURE_FRAMING)
    assert chip.sim("output_cycles") == 0


@pytest.mark.parametrize(
    "fields", [(3,), (0, 0), (0, 27), (0, 24, 0), (0, 24, 26), (0, 24, 17, 0), (0, 24, 17, 26)], ids=str
)
def test_settings_out_of_range(chip, fields):
    start_hash(chip, *fields)
    assert (chip.wait(), chip.read("ERROR", "FAILURE")) == (ERROR, R.FAILURE_RANGE)
