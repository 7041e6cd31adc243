"""The masked lane and the key's shares, through the registers and ports."""

import hashlib

import outside
import pytest
from chip import DONE, ERROR, R
from keyed import MESSAGE, TINY, params_word, share, words, xor
from slhdsa.lowlevel import addresses
from test_unit import WOTS_PRF, give, read_slot

from gibbon import Family, ParameterSet
from gibbon.simulator.binding import Entropy

SET = TINY[16]
KEY = outside.key(SET)


@pytest.fixture(params=["masked", "hardened"])
def masked(request, open_preset):
    return open_preset(request.param)


def first_chain(leaf):
    """The values of a top-tree leaf's first chain, without its public end."""
    sk_seed, _, pk_seed, _ = outside.split(SET, KEY)
    secret, link = addresses.WOTSPrfAddress(SET.d - 1, 0), addresses.WOTSHashAddress(SET.d - 1, 0)
    secret.keypair = link.keypair = leaf
    values = [outside.convert(SET).PRF(pk_seed, sk_seed, secret)]
    for link.hash in range(2**SET.lg_w - 2):
        values.append(outside.convert(SET).F(pk_seed, link, values[-1]))
    return values


@pytest.mark.parametrize("n", TINY)
def test_keys_loaded_and_made_from_shares(masked, rng, n):
    """MASK.KEY"""
    params, key = TINY[n], outside.key(TINY[n])
    masked.write("PARAMS", params_word(params, in_shares=1))
    masked.command(R.COMMAND_KEYGEN)
    masked.send(b"".join(share(key[: 2 * n], rng)) + key[2 * n : 3 * n])
    assert masked.receive(n) == key[3 * n :]
    assert masked.wait() == DONE
    masked.run_command(R.COMMAND_ZEROIZE)
    masked.load(params, key, share(key[: 2 * n], rng))
    assert masked.key_state() == (1, 0, params_word(params))
    masked.check_signing(params, key, R.COMMAND_SIGN_DETERMINISTIC)


@pytest.mark.parametrize("preset", ["masked", "hardened", "default"])
def test_no_secret_is_ever_whole(open_preset, rng, preset):
    """MASK.KEY, MASK.CHAIN, MASK.GATE: in no cycle of loading, a chain or PRF_msg. `default` is the control."""
    chip, unmasked = open_preset(preset), preset == "default"
    secrets = {
        "SK.seed": KEY[: SET.n],
        "SK.prf": KEY[SET.n : 2 * SET.n],
        "chain": b"".join(first_chain(0) + first_chain(1)),
    }
    seen = set()

    def watch(cycles):
        for _ in range(cycles):
            chip.sim("run", 1)
            seen.update(name for name, data in secrets.items() if any(chip.sim("find", w, 4) for w in words(data)))

    chip.hold(SET, KEY, None if unmasked else share(KEY[: 2 * SET.n], rng))
    chip.command(R.COMMAND_SIDELOAD)
    watch(400)
    assert chip.receive(2 * SET.n) == KEY[2 * SET.n :]
    chip.wait()
    chip.command(R.COMMAND_SIGN_ENTROPY)
    watch(150)
    chip.send(MESSAGE, last=True)
    watch(40)
    assert seen == (secrets.keys() if unmasked else set())


def test_a_key_that_comes_whole_is_split_as_it_is_stored(masked):
    """MASK.KEY"""
    masked.load(SET, KEY)
    assert masked.holds(KEY[: 2 * SET.n]) == 0
    masked.check_signing(SET, KEY)
    assert masked.holds(KEY[: 2 * SET.n]) == 0


def test_a_use_changes_every_word_of_every_share(masked, rng):
    """MASK.KEY: zero masks leave the shares as they came, so that the test knows them before the use that counts."""
    shares = share(KEY[: 2 * SET.n], rng)
    seed_shares, prf_shares = (b"".join(each[at : at + SET.n] for each in shares) for at in (0, SET.n))

    def one_prf():
        masked.command(R.COMMAND_OPEN_UNIT)
        masked.write("ADRS_LAYER", SET.d - 1)
        give(masked, R.UNIT_CHAIN, WOTS_PRF)
        assert read_slot(masked, 0, SET.n) == first_chain(0)[0]
        give(masked, R.UNIT_CLOSE)
        masked.wait()

    def kept(data):
        return [bool(masked.holds(word)) for word in words(data)]

    masked.sim("entropy", Entropy.ZEROS, 0)
    masked.load(SET, KEY, shares)
    one_prf()
    assert all(kept(seed_shares + prf_shares))
    masked.sim("entropy", Entropy.ON, 3)
    one_prf()
    assert kept(seed_shares) == [False, False, False, True] * 3  # A RAM's output register keeps the last word read.
    assert all(kept(prf_shares))
    masked.check_signing(SET, KEY, R.COMMAND_SIGN_DETERMINISTIC)
    assert not any(kept(seed_shares + prf_shares))


@pytest.mark.parametrize("when", ["idle", "signing"])
def test_zeroize_wipes_the_shares(masked, rng, when):
    """MASK.KEY: with zero masks, so that the shares can be looked for."""
    shares = share(KEY[: 2 * SET.n], rng)
    masked.sim("entropy", Entropy.ZEROS, 0)
    for delay in range(1 if when == "idle" else 30):
        masked.load(SET, KEY, shares)
        if when == "signing":
            masked.start_signing()
            masked.sim("run", 7 * delay)
        assert masked.holds(b"".join(shares)) >= 6 * SET.n // 4
        masked.write("COMMAND", R.COMMAND_ZEROIZE)
        masked.wait()
        assert masked.holds(b"".join(shares) + KEY[: 2 * SET.n]) == 0


def test_an_abort_in_any_cycle_of_a_refresh_keeps_the_key(masked, rng):
    """MASK.KEY: a share that is written back without the others would change the key."""
    masked.load(SET, KEY)
    for delay in range(260):
        masked.command(R.COMMAND_SIGN_DETERMINISTIC)
        if delay >= 130:
            for _ in range(2):
                masked.send(MESSAGE, last=True)
        masked.sim("run", delay % 130)
        masked.write("COMMAND", R.COMMAND_ABORT)
        masked.wait()
    masked.check_signing(SET, KEY, R.COMMAND_SIGN_DETERMINISTIC)


def test_without_entropy_nothing_touches_a_key(masked):
    """MASK.GENERATOR"""
    masked.load(SET, KEY)
    masked.sim("entropy", Entropy.OFF, 0)
    for code in (R.COMMAND_SIGN_DETERMINISTIC, R.COMMAND_OPEN_UNIT, R.COMMAND_LOAD_KEY):
        assert masked.failure(code) == R.FAILURE_NO_ENTROPY
    masked.check_verification(SET, KEY)
    masked.sim("entropy", Entropy.ON, 1)
    masked.check_signing(SET, KEY)


def hash_in_shares(chip, state, blocks, rng, rounds=24, rate=17, count=25):
    fields = {"ROUNDS": rounds, "RATE": rate, "WORDS": count, "IN_SHARES": 1}
    chip.write("HASH", sum(value << getattr(R, f"HASH_{name}_SHIFT") for name, value in fields.items()))
    chip.command(R.COMMAND_HASH)
    chip.send(b"".join(share(state, rng)) + blocks, last=True)
    output = chip.receive(3 * 8 * count)
    assert chip.wait() == DONE
    return [output[8 * count * i :][: 8 * count] for i in range(3)]


@pytest.mark.parametrize("blocks", [1, 3])
@pytest.mark.parametrize("count", [1, 4, 17, 25])
def test_a_plain_hash_in_shares(masked, rng, blocks, count):
    """MASK.CHAIN: a secret first block, then public ones. No share of the result is the result."""
    message = rng.randbytes(136 * blocks - 1)
    padded = message + b"\x9f"
    shares = hash_in_shares(masked, padded[:136] + bytes(64), padded[136:], rng, count=count)
    expected = hashlib.shake_256(message).digest(min(136, 8 * count))
    assert xor(*shares).startswith(expected)
    assert not set(words(b"".join(shares))) & set(words(expected))
    assert masked.holds(expected) == 0


def test_a_state_in_shares_must_come_three_times_and_needs_a_masked_build(masked, open_preset, rng):
    settings = 24 << R.HASH_ROUNDS_SHIFT | 17 << R.HASH_RATE_SHIFT | 25 << R.HASH_WORDS_SHIFT | R.HASH_IN_SHARES_MASK
    masked.write("HASH", settings)
    for size in (200, 400, 592):
        masked.command(R.COMMAND_HASH)
        masked.send(rng.randbytes(size), last=True)
        assert (masked.wait(), masked.read("ERROR", "FAILURE")) == (ERROR, R.FAILURE_FRAMING)
    plain = open_preset("default")
    plain.write("HASH", settings)
    assert plain.failure(R.COMMAND_HASH) == R.FAILURE_UNSUPPORTED


@pytest.mark.parametrize("n", TINY)
def test_the_unit_level_equals_the_outside_implementation(masked, n):
    params, key = TINY[n], outside.key(TINY[n])
    masked.call("sim_use_unit")
    assert masked.keygen(params, key[: 3 * n]) == key
    signature = masked.sign(params, key, MESSAGE[2:], deterministic=True)
    assert signature == outside.sign(params, key, MESSAGE)
    assert masked.verify(params, key, MESSAGE[2:], signature)


@pytest.mark.parametrize(("preset", "shuffled"), [("masked", False), ("hardened", True)])
def test_shuffling_changes_the_order_of_the_leaves_and_not_the_signature(open_preset, preset, shuffled):
    """FAULT.SHUFFLE: the order is that in which FORS's first leaves appear in the model."""
    params = ParameterSet(Family.SHAKE, 16, 1, 1, 5, 1, 2)
    key, functions = outside.key(params), outside.convert(params)
    signature = outside.sign(params, key, MESSAGE)
    secret, node = addresses.FORSPrfAddress(0, 0), addresses.FORSTreeAddress(0, 0)
    secret.keypair = node.keypair = outside.indices(params, key, MESSAGE, signature)[2]
    leaves = []
    for secret.index in range(2**params.a):
        node.index = secret.index
        leaves.append(functions.F(key[32:48], node, functions.PRF(key[32:48], key[:16], secret)))

    orders = set()
    for seed in range(6):
        chip, order = open_preset(preset), []
        chip.sim("entropy", Entropy.ON, seed)
        chip.load(params, key)
        chip.start_signing(R.COMMAND_SIGN_DETERMINISTIC)
        r = chip.receive_some(params.n)
        for _ in range(100):
            chip.sim("run", 40)
            order += [i for i, leaf in enumerate(leaves) if i not in order and chip.sim("find", leaf, 4)]
        assert len(order) >= len(leaves) - 1
        assert r + chip.receive(len(signature) - params.n) == signature
        orders.add(tuple(order))
    assert len(orders) > 2 if shuffled else len(orders) == 1
