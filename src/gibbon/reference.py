"""PyCryptodome's SLH-DSA: the independent implementation that `demo` and `bench` check the hardware against."""

from Crypto.PublicKey import SLHDSA
from Crypto.Signature import slhdsa

from gibbon.keys import PrivateKey, PublicKey


class Signer:
    """Raises ValueError for a key whose PK.root is wrong."""

    def __init__(self, key: PrivateKey) -> None:
        self._key = SLHDSA.construct(param_set=SLHDSA.ParamSet(key.params.name), sk=key.data)

    def sign(self, message: bytes, addrnd: bytes) -> bytes:
        return slhdsa.new(self._key, randfunc=lambda _: addrnd).sign(message)


def verify(key: PublicKey, message: bytes, signature: bytes) -> bool:
    verifier = slhdsa.new(SLHDSA.construct(param_set=SLHDSA.ParamSet(key.params.name), pk=key.data))
    try:
        verifier.verify(message, signature)
    except ValueError:
        return False
    return True
