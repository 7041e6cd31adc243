"""Every back end computes FIPS 205: for any parameter set, at the edges of every field, in any configuration."""

import random

import outside
import pytest
from chip import DONE, Chip, R, StatusError, sized
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from gibbon.config import Config
from gibbon.parameters import Family, ParameterSet, parameter_set
from gibbon.simulator import load_simulator
from gibbon.simulator.binding import INTERNAL, Params, Status

SHAKE, SHA2 = Family.SHAKE, Family.SHA2


def check_set(chip, params, rng):
    seed, message = rng.randbytes(3 * params.n), rng.randbytes(rng.randrange(300))
    key = chip.keygen(params, seed)
    assert key == outside.keygen(params, seed)
    signature = chip.sign(params, key, message, mode=INTERNAL, deterministic=True)
    assert outside.root(params, key, message, signature) == key[-params.n :]
    if 8 * params.n % params.lg_w == 0:
        assert signature == outside.sign(params, key, message)
    assert chip.verify(params, key, message, signature, mode=INTERNAL)
    damaged = bytearray(signature)
    damaged[rng.randrange(params.n, len(damaged))] ^= 1 << rng.randrange(8)
    assert not chip.verify(params, key, message, bytes(damaged), mode=INTERNAL)


@st.composite
def sets(draw, heights, layers, fors_heights, fors_trees):
    family, n, lg_w = draw(st.tuples(st.sampled_from(Family), st.sampled_from([16, 24, 32]), st.integers(2, 4)))
    h_prime, d, a, k = (draw(st.integers(1, most)) for most in (heights, layers, fors_heights, fors_trees))
    params = ParameterSet(family, n, min(h_prime * d, 255), d, a, k, lg_w)
    assume(h_prime * (d - 1) <= 64 and sum(outside.field_bytes(params)) <= 49)
    return params


@pytest.mark.parametrize("family", Family, ids=lambda family: family.name)
@pytest.mark.parametrize("n", [16, 24, 32])
@pytest.mark.parametrize("lg_w", [2, 3, 4])
@pytest.mark.parametrize("backend", ["engine", "unit", "software"])
def test_every_n_and_w(chip, rng, backend, family, n, lg_w):
    if backend != "engine":
        chip.call(f"sim_use_{backend}")
    check_set(chip, ParameterSet(family, n, 4, 2, 5, 3, lg_w), rng)


@pytest.mark.parametrize("family", Family, ids=lambda family: family.name)
@pytest.mark.parametrize(
    ("h", "d", "a", "k", "lg_w"),
    [(1, 1, 1, 1, 2), (5, 1, 6, 2, 3), (3, 1, 1, 35, 4), (32, 32, 2, 2, 2)],
    ids=["least", "one layer", "most FORS trees", "most layers"],
)
def test_extreme_small_sets(chip, rng, family, h, d, a, k, lg_w):
    params = ParameterSet(family, 24, h, d, a, k, lg_w)
    check_set(chip, params, rng)
    chip.call("sim_use_software")
    check_set(chip, params, rng)


@settings(max_examples=25)
@given(params=sets(3, 3, 6, 5), seed=st.integers(0, 2**32))
def test_random_small_sets(library, params, seed):
    chip = Chip(library)
    check_set(chip, params, random.Random(seed))
    chip.call("sim_use_software")
    check_set(chip, params, random.Random(seed))
    chip.sim("close")


def check_computed_root(chip, params, rng, wanted=lambda md, tree, leaf: True):
    """Noise in a signature's place leads to a root too, which tests trees that are too big to build."""
    key, message = rng.randbytes(2 * params.n), rng.randbytes(40)
    signature = rng.randbytes(chip.signature_bytes(params))
    while not wanted(*outside.indices(params, key, message, signature)):
        message = rng.randbytes(40)
    chip.start_verifying(params, key, message, signature)
    chip.send(signature[params.n :], last=True)
    assert chip.receive(params.n) == outside.root(params, key, message, signature)
    assert chip.wait() == DONE
    assert chip.read("VERDICT") != R.VERDICT_VALID

    # The library shows no root of an invalid signature, but a digest signs whatever root it leads to.
    digest = outside.digest(params, key, message, signature)
    key = key[: params.n] + outside.root(params, key, message, signature)
    for backend in ("unit", "software"):
        chip.call(f"sim_use_{backend}")
        status = chip.status("verify_digest_start", Params.of(params), *sized(key), *sized(digest), *sized(signature))
        assert status is Status.PENDING


@settings(max_examples=40)
@given(params=sets(25, 6, 25, 35), seed=st.integers(0, 2**32))
def test_computed_root_of_random_large_sets(library, params, seed):
    chip = Chip(library)
    check_computed_root(chip, params, random.Random(seed))
    chip.sim("close")


@pytest.mark.parametrize("family", Family, ids=lambda family: family.name)
@pytest.mark.parametrize("n", [16, 32])
def test_one_layer_with_a_leaf_above_65535(chip, rng, family, n):
    params = ParameterSet(family, n, 25, 1, 25, 14, 4)
    check_computed_root(chip, params, rng, lambda md, tree, leaf: leaf >> 24)


@pytest.mark.slow
def test_signing_with_a_leaf_above_65535(chip, rng):
    params = ParameterSet(SHAKE, 16, 17, 1, 4, 2, 2)
    key = chip.keygen(params, rng.randbytes(48))
    message = outside.find_message(params, key, lambda md, tree, leaf: leaf > 65535)
    signature = chip.sign(params, key, message, mode=INTERNAL, deterministic=True)
    assert outside.root(params, key, message, signature) == key[-16:]


@pytest.mark.parametrize("n", [16, 24])
def test_a_digest_of_49_bytes_with_a_tree_index_of_64_bits(chip, rng, n):
    params = ParameterSet(SHA2, n, 80, 5, 24, 13, 4)
    assert sum(outside.field_bytes(params)) == 49
    check_computed_root(chip, params, rng, lambda md, tree, leaf: tree >> 63)


def test_fors_digest_80_00_opens_leaf_2048(chip):
    params = ParameterSet(SHAKE, 16, 1, 1, 12, 2, 4)
    key = outside.key(params)
    message = outside.find_message(params, key, lambda md, tree, leaf: md[:2] == b"\x80\x00" and leaf == 0)
    signature = chip.sign(params, key, message, mode=INTERNAL, deterministic=True)
    secret = outside.FORS(outside.convert(params)).generate_secretkey
    assert signature[16:32] == secret(key[:16], key[32:48], outside.FORSTreeAddress(0, 0), 2048)
    assert chip.verify(params, key, message, signature, mode=INTERNAL)


@pytest.mark.parametrize("name", ["SHAKE-256f", "SHA2-256f"])
def test_tree_index_with_bit_63_and_a_nonzero_leaf(chip, openssl, rng, name):
    params = parameter_set(name)
    key, _ = openssl.keygen(params, rng.randbytes(96))
    message = outside.find_message(params, key, lambda md, tree, leaf: tree >> 63 and leaf)
    expected = openssl.sign(params, key, message, internal=True, deterministic=True)
    assert chip.sign(params, key, message, mode=INTERNAL, deterministic=True) == expected
    assert chip.verify(params, key, message, expected, mode=INTERNAL)


@pytest.mark.parametrize("family", Family, ids=lambda family: family.name)
@pytest.mark.parametrize("n", [16, 24, 32])
def test_every_message_length_over_two_blocks(chip, rng, family, n):
    """R checks PRF_msg, and the root checks H_msg: each of the nine FORS leaves opened must be the right one."""
    params = ParameterSet(family, n, 1, 1, 1, 9, 2)
    key = outside.key(params)
    for length in range(140 if family is SHA2 else 280):
        message = rng.randbytes(length)
        assert chip.sign(params, key, message, mode=INTERNAL, deterministic=True) == outside.sign(params, key, message)


@pytest.mark.parametrize(
    ("name", "block", "padding"), [("SHAKE-128f", 136, 1), ("SHA2-128f", 64, 9), ("SHA2-192f", 128, 17)]
)
def test_openssl_signatures_at_block_and_padding_boundaries(chip, openssl, rng, name, block, padding):
    params = parameter_set(name)
    key, _ = openssl.keygen(params, rng.randbytes(3 * params.n))
    full = 2 * block - 3 * params.n - 2
    for length in sorted({full - padding, full - padding + 1, full, full + 1}):
        message = rng.randbytes(length)
        assert chip.verify(params, key, message, openssl.sign(params, key, message))


@pytest.mark.parametrize(
    "config",
    [
        pytest.param(Config(3, 2, 5, 32), marks=pytest.mark.slow),
        pytest.param(Config(1, 1, 0, 24, engine=False), marks=pytest.mark.slow),
        Config(0, 1, 1, 16, hash_unit=False, plain_hash=False),
        pytest.param(Config(8, 6, 8, 32), marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_other_configurations(open_chip, rng, config):
    chip = open_chip(library=load_simulator(config))
    shown = {
        name: value or 0 for name, value in vars(config).items() if hasattr(R, f"CAPABILITIES_{name.upper()}_MASK")
    }
    assert {"keccak_lanes", "max_n", "masked"} <= shown.keys()
    assert {name: chip.read("CAPABILITIES", name.upper()) for name in shown} == shown
    for built in (config.engine, config.hash_unit):
        for family in Family:
            for n, lg_w in ((16, 4), (24, 3), (32, 2)):
                params = ParameterSet(family, n, 4, 2, 5, 3, lg_w)
                if built and config.supports(params):
                    check_set(chip, params, rng)
                else:
                    with pytest.raises(StatusError, match="UNSUPPORTED"):
                        chip.keygen(params, bytes(3 * n))
        chip.call("sim_use_unit")
