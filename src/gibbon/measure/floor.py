"""The floor: the cycles that an operation would take if every lane did a needed hash round in every cycle."""

import functools
import math
from collections import Counter
from typing import Literal

from gibbon.config import Config
from gibbon.parameters import ASCON_XOFS, SHAKE256, Family, ParameterSet

Operation = Literal["keygen", "sign", "verify"]
OPERATIONS: tuple[Operation, ...] = ("keygen", "sign", "verify")


def lanes(config: Config, params: ParameterSet) -> int:
    return config.keccak_lanes if params.family is Family.SHAKE else config.sha2_lanes


def floor_cycles(config: Config, params: ParameterSet, operation: Operation, message_bytes: int = 32) -> float:
    per_cycle = lanes(config, params) * (config.keccak_rounds if params.family is Family.SHAKE else config.sha2_rounds)
    return hash_rounds(params, operation, message_bytes) / per_cycle


def hash_rounds(params: ParameterSet, operation: Operation, message_bytes: int = 32) -> float:
    """For a pure signature with no context. A SHA-512 round counts twice, because it occupies two lanes.

    Each value is computed once: a WOTS+ signature comes out of the chains that build its leaf.
    """
    p = params
    cost = _Shake(p) if p.family is Family.SHAKE else _Sha2(p)
    w, height, chains = 1 << p.lg_w, p.h // p.d, wots_chains(p)
    f, h = cost.tweakable(1), cost.tweakable(2)
    message = 2 + message_bytes

    if operation == "verify":
        fors = p.k * (f + p.a * h) + cost.tweakable(p.k)
        layer = expected_chain_steps(p.n, p.lg_w) * f + cost.tweakable(chains) + height * h
        return cost.set_up + cost.h_msg(message) + fors + p.d * layer
    # PRF costs the same as F, but the Keccak PRF takes no round of the SHA-2 lanes.
    prf, prf_msg = (0, 0) if p.keccak_prf else (f, cost.prf_msg(message))
    tree = (1 << height) * (chains * (prf + (w - 1) * f) + cost.tweakable(chains)) + ((1 << height) - 1) * h
    if operation == "keygen":
        return cost.set_up + tree
    fors = p.k * ((1 << p.a) * (prf + f) + ((1 << p.a) - 1) * h) + cost.tweakable(p.k)
    return cost.set_up + prf_msg + cost.h_msg(message) + fors + p.d * tree


def wots_chains(params: ParameterSet) -> int:
    return sum(_digits(params.n, params.lg_w))


def _digits(n: int, lg_w: int) -> tuple[int, int]:
    """len1 and len2 (FIPS 205, section 5)."""
    len1 = math.ceil(8 * n / lg_w)
    return len1, math.ceil((len1 * (2**lg_w - 1)).bit_length() / lg_w)


@functools.cache
def expected_chain_steps(n: int, lg_w: int) -> float:
    """The mean calls of F to verify one WOTS+ signature. The checksum's digits are not uniform."""
    w = 1 << lg_w
    len1, len2 = _digits(n, lg_w)
    # The checksum is the number of steps that the message's chains need.
    ways = Counter({0: 1})
    for _ in range(len1):
        ways, previous = Counter(), ways
        for total, count in previous.items():
            for steps in range(w):
                ways[total + steps] += count
    steps_in_all = sum(
        count * (total + sum(w - 1 - (total >> lg_w * digit) % w for digit in range(len2)))
        for total, count in ways.items()
    )
    return steps_in_all / ways.total()


class _Shake:
    """Rounds of each function of FIPS 205, section 11.1."""

    set_up = 0

    def __init__(self, params: ParameterSet) -> None:
        self._n, self._xof = params.n, params.xof

    def tweakable(self, values: int) -> int:
        # Ascon need not absorb PK.seed, the layer and the tree anew.
        return self._absorb(self._n + 32 + values * self._n - 32 * (self._xof in ASCON_XOFS))

    def prf_msg(self, size: int) -> int:
        return self._absorb(2 * self._n + size)

    def h_msg(self, size: int) -> int:
        return self._absorb(3 * self._n + size)

    def _absorb(self, size: int) -> int:
        if self._xof in ASCON_XOFS:
            return 12 + (8 if self._xof == "ascon-xofa" else 12) * (size // 8 + 1)
        return (24 if self._xof == SHAKE256 else 12) * (size // 136 + 1)


class _Sha2:
    """Rounds of each function of FIPS 205, section 11.2. The block that holds PK.seed is hashed once."""

    def __init__(self, params: ParameterSet) -> None:
        p = params
        self._n, self._wide = p.n, p.n > 16
        self._block = 128 if self._wide else 64
        self._digest = self._block // 2
        self._m = sum(math.ceil(bits / 8) for bits in (p.k * p.a, p.h - p.h // p.d, p.h // p.d))
        self.set_up = self._hash(0, wide=False) + (self._hash(0, wide=True) if self._wide else 0)

    def tweakable(self, values: int) -> int:
        return self._hash(22 + values * self._n, wide=self._wide and values > 1)

    def prf_msg(self, size: int) -> int:
        return sum(self._hash(self._block + rest, self._wide) for rest in (self._n + size, self._digest))

    def h_msg(self, size: int) -> int:
        mgf1 = math.ceil(self._m / self._digest) * self._hash(2 * self._n + self._digest + 4, self._wide)
        return self._hash(3 * self._n + size, self._wide) + mgf1

    @staticmethod
    def _hash(size: int, wide: bool) -> int:
        return 2 * 80 * math.ceil((size + 17) / 128) if wide else 64 * math.ceil((size + 9) / 64)
