"""What `demo`, `bench` and `counts` check the hardware against: PyCryptodome, an independent implementation.

It has no user-defined sets and no Keccak PRF, so for those the reference is libgibbon on the host.
"""

import functools
import io

from Crypto.PublicKey import SLHDSA
from Crypto.Signature import slhdsa

from gibbon.engine import Engine
from gibbon.keys import PrivateKey, PublicKey
from gibbon.parameters import ParameterSet


class Signer:
    """The key of a seed, derived at first need."""

    def __init__(self, params: ParameterSet, seed: bytes) -> None:
        self._params, self._seed = params, seed
        self._outside = _is_outside(params)

    @functools.cached_property
    def key(self) -> PrivateKey:
        if self._outside:
            return PrivateKey(self._params, self._outside_key.sk)
        with Engine(on="host") as host:
            return host.keygen(self._params, seed=self._seed)

    def sign(self, message: bytes, addrnd: bytes) -> bytes:
        if self._outside:
            return slhdsa.new(self._outside_key, randfunc=lambda _: addrnd).sign(message)
        with Engine(on="host") as host:
            return host.sign(self.key, message, addrnd=addrnd)

    @functools.cached_property
    def _outside_key(self) -> SLHDSA.SLHDSAKey:
        return SLHDSA.generate(param_set=SLHDSA.ParamSet(self._params.name), randfunc=io.BytesIO(self._seed).read)


def name(params: ParameterSet) -> str:
    return "PyCryptodome" if _is_outside(params) else "libgibbon on the host"


def _is_outside(params: ParameterSet) -> bool:
    return (params.standard or params.draft) and not params.keccak_prf


def verify(key: PublicKey, message: bytes, signature: bytes) -> bool:
    if not _is_outside(key.params):
        with Engine(on="host") as host:
            return host.verify(key, message, signature)
    verifier = slhdsa.new(SLHDSA.construct(param_set=SLHDSA.ParamSet(key.params.name), pk=key.data))
    try:
        verifier.verify(message, signature)
    except ValueError:
        return False
    return True
