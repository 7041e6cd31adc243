"""Seeded operations on one device, each checked against a reference. `bench` and `counts` report on them."""

import dataclasses
import itertools
import random
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from gibbon import reference
from gibbon.config import Config
from gibbon.engine import Engine
from gibbon.errors import InputError
from gibbon.keys import PublicKey
from gibbon.measure.floor import OPERATIONS, Operation, hash_rounds
from gibbon.parallel import run_on_engines
from gibbon.parameters import ParameterSet
from gibbon.targets import Progress, Target, choose_target

MESSAGE_BYTES = 32
SIGNATURES = 8

# Four times those of SHA2-256s. Beyond it, a PC takes minutes for a signature.
_MOST_SIGNING_ROUNDS = 10**9
# Calls of PRF_msg and H_msg.
_MESSAGE_HASHES: dict[Operation, int] = {"keygen": 0, "sign": 2, "verify": 1}

Result = TypeVar("Result")


@dataclass(frozen=True)
class Cost:
    """Of one operation, or the mean of several."""

    operation: Operation
    seconds: float
    cycles: float | None  # None on the host.
    counts: dict[str, float] | None  # gibbon_sim_counts; None where no lane works.

    @property
    def hashes(self) -> float | None:
        """Calls of all six functions of FIPS 205, section 4.1."""
        if self.counts is None:
            return None
        return sum(self.counts[name] for name in ("prf", "f", "h", "t")) + _MESSAGE_HASHES[self.operation]


class WrongResultError(Exception):
    """The device and the reference disagree."""


def has_sample_signatures(params: ParameterSet) -> bool:
    """If not, verification is measured on random bytes, which take the same work and must be rejected."""
    return hash_rounds(params, "sign") <= _MOST_SIGNING_ROUNDS


class Runs:
    """Inputs depend on the set alone, so the figures repeat, on every target and whatever else is measured."""

    def __init__(
        self, engine: Engine, params: ParameterSet, signatures: int, message_bytes: int = MESSAGE_BYTES
    ) -> None:
        self._engine, self.params = engine, params
        self._generator = random.Random(params.name)
        self._seed = self._generator.randbytes(3 * params.n)
        self._signer = reference.Signer(params, self._seed)
        self._inputs = [self._input(message_bytes) for _ in range(signatures)]

    def cost(self, operation: Operation) -> Cost:
        if operation == "keygen":
            return self._keygen()
        if operation == "sign":
            return self._sign(*self._inputs[0])
        return _mean([self._verify(message, addrnd) for message, addrnd in self._inputs])

    def long_verification(self, extra_bytes: int) -> Cost:
        return self._verify(*self._input(MESSAGE_BYTES + extra_bytes))

    def _input(self, size: int) -> tuple[bytes, bytes]:
        return self._generator.randbytes(size), self._generator.randbytes(self.params.n)

    def _keygen(self) -> Cost:
        key, cost = self._timed("keygen", lambda: self._engine.keygen(self.params, seed=self._seed))
        self._check(key == self._signer.key, "the key differs from the reference's")
        return cost

    def _sign(self, message: bytes, addrnd: bytes) -> Cost:
        key = self._signer.key
        signature, cost = self._timed("sign", lambda: self._engine.sign(key, message, addrnd=addrnd))
        self._check(signature == self._signer.sign(message, addrnd), "the signature differs from the reference's")
        return cost

    def _verify(self, message: bytes, addrnd: bytes) -> Cost:
        if genuine := has_sample_signatures(self.params):
            # The RTL would take minutes to make this many signatures with an s set.
            key, signature = self._signer.key.public_key, self._signer.sign(message, addrnd)
            failure = f"the reference's signature of {len(message)} bytes does not verify"
        else:
            key = PublicKey(self.params, self._seed[self.params.n :])
            signature = random.Random(addrnd).randbytes(self._engine.signature_bytes(self.params))
            failure = "random bytes verify as a signature"
        valid, cost = self._timed("verify", lambda: self._engine.verify(key, message, signature))
        self._check(valid == genuine, failure)
        return cost

    def _timed(self, operation: Operation, call: Callable[[], Result]) -> tuple[Result, Cost]:
        self._engine.start()  # Which is not to be timed.
        start = time.perf_counter()
        result = call()
        seconds = time.perf_counter() - start
        counts = self._engine.counts
        return result, Cost(operation, seconds, self._engine.cycles, dataclasses.asdict(counts) if counts else None)

    def _check(self, holds: bool, failure: str) -> None:
        if not holds:
            raise WrongResultError(f"{self.params}: {failure}")


@dataclass(frozen=True)
class Plan:
    """What to measure, and where."""

    config: Config
    sets: Sequence[ParameterSet]
    on: str | None = None
    operations: Sequence[Operation] = OPERATIONS
    signatures: int = SIGNATURES  # Verification is the mean over this many.

    def __post_init__(self) -> None:
        if not self.sets or not self.operations or self.signatures < 1:
            raise InputError("a measurement needs at least one parameter set, one operation and one signature")
        if unknown := [name for name in self.operations if name not in OPERATIONS]:
            raise InputError(f"unknown operation {unknown[0]!r}; choose from {', '.join(OPERATIONS)}")
        for params, operation in itertools.product(self.sets, self.operations):
            self.target.require(self.config, params, operation)
        with Engine(self.config, on=self.on) as engine:
            for params in self.sets:
                engine.signature_bytes(params)  # Refuses a set that is out of range.

    @property
    def target(self) -> Target:
        return choose_target(self.config, self.on)

    def least_cycles(self) -> float:
        return sum(map(self._least, self.sets))

    def run(
        self, measure: Callable[[Runs], Result], threads: int | None, progress: Progress | None
    ) -> tuple[list[Result], list[str]]:
        """The results of the sets where the device agrees with the reference, and a line for each of the others."""

        def attempt(engine: Engine, params: ParameterSet) -> Result | WrongResultError:
            try:
                return measure(Runs(engine, params, self.signatures))
            except WrongResultError as error:
                return error

        outcomes = run_on_engines(
            attempt, self.sets, cost=self._least, config=self.config, on=self.on, threads=threads, progress=progress
        )
        failures = [str(outcome) for outcome in outcomes if isinstance(outcome, WrongResultError)]
        return [outcome for outcome in outcomes if not isinstance(outcome, WrongResultError)], failures

    def _least(self, params: ParameterSet) -> float:
        runs = {name: self.signatures if name == "verify" else 1 for name in self.operations}
        return sum(
            count * self.target.least_cycles(self.config, params, name, MESSAGE_BYTES) for name, count in runs.items()
        )


def _mean(costs: Sequence[Cost]) -> Cost:
    cycles = [cost.cycles for cost in costs if cost.cycles is not None]
    counts = [cost.counts for cost in costs if cost.counts is not None]
    return Cost(
        costs[0].operation,
        statistics.fmean(cost.seconds for cost in costs),
        statistics.fmean(cycles) if cycles else None,
        {name: statistics.fmean(each[name] for each in counts) for name in counts[0]} if counts else None,
    )
