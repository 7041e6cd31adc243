"""Seeded random hardware against libgibbon's software back end. Each seed costs a simulator build."""

import contextlib
import dataclasses
import itertools
import random

import pytest

from gibbon import Config, Engine, Family, InputError, ParameterSet
from gibbon.targets import TARGETS
from gibbon.targets.engine import EngineDevice

QUICK_SEEDS = (8, 10)  # All levels on five SHA-2 lanes; Keccak with no chain loop.
SEEDS = range(52)
FIRST_PROTECTED_SEED = 40
FIRST_PROTECTED_SEED = 25
SETS_EACH = 6


def open_with_registers(config, progress):
    return EngineDevice(config, progress, stream_ports=False)


def open_unit(config, progress):
    device = open_with_registers(config, progress)
    assert device.call("gibbon_sim_use_unit").name == "OK"
    return device


# Every way into one simulator of gibbon_top.
WAYS = (
    TARGETS["engine"],
    dataclasses.replace(TARGETS["engine"], name="registers", open=open_with_registers),
    dataclasses.replace(TARGETS["soc-unit"], name="unit", open=open_unit),
)


def random_set(rng):
    d = rng.randint(1, 3)
    n, lg_w = rng.choice([16, 24, 32]), rng.choice([2, 3, 4])
    return ParameterSet(
        rng.choice(list(Family)), n, d * rng.randint(1, 4), d, rng.randint(1, 6), rng.randint(1, 10), lg_w
    )


def random_protections(rng):
    masked, redundant, shuffle = rng.choice([each for each in itertools.product([False, True], repeat=3) if any(each)])
    lane = {"keccak_lanes": 1, "keccak_rounds": 1} if masked else {}
    return {"masked": masked, "redundant": redundant, "shuffle": shuffle, **lane}


def random_config(seed):
    rng = random.Random(seed)

    def mostly():
        return rng.random() < 0.7

    while True:
        protections = random_protections(rng) if seed >= FIRST_PROTECTED_SEED else {}
        chain_loop = mostly()
        lanes = (
            [rng.choice([0, 0, 1, 2, 3, rng.randint(4, 8)]) for _ in Family] if chain_loop else rng.sample([0, 1], 2)
        )
        with contextlib.suppress(InputError):
            fields = {
                "keccak_lanes": lanes[0],
                "keccak_rounds": rng.choice([1, 2, 3, 4, 6]),
                "sha2_lanes": lanes[1],
                "sha2_rounds": rng.choice([1, 2]),
                "max_n": rng.choice([16, 24, 32]),
                "engine": mostly(),
                "hash_unit": not mostly(),
                "plain_hash": mostly(),
                "signing": mostly(),
                "any_lg_w": mostly(),
                "chain_loop": chain_loop,
                "in_fifo_words": 1 << rng.randint(0, 6),
                "out_fifo_words": 1 << rng.randint(0, 6),
                "only_set": None if mostly() else random_set(rng),
            }
            config = Config(**fields | protections)
            if config.engine or config.hash_unit:
                return protected(config, rng) if seed >= FIRST_PROTECTED_SEED else config


def protected(config, rng):
    """With each protection at random, where the rest of the configuration allows it."""
    for change in ({"masked": True, "keccak_lanes": 1, "keccak_rounds": 1}, {"redundant": True}, {"shuffle": True}):
        with contextlib.suppress(InputError):
            config = dataclasses.replace(config, **change) if rng.random() < 0.4 else config
    return config


def supported_set(config, rng):
    while not config.supports(params := config.only_set or random_set(rng)):
        pass
    return dataclasses.replace(params, keccak_prf=config.masked and params.family is Family.SHA2)


def test_the_seeds_vary_every_field_but_the_xof():
    """tests/study varies that."""
    configs = [vars(random_config(seed)) for seed in SEEDS]
    assert [name for name in configs[0] if len({config[name] for config in configs}) < 2] == ["xof"]


@pytest.mark.parametrize(
    "seed", [pytest.param(seed, marks=[pytest.mark.slow] * (seed not in QUICK_SEEDS)) for seed in SEEDS]
)
def test_random_hardware_agrees_with_the_host(seed):
    config, rng = random_config(seed), random.Random(seed)
    print(config)
    for way in (way for way in WAYS if getattr(config, way.level)):
        with Engine(config, on=way) as engine, Engine(on="host") as host:
            for _ in range(SETS_EACH):
                params = supported_set(config, rng)
                key_seed, message = rng.randbytes(3 * params.n), rng.randbytes(rng.randrange(300))
                mode = {
                    "context": rng.randbytes(rng.randrange(9)),
                    "prehash": rng.choice([None, "SHA2-512", "SHAKE-256"]),
                }
                addrnd, key = rng.randbytes(params.n), host.keygen(params, seed=key_seed)
                signature = host.sign(key, message, addrnd=addrnd, **mode)
                if config.signing:
                    assert engine.keygen(params, seed=key_seed) == key, (way.name, params)
                    assert engine.sign(key, message, addrnd=addrnd, **mode) == signature, (way.name, params)
                assert engine.verify(key, message, signature, **mode), (way.name, params)
                damaged = bytearray(signature)
                damaged[rng.randrange(params.n, len(damaged))] ^= 1
                assert not engine.verify(key, message, damaged, **mode), (way.name, params)
