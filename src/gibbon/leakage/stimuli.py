"""Each trace's class and inputs, which follow from the seed and the trace's number."""

import contextlib
import hashlib
from typing import Self

from gibbon.campaign.runner import run_seed
from gibbon.engine import Engine
from gibbon.leakage.bench import MESSAGE_BYTES, Request
from gibbon.leakage.experiment import WINDOWS, Experiment
from gibbon.simulator.binding import Params


def is_fixed(seed: int, index: int) -> bool:
    """Each pair of traces has one of each class, in random order."""
    return (_draw(seed, "class", index // 2, 1)[0] ^ index) % 2 == 0


def _draw(seed: int, name: str, index: int | None, size: int) -> bytes:
    """With no index, the value that all traces share."""
    return hashlib.shake_128(f"{seed} {name} {index}".encode()).digest(size)


def _xor(first: bytes, second: bytes) -> bytes:
    return (int.from_bytes(first) ^ int.from_bytes(second)).to_bytes(len(first))


class Stimuli(contextlib.ExitStack):
    def __init__(self, experiment: Experiment) -> None:
        super().__init__()
        self._experiment = experiment

    def __enter__(self) -> Self:
        self._host = self.enter_context(Engine(on="host"))
        return self

    def request(self, index: int) -> Request:
        experiment = self._experiment
        seed, n = experiment.seed, experiment.params.n
        whole = experiment.window == "signature"
        secrets = _draw(seed, "secrets", None if is_fixed(seed, index) else index, 2 * n)
        public = _draw(seed, "public", index if whole else None, 3 * n + MESSAGE_BYTES)
        # A short window never checks PK.root, and the true one would tell the classes apart.
        public_key, addrnd, message = public[: 2 * n], public[2 * n : 3 * n], public[3 * n :]
        if whole:
            public_key = self._host.keygen(experiment.params, seed=secrets + public_key[:n]).public_key.data
        if experiment.key_in_shares:
            masks = _draw(seed, "key masks", index, 4 * n) if experiment.masks else bytes(4 * n)
            secrets = _xor(secrets, _xor(masks[: 2 * n], masks[2 * n :])) + masks

        request = Request(
            entropy_seed=run_seed(seed, index),
            window=WINDOWS.index(experiment.window),
            masks=experiment.masks,
            with_key_load=experiment.with_key_load,
            key_in_shares=experiment.key_in_shares,
            params=Params.of(experiment.params),
        )
        for field, value in ((request.key, secrets + public_key), (request.addrnd, addrnd), (request.message, message)):
            field[: len(value)] = value
        return request
