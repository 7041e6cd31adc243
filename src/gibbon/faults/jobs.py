"""The calls of libgibbon that a campaign disturbs. The software back end makes their keys and signatures."""

import dataclasses
import random
from dataclasses import dataclass
from typing import Literal

from gibbon.engine import Engine
from gibbon.keys import Key, PrivateKey, PublicKey
from gibbon.parameters import ParameterSet

Operation = Literal["sign", "verify"]

MESSAGE_BYTES = 32


@dataclass(frozen=True)
class Job:
    case: str
    key: Key  # Private to sign, public to verify.
    message: bytes
    signature: bytes  # The right one when signing, and an invalid one when verifying.
    addrnd: bytes
    entropy_seed: int
    stream_ports: bool = False

    @property
    def signing(self) -> bool:
        return isinstance(self.key, PrivateKey)

    def __str__(self) -> str:
        return f"{self.case}, through the {'stream ports' if self.stream_ports else 'registers'}"


def make_jobs(operation: Operation, params: ParameterSet, seed: int) -> list[Job]:
    rng = random.Random(seed)
    with Engine(on="host") as host:
        key = host.keygen(params, seed=rng.randbytes(3 * params.n))
        message, addrnd = rng.randbytes(MESSAGE_BYTES), rng.randbytes(params.n)
        good = Job("signing", key, message, host.sign(key, message, addrnd=addrnd), addrnd, rng.getrandbits(64))
        cases = [good] if operation == "sign" else _invalid_cases(host, key, good, rng)
    return [dataclasses.replace(case, stream_ports=ports) for case in cases for ports in (False, True)]


def _invalid_cases(host: Engine, key: PrivateKey, good: Job, rng: random.Random) -> list[Job]:
    """Each is one bit away from being valid."""
    n, public = key.params.n, dataclasses.replace(good, key=key.public_key)

    def flipped(data: bytes) -> bytes:
        return (int.from_bytes(data) ^ 1 << rng.randrange(8 * len(data))).to_bytes(len(data))

    def near_miss() -> Job:
        """H_msg covers PK.root, so the signature is made for the changed key. It then leads to the true root."""
        changed = PublicKey(key.params, key.public_key.data[:n] + flipped(key.public_key.data[n:]))
        randomizer = good.signature[:n]
        signature = host.sign_digest(key, randomizer, host.message_digest(changed, good.message, randomizer))
        return dataclasses.replace(good, case="near miss", key=changed, signature=signature)

    makers = (
        near_miss,
        lambda: dataclasses.replace(public, case="changed message", message=flipped(good.message)),
        lambda: dataclasses.replace(public, case="changed signature", signature=flipped(good.signature)),
    )
    # A small set has so few digests that a changed message may still verify.
    return [
        next(job for job in iter(make, None) if not host.verify(job.key, job.message, job.signature)) for make in makers
    ]
