"""Volume: corrupted signatures, broken-off command sequences, and other power-up states."""

import random

import pytest
from keyed import KeyedChip
from stress import MESSAGE, Stress, answer, small_sets

from gibbon import Config, Engine, Family, ParameterSet
from gibbon.simulator import load_simulator

SLOW = pytest.mark.slow

# With a digest of 64 bits or more, a changed R does not lead to the same leaves by chance.
SETS = [ParameterSet(family, n, 4, 2, 5, 12, lg_w) for family in Family for n, lg_w in ((16, 4), (24, 3), (32, 2))]


def corrupted(signature, other, n, rng):
    data, at = bytearray(signature), rng.randrange(len(signature))
    value, second = (slice(start, start + n) for start in rng.sample(range(0, len(data), n), 2))
    match rng.choice(["bit"] * 4 + ["bytes", "zeros", "swap", "repeat", "splice", "shift", "length"]):
        case "bit":
            data[at] ^= 1 << rng.randrange(8)
        case "bytes":
            data[at : at + 8] = rng.randbytes(len(data[at : at + 8]))
        case "zeros":
            data[value] = bytes(n)
        case "swap":
            data[value], data[second] = data[second], data[value]
        case "repeat":
            data[value] = data[second]
        case "splice":
            data[value.start :] = other[value.start :]
        case "shift":
            data = data[:at] + data[at + 1 :] + b"\0"
        case _:
            data = rng.choice([data[:at], data + data[value]])
    return bytes(data) if data != signature else corrupted(signature, other, n, rng)


@pytest.mark.parametrize("count", [120, pytest.param(10_000, marks=SLOW)])
def test_no_corrupted_signature_is_accepted(chip, count):
    rng = random.Random(count)
    with Engine(on="host") as host:
        keys = [host.keygen(params, seed=rng.randbytes(3 * params.n)) for params in SETS]
        cases = [
            (key, host.sign(key, MESSAGE, deterministic=True), host.sign(key, b"", deterministic=True)) for key in keys
        ]
    for index in range(count):
        key, signature, other = cases[index % len(cases)]
        if index % 97 < len(cases):
            assert chip.verify(key.params, key.data, MESSAGE, signature)
        assert not chip.verify(key.params, key.data, MESSAGE, corrupted(signature, other, key.params.n, rng)), index


@pytest.mark.parametrize(
    ("preset", "sequences"),
    [
        ("default", 60),
        ("hardened", 15),
        pytest.param("default", 10_000, marks=SLOW),
        *(pytest.param(preset, 500, marks=SLOW) for preset in ("unit", "boot", "fast", "hardened")),
    ],
)
def test_an_operation_is_right_after_any_broken_off_sequence(open_preset, preset, sequences):
    Stress(open_preset(preset), Config.preset(preset), sequences).run(sequences)


@pytest.mark.parametrize(
    ("preset", "states"), [("default", 12), ("hardened", 4), pytest.param("default", 500, marks=SLOW)]
)
def test_results_and_cycles_do_not_depend_on_the_power_up_state(preset, states):
    config = Config.preset(preset)
    library, cycles, unreset = load_simulator(config), set(), set()
    for power_up in range(states):
        chip = KeyedChip(library, power_up=power_up)
        chip.sim("entropy", 0, 205)
        unreset.add(chip.sim("find", b"\xff" * 4, 4))
        for params in small_sets(config)[:2]:
            key, signature = answer(params)
            assert chip.sign(params, key, MESSAGE, deterministic=True) == signature
            assert chip.verify(params, key, MESSAGE, signature)
        cycles.add(chip.sim("cycles"))
        chip.sim("close")
    assert len(cycles) == 1
    assert len(unreset) > 1  # The chips did start differently.
