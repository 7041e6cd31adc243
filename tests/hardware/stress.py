"""Random register traffic that breaks off anywhere, each time followed by an operation that must be right."""

import contextlib
import ctypes
import functools
import hashlib
import random

from chip import R, dirty, sized
from traffic import Traffic

from gibbon import Engine, Family, ParameterSet
from gibbon.parameters import ASCON_XOFS, PREHASHES
from gibbon.simulator.binding import Entropy, Platform

MESSAGE = bytes(range(150))


@functools.cache
def answer(params):
    """A key and its signature, from the host's library, which other tests hold to outside implementations."""
    with Engine(on="host") as host:
        key = host.keygen(params, seed=random.Random(params.name).randbytes(3 * params.n))
        return key.data, host.sign(key, MESSAGE, deterministic=True)


def small_sets(config):
    """One for each family and n that the build has, and each lg w among them."""
    sets = []
    for index, n in enumerate(range(16, config.max_n + 1, 8)):
        shape = (n, 4 if n == 16 else 2, 2, 3, 3, 2 + index if config.any_lg_w else 4)
        sets += [
            ParameterSet(Family.SHAKE, *shape, xof=config.xof),
            ParameterSet(Family.SHA2, *shape, keccak_prf=config.masked),
        ]
    return list(filter(config.supports, sets))


class BrokenOff(Exception):  # noqa: N818
    pass


class Stress(Traffic):
    def __init__(self, chip, config, seed):
        self.config, self.sets = config, small_sets(config)
        super().__init__(chip, self.sets[0], answer(self.sets[0])[0], seed, seal=False)
        self.accesses_left = None

    def run(self, sequences):
        for _ in range(sequences):
            self.trace.clear()
            self.disturb()
            self.end()
            self.check()

    def read(self, offset):
        self.count_access()
        return super().read(offset)

    def write(self, register, value):
        self.count_access()
        super().write(register, value)

    def count_access(self):
        self.accesses_left -= 1
        if self.accesses_left < 0:
            raise BrokenOff

    def disturb(self):
        chip, rng = self.chip, self.rng
        self.params = rng.choice(self.sets)
        self.key = answer(self.params)[0]
        chip.hold(self.params, self.key)
        chip.sim("entropy", Entropy.ON, rng.getrandbits(64))
        if self.config.signing and rng.random() < 0.7:
            chip.load(self.params, self.key)
        self.accesses_left = rng.randrange(rng.choice([30, 300, 3000]))
        with contextlib.suppress(BrokenOff):
            for _ in range(rng.randint(1, 3)):
                rng.choice([self.command, self.command, self.unit, self.hash, self.verify, self.noise])()
        chip.sim("run", rng.randrange(rng.choice([4, 400])))

    def end(self):
        chip, how = self.chip, self.rng.choice(["abort"] * 4 + ["zeroize", "zeroize", "reset", "escalate"])
        if how == "escalate":
            chip.sim("escalate")
            chip.sim("run", self.rng.randrange(300))
            assert chip.read("STATUS", "ALERT")
        if how in ("reset", "escalate"):
            chip.sim("reset")
        else:
            chip.write("COMMAND", R.COMMAND_ABORT if how == "abort" else R.COMMAND_ZEROIZE)
        chip.sim("run", 260)
        kept = R.STATUS_KEY_VALID_MASK | R.STATUS_SEALED_MASK if how == "abort" else 0
        assert chip.read("STATUS") & ~kept == 0

    def check(self):
        chip, config, rng = self.chip, self.config, self.rng
        params = rng.choice(self.sets)
        key, signature = answer(params)
        if config.hash_unit and (not config.engine or rng.random() < 0.2):
            chip.call("sim_use_unit")
        else:
            chip.call("init", ctypes.cast(chip.handle, ctypes.POINTER(Platform)))
        sealed = chip.read("STATUS", "SEALED")
        operation = rng.choice(
            ["verify"] + ["keygen", "sign"] * (config.signing and not sealed) + ["hash"] * config.plain_hash
        )
        if operation == "verify":
            assert chip.verify(params, key, MESSAGE, signature)
        elif operation == "keygen":
            assert chip.keygen(params, key[: 3 * params.n]) == key
        elif operation == "sign":
            assert chip.sign(params, key, MESSAGE, deterministic=True) == signature
        else:
            self.check_hash(params)
        if sealed:
            chip.call("zeroize")

    def check_hash(self, params):
        data, out = self.rng.randbytes(self.rng.randrange(400)), dirty(32)
        if params.xof in ASCON_XOFS:
            with Engine(on="host") as host:
                code, expected = 15, host.hash(params.xof, data)
        else:
            function = PREHASHES[
                "SHA3-256" if params.family is Family.SHAKE else "SHA2-256" if params.n == 16 else "SHA2-512/256"
            ]
            code, expected = function.mode, hashlib.new(function.hashlib_name, data).digest()
        self.chip.call("hash_bytes", code, *sized(data), *sized(out))
        assert out.raw == expected
