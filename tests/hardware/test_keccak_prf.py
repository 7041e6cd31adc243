"""SHA2 sets whose secrets come from the masked Keccak lane."""

import ctypes
import dataclasses

import outside
import pytest
from chip import DONE, R, StatusError, dirty, sized
from keccak_prf import Signer
from keyed import MESSAGE, TINY, TINY_SHA2, params_word

from gibbon import Config, Family, ParameterSet
from gibbon.simulator.binding import Params, Platform

MIXED = dataclasses.replace(Config.preset("masked"), sha2_lanes=2)
SETS = [*TINY_SHA2.values(), ParameterSet(Family.SHA2, 16, 6, 2, 5, 4, 4)]


@pytest.mark.parametrize("params", SETS, ids=str)
def test_the_oracle_with_the_standard_prf_equals_the_outside_implementation(params):
    key = outside.key(params)
    signer = Signer(params, key, standard=True)
    assert (signer.private_key, signer.sign(MESSAGE)) == (key, outside.sign(params, key, MESSAGE))


@pytest.mark.parametrize("params", SETS, ids=str)
def test_the_registers_make_keys_and_signatures_that_the_plain_set_verifies(open_preset, rng, params):
    chip, n, signer = open_preset(MIXED), params.n, Signer(params, rng.randbytes(3 * params.n))
    key = signer.private_key
    chip.write("PARAMS", params_word(params, keccak_prf=1))
    chip.command(R.COMMAND_KEYGEN)
    chip.send(key[: 3 * n])
    assert chip.receive(n) == signer.root
    assert (chip.wait(), chip.key_state()) == (DONE, (1, 0, params_word(params, keccak_prf=1)))

    chip.start_signing(R.COMMAND_SIGN_DETERMINISTIC)
    signature = chip.receive(outside.signature_bytes(params))
    assert signature == signer.sign(MESSAGE)
    assert chip.wait() == DONE
    assert chip.holds(key[: 2 * n]) == 0
    assert outside.root(params, key, MESSAGE, signature) == signer.root
    chip.check_verification(params, outside.key(params))


def test_the_registers_never_choose_the_prf_for_the_caller(open_preset):
    chip = open_preset(MIXED)
    for word in (params_word(TINY_SHA2[16]), params_word(TINY[16], keccak_prf=1)):
        chip.write("PARAMS", word)
        assert chip.failure(R.COMMAND_KEYGEN) == chip.failure(R.COMMAND_LOAD_KEY) == R.FAILURE_UNSUPPORTED
    chip.load(TINY[16], outside.key(TINY[16]))
    chip.check_signing(TINY[16], outside.key(TINY[16]))


@pytest.mark.parametrize("back_end", ["engine", "unit", "software"])
@pytest.mark.parametrize("params", SETS, ids=str)
def test_every_back_end_of_the_library(open_preset, rng, params, back_end):
    chip, signer, addrnd = open_preset(MIXED), Signer(params, rng.randbytes(3 * params.n)), rng.randbytes(params.n)
    own, key = dataclasses.replace(params, keccak_prf=True), signer.private_key
    if back_end != "engine":
        chip.call(f"sim_use_{back_end}")
    assert chip.keygen(own, key[: 3 * params.n]) == key
    signature = chip.sign(own, key, MESSAGE[2:], addrnd=addrnd)
    assert signature == signer.sign(MESSAGE, addrnd)
    assert chip.verify(params, key, MESSAGE[2:], signature)
    assert chip.verify(own, key, MESSAGE[2:], signature)
    with pytest.raises(StatusError, match="KEY" if back_end == "software" else "UNSUPPORTED"):
        chip.sign(params, key, MESSAGE[2:])


def test_a_sideloaded_key_keeps_its_prf_for_a_later_boot_stage(open_preset, rng):
    params = dataclasses.replace(SETS[1], keccak_prf=True)
    chip, signer = open_preset(MIXED), Signer(params, rng.randbytes(3 * params.n))
    chip.sideload(params, signer.private_key)
    chip.call("init", ctypes.cast(chip.handle, ctypes.POINTER(Platform)))
    found, signature = Params(), dirty(outside.signature_bytes(params))
    chip.call("loaded_key", ctypes.byref(found), None)
    assert bytes(found) == bytes(Params.of(params))
    chip.call("sign_loaded", None, *sized(MESSAGE[2:]), *sized(signature))
    assert outside.root(params, signer.private_key, MESSAGE, signature.raw) == signer.root
