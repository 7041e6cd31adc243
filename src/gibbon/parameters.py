"""Parameter sets and pre-hash functions, read from the C library's tables."""

import enum
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from gibbon import sources
from gibbon.errors import InputError


class Family(enum.IntEnum):
    """gibbon_family."""

    SHAKE = 0
    SHA2 = 1


@dataclass(frozen=True)
class ParameterSet:
    """The parameters of FIPS 205. The C library judges, at first use, whether a custom set is in range."""

    family: Family
    n: int
    h: int
    d: int
    a: int
    k: int
    lg_w: int
    name: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        if not isinstance(self.family, Family):
            raise InputError(f"family must be Family.SHAKE or Family.SHA2, not {self.family!r}")
        for name in ("n", "h", "d", "a", "k", "lg_w"):
            value = getattr(self, name)
            # The C struct holds bytes, into which a larger value would wrap.
            if type(value) is not int or not 0 < value < 256:
                raise InputError(f"parameter {name} = {value!r} is out of range")

    def __str__(self) -> str:
        numbers = f"n={self.n}, h={self.h}, d={self.d}, a={self.a}, k={self.k}, lg_w={self.lg_w}"
        return self.name or f"{self.family.name}({numbers})"


@dataclass(frozen=True)
class PreHash:
    """A pre-hash function of HashSLH-DSA."""

    name: str
    mode: int  # Its gibbon_mode, which is the last arc of its OID.
    digest_bytes: int

    def __str__(self) -> str:
        return self.name

    @property
    def hashlib_name(self) -> str:
        return re.sub("[-/]", "_", self.name.lower().replace("sha2-", "sha"))

    def fits(self, params: ParameterSet) -> bool:
        """Whether it resists collisions as well as the set's category requires (FIPS 205, section 10.2)."""
        return self.digest_bytes >= 2 * params.n


def _rows(table: str, macro: str) -> Iterator[list[str]]:
    text = (sources.ROOT / "lib/include" / table).read_text(encoding="utf-8")
    for row in re.findall(rf"^{macro}\((.*)\)$", text, re.MULTILINE):
        yield [cell.strip(' "') for cell in row.split(",")]


PARAMETER_SETS = {
    name: ParameterSet(Family[family], int(n), int(h), int(d), int(a), int(k), int(lg_w), name)
    for _, name, family, n, h, d, a, k, lg_w in _rows("gibbon_sets.def", "GIBBON_SET")
}
PREHASHES = {
    name: PreHash(name, int(arc), int(size)) for _, name, arc, size in _rows("gibbon_prehashes.def", "GIBBON_PREHASH")
}


def _fold(name: str) -> str:
    return re.sub(r"[-_/\s]", "", name.lower()).removeprefix("slhdsa")


def parameter_set(name: str | ParameterSet) -> ParameterSet:
    """The set with this name. Case, punctuation and the SLH-DSA prefix do not matter."""
    if isinstance(name, ParameterSet):
        return name
    for params in PARAMETER_SETS.values():
        if _fold(name) == _fold(params.name):
            return params
    raise InputError(f"unknown parameter set {name!r}; choose from {', '.join(PARAMETER_SETS)}")


def prehash_function(name: str | PreHash) -> PreHash:
    """The function with this ACVP name (SHA2-256) or common name (sha256)."""
    if isinstance(name, PreHash):
        return name
    for function in PREHASHES.values():
        if _fold(name) in (_fold(function.name), _fold(function.hashlib_name)):
            return function
    raise InputError(f"unknown pre-hash {name!r}; choose from {', '.join(PREHASHES)}")
