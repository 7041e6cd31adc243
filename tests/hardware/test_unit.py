"""The hash-unit level, driven through its registers."""

import outside
import pytest
from chip import DONE, ERROR, R, sized
from slhdsa.lowlevel import addresses

from gibbon.simulator.binding import Params

WOTS_HASH, WOTS_PK, TREE, FORS_TREE, FORS_ROOTS, WOTS_PRF, FORS_PRF = range(7)


def await_job(chip):
    assert any(chip.read("STATUS", "JOB_READY") for _ in range(50_000))


def give(chip, operation, adrs_type=0, first=0, second=0, result=0, words=(0, 0, 0)):
    await_job(chip)
    for register, value in zip(("KEY_PAIR", "CHAIN_OR_HEIGHT", "HASH_OR_INDEX"), words, strict=True):
        chip.write(f"ADRS_{register}", value)
    chip.write("JOB", operation | adrs_type << 4 | first << 8 | second << 16 | result << 24)


def read_slot(chip, slot, n):
    give(chip, R.UNIT_READ, first=slot)
    return chip.receive(n)


def open_keyed(chip, c):
    chip.call("load_key", Params.of(c.params), *sized(c.key))
    chip.command(R.COMMAND_OPEN_UNIT)


def test_random_jobs_on_few_slots_run_as_if_one_by_one(chip, case, rng):
    """Jobs overlap in the lanes, and here they keep reading and writing each other's slots."""
    c, n, functions = case, case.params.n, outside.convert(case.params)
    sk_seed, _, pk_seed, _ = outside.split(c.params, c.key)
    layer, tree, slots = rng.randrange(32), rng.getrandbits(64), dict.fromkeys(range(235, 240), bytes(n))
    open_keyed(chip, c)
    for register, value in (("LAYER", layer), ("TREE_LOW", tree % 2**32), ("TREE_HIGH", tree >> 32)):
        chip.write(f"ADRS_{register}", value)

    for _ in range(600):
        first, second, result = rng.choices(list(slots), k=3)
        words = key_pair, height, index = rng.getrandbits(25), rng.getrandbits(8), rng.getrandbits(31)
        node = addresses.FORSTreeAddress(layer, tree)
        node.keypair, node.height, node.index = words
        match rng.choice(["write", "read", "chain", "chain", "leaf", "pair", "list"]):
            case "write":
                slots[first] = rng.randbytes(n)
                give(chip, R.UNIT_WRITE, first=first)
                chip.send(slots[first])
            case "read":
                assert read_slot(chip, first, n) == slots[first]
            case "chain":
                start, link = rng.randrange(16), addresses.WOTSHashAddress(layer, tree)
                steps, value = rng.randrange(16 - start), slots[first]
                link.keypair, link.chain = key_pair, height
                for link.hash in range(start, start + steps + 1):
                    value = functions.F(pk_seed, link, value)
                slots[result] = value
                give(chip, R.UNIT_CHAIN, WOTS_HASH, first, steps, result, (key_pair, height, start))
            case "leaf":
                secret = addresses.FORSPrfAddress(layer, tree)
                secret.keypair, secret.index, node.height = key_pair, index, 0
                slots[result] = functions.F(pk_seed, node, functions.PRF(pk_seed, sk_seed, secret))
                give(chip, R.UNIT_CHAIN, FORS_PRF, 0, 1, result, (key_pair, 0, index))
            case "pair":
                slots[result] = functions.H(pk_seed, node, slots[first] + slots[second])
                give(chip, R.UNIT_PAIR, FORS_TREE, first, second, result, words)
            case "list":
                first, second = sorted((first, second))
                slots[result] = functions.Tl(pk_seed, node, b"".join(slots[i] for i in range(first, second + 1)))
                give(chip, R.UNIT_LIST, FORS_TREE, first, second, result, words)
    give(chip, R.UNIT_CLOSE)
    assert chip.wait() == DONE


def test_no_slot_shows_what_came_before(chip, case):
    c = case
    chip.call("load_key", Params.of(c.params), *sized(c.key))
    chip.command(R.COMMAND_SIGN_DETERMINISTIC)
    for _ in range(2):
        chip.send(c.formatted, last=True)
    assert chip.receive(len(c.signature)) == c.signature
    chip.wait()
    chip.command(R.COMMAND_OPEN_UNIT_PUBLIC, outside.SMALL[2])
    chip.send(bytes(24))
    assert not any(any(read_slot(chip, slot, 24)) for slot in range(240))


@pytest.mark.parametrize(
    "job",
    [
        (R.UNIT_READ, 0, 240),
        (R.UNIT_READ, 0, 241),
        (R.UNIT_WRITE, 0, 255),
        (R.UNIT_PAIR, TREE, 0, 240),
        (R.UNIT_PAIR, TREE, 0, 0, 240),
        (R.UNIT_PAIR, 7),
        (R.UNIT_LIST, WOTS_PK, 2, 1),
        (R.UNIT_CHAIN, WOTS_HASH, 0, 16),
        (R.UNIT_CHAIN, WOTS_HASH, 0, 1, 0, (0, 0, 15)),
        (R.UNIT_CHAIN, FORS_PRF, 0, 2),
        (R.UNIT_CHAIN, FORS_TREE, 0, 1),
        (6,),
    ],
    ids=str,
)
def test_a_job_out_of_range_is_refused(chip, case, job):
    """Slots 240 and 241 would wrap round to SK.seed and SK.prf."""
    open_keyed(chip, case)
    give(chip, *job)
    assert (chip.sim("interrupts"), chip.read("ERROR", "REFUSAL")) == (ERROR, R.REFUSAL_JOB)
    chip.sim("run", 300)
    assert chip.sim("output_cycles") == 0
    assert read_slot(chip, 0, case.params.n) == bytes(case.params.n)


def test_prf_needs_the_unit_opened_with_the_key(chip, case):
    chip.command(R.COMMAND_OPEN_UNIT)
    assert (chip.wait(), chip.read("ERROR", "FAILURE")) == (ERROR, R.FAILURE_NO_KEY)
    chip.call("load_key", Params.of(case.params), *sized(case.key))
    chip.command(R.COMMAND_OPEN_UNIT_PUBLIC)
    chip.send(bytes(case.params.n))
    give(chip, R.UNIT_CHAIN, WOTS_PRF)
    assert chip.read("ERROR", "REFUSAL") == R.REFUSAL_JOB
    assert read_slot(chip, 0, case.params.n) == bytes(case.params.n)


def test_jobs_do_not_disturb_the_engine(chip, case, rng):
    c = case
    chip.call("load_key", Params.of(c.params), *sized(c.key))
    chip.command(R.COMMAND_SIGN_DETERMINISTIC)
    for _ in range(2):
        chip.send(c.formatted, last=True)
    for _ in range(200):
        chip.write(rng.choice(["JOB", "HASH", "ADRS_LAYER", "ADRS_TREE_LOW", "ADRS_KEY_PAIR"]), rng.getrandbits(32))
    assert chip.read("ERROR", "REFUSAL") == R.REFUSAL_JOB
    assert chip.receive(len(c.signature)) == c.signature


def test_an_abort_in_the_cycle_that_frees_a_read_leaves_nothing_to_emit(chip):
    """The READ waits for its slot's chain, and the abort comes in each cycle around that chain's end."""
    params = outside.SMALL[0]
    for delay in range(150, 230):
        chip.command(R.COMMAND_OPEN_UNIT_PUBLIC, params)
        chip.send(bytes(params.n))
        give(chip, R.UNIT_CHAIN, second=15)
        give(chip, R.UNIT_READ)
        chip.sim("run", delay)
        chip.write("COMMAND", R.COMMAND_ABORT)
        shown = chip.sim("output_cycles")
        chip.wait()
        chip.sim("run", 10)
        assert chip.sim("output_cycles") == shown, delay
    assert shown  # The later aborts came after the READ had begun.
