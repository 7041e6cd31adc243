"""Keys as values: a parameter set and the raw bytes of FIPS 205, section 9.1."""

from dataclasses import dataclass, field

from gibbon.errors import InputError
from gibbon.parameters import ParameterSet, PreHash


def _check_length(kind: str, params: ParameterSet, data: bytes, parts: int) -> None:
    if len(data) != parts * params.n:
        raise InputError(f"a {kind} key of {params} has {parts * params.n} bytes, not {len(data)}")


@dataclass(frozen=True)
class PublicKey:
    params: ParameterSet
    data: bytes  # PK.seed, PK.root
    prehash: PreHash | None = None  # Set when a HashSLH-DSA identifier binds the key to one function.

    def __post_init__(self) -> None:
        _check_length("public", self.params, self.data, 2)
        object.__setattr__(self, "params", self.params.public)

    @property
    def public_key(self) -> "PublicKey":
        return self


@dataclass(frozen=True)
class PrivateKey:
    params: ParameterSet
    data: bytes = field(repr=False)  # SK.seed, SK.prf, PK.seed, PK.root
    prehash: PreHash | None = None

    def __post_init__(self) -> None:
        _check_length("private", self.params, self.data, 4)

    @property
    def public_key(self) -> PublicKey:
        return PublicKey(self.params, self.data[2 * self.params.n :], self.prehash)


@dataclass(frozen=True)
class SealedKey:
    """Stands for the private key that an Engine's hardware holds, from `seal` or `sideload` until `zeroize`."""

    params: ParameterSet
    public_key: PublicKey

    @property
    def prehash(self) -> PreHash | None:
        return self.public_key.prehash


Key = PublicKey | PrivateKey
