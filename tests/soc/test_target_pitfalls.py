"""Faults that other implementations shipped, on the 32-bit CPU and on this machine."""

import ctypes
import dataclasses
import functools
import os
import random

import pytest
from hardware import outside

from gibbon import Family, HardwareError, InputError, ParameterSet, PrivateKey
from gibbon.simulator.binding import INTERNAL, Options, Params, Status
from gibbon.soc import MAP

TINY = ParameterSet(Family.SHA2, 16, 1, 1, 2, 2, 2)
KEY = PrivateKey(TINY, outside.key(TINY))
SIGNATURE = outside.sign(TINY, KEY.data, b"abc")

INDEX_CASES = {
    "first FORS index 2048": (
        ParameterSet(Family.SHA2, 16, 1, 1, 12, 1, 2),
        lambda md, tree, leaf: md[0] == 0x80 and md[1] < 0x10,
    ),
    "tree index with bit 63": (ParameterSet(Family.SHA2, 16, 68, 17, 1, 1, 2), lambda md, tree, leaf: tree >> 63),
    "nonzero leaf": (ParameterSet(Family.SHA2, 16, 4, 2, 1, 1, 2), lambda md, tree, leaf: tree and leaf),
}


@functools.cache
def index_case(name):
    params, wanted = INDEX_CASES[name]
    key = outside.key(params)
    message = outside.find_message(params, key, wanted)
    return PrivateKey(params, key), message, outside.sign(params, key, message)


@pytest.mark.parametrize("name", INDEX_CASES)
def test_awkward_indices(target, name):
    key, message, signature = index_case(name)
    assert target.verify(key, message, signature, internal=True)
    if target.on == "host" or (key.params.d < 3 and target.on != "soc-software"):
        assert target.sign(key, message, internal=True, deterministic=True) == signature


def test_a_leaf_index_above_65535(target):
    """No such key can be made in time, so the key's root is the one that random bytes lead to."""
    params, rng = ParameterSet(Family.SHA2, 16, 22, 1, 2, 2, 2), random.Random(1)
    public, signature = rng.randbytes(32), rng.randbytes(target.signature_bytes(params))
    assert outside.indices(params, public, b"abc", signature)[2] > 65535
    digest = outside.convert(params).Hmsg(signature[:16], public[:16], public[16:], b"abc")
    public = public[:16] + outside.root(params, public, b"abc", signature)
    arguments = (Params.of(params), public, 32, digest, len(digest), signature, len(signature))
    assert target._device.call("gibbon_verify_digest_start", *arguments) is Status.PENDING


def test_a_signature_of_the_wrong_length_is_invalid(target):
    for wrong in (b"", SIGNATURE[:1], SIGNATURE[:-1], SIGNATURE + b"\0", SIGNATURE * 200):
        assert target.verify(KEY, b"abc", wrong, internal=True) is False
    assert target.verify(KEY, b"abc", SIGNATURE, internal=True) is True


def test_empty_and_longest_contexts(target):
    for context in (b"", bytes(range(255))):
        expected = outside.sign(TINY, KEY.data, bytes([0, len(context)]) + context)
        assert target.sign(KEY, b"", context=context, deterministic=True) == expected
    public = (Params.of(TINY), KEY.public_key.data, 32)
    empty = outside.sign(TINY, KEY.data, b"\0\0")
    assert target._device.call("gibbon_verify", *public, None, None, 0, empty, len(empty)) is Status.OK
    too_long = Options.of(context=bytes(256))
    assert target._device.call("gibbon_verify", *public, too_long, None, 0, empty, len(empty)) is Status.ERROR_CONTEXT


@pytest.mark.parametrize("params", outside.SMALL, ids=str)
@pytest.mark.parametrize("on", ["soc-unit", "host"])
def test_message_lengths_around_block_boundaries(open_engine, on, params):
    engine = open_engine(on)
    key, randomizer = PrivateKey(params, outside.key(params)), bytes(params.n)
    for size in range(150):
        message = random.Random(size).randbytes(size)
        expected = outside.convert(params).Hmsg(randomizer, *outside.split(params, key.data)[2:], message)
        assert engine.message_digest(key, message, randomizer, internal=True) == expected


def test_a_key_with_the_wrong_root_is_refused(target):
    with pytest.raises(InputError, match=r"PK\.root"):
        target.sign(dataclasses.replace(KEY, data=KEY.data[:-1] + bytes([KEY.data[-1] ^ 1])), b"abc")


@pytest.mark.parametrize("on", ["soc", "soc-unit", "soc-software"])
class TestOnTheCpu:
    def test_odd_addresses_give_the_same_result_and_nothing_is_written_beyond(self, open_engine, on):
        device = open_engine(on)._device
        key, message, signature = (MAP["RAM_BASE"] + offset for offset in (0x8001, 0x8103, 0x8202))
        device.soc.write(key, KEY.data)
        device.soc.write(message, b"abc")
        device.soc.write(signature - 8, b"\xa5" * (len(SIGNATURE) + 16))
        options, buffers = Options.of(INTERNAL, deterministic=True), (message, 3, signature, len(SIGNATURE))
        assert device.call("gibbon_sign", Params.of(TINY), key, 64, options, *buffers) is Status.OK
        assert device.soc.read(signature - 8, len(SIGNATURE) + 16) == b"\xa5" * 8 + SIGNATURE + b"\xa5" * 8
        assert device.call("gibbon_verify", Params.of(TINY), key + 32, 32, Options.of(INTERNAL), *buffers) is Status.OK

    def test_no_randomness_gives_no_key(self, open_engine, on, monkeypatch):
        engine = open_engine(on)
        engine.start()
        monkeypatch.setattr(os, "urandom", lambda _: bytes(15))
        for operation in (lambda: engine.keygen(TINY), lambda: engine.sign(KEY, b"abc")):
            with pytest.raises(HardwareError, match="GIBBON_ERROR_RANDOM"):
                operation()

    def test_no_secret_seed_stays_in_the_ram(self, open_engine, on):
        def seeds_found():
            ram = engine._device.soc.read(MAP["RAM_BASE"], MAP["RAM_BYTES"])
            return [seed in ram for seed in outside.split(TINY, KEY.data)[:2]]

        engine = open_engine(on)
        engine.keygen(TINY, seed=KEY.data[:48])
        assert seeds_found() == [False, False]
        engine.sign(KEY, b"abc")
        assert seeds_found() == [False, False]
        if on == "soc-software":  # The search can find them.
            assert engine._device.call("gibbon_load_key", Params.of(TINY), KEY.data, 64) is Status.OK
            assert seeds_found() == [True, True]

    def test_a_trap_is_reported(self, open_engine, on):
        outputs = (ctypes.create_string_buffer(64), 64, ctypes.create_string_buffer(32), 32)
        with pytest.raises(HardwareError, match="trap: mcause 00000005"):
            open_engine(on)._device.call("gibbon_keygen", 4, *outputs)
