"""Parameter sets and pre-hash functions, read from the C library's tables."""

import enum
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from gibbon import sources
from gibbon.errors import InputError

KECCAK_PRF = "+keccak-prf"

# What a SHAKE set can run on, each with its gibbon_family. Only the first is standard.
SHAKE256 = "shake256"
XOFS = {SHAKE256: 0, "turboshake256": 3, "ascon-xof": 4, "ascon-xofa": 5, "ascon-xof128": 6}
ASCON_XOFS = tuple(name for name in XOFS if name.startswith("ascon"))

_NUMBERS = ("n", "h", "d", "a", "k", "lg_w")
_EXAMPLE = "SHAKE:n=16,h=4,d=2,a=3,k=4,lg_w=4"


class Family(enum.IntEnum):
    """The hash functions that a verifier sees."""

    SHAKE = 0
    SHA2 = 1


@dataclass(frozen=True)
class ParameterSet:
    """The parameters of FIPS 205. The C library judges, at first use, whether a user-defined set is in range."""

    family: Family
    n: int
    h: int
    d: int
    a: int
    k: int
    lg_w: int
    keccak_prf: bool = field(default=False, kw_only=True)  # A SHA2 set whose PRF and PRF_msg are SHAKE's.
    xof: str = field(default=SHAKE256, kw_only=True)  # What takes SHAKE256's place in a SHAKE set.

    def __post_init__(self) -> None:
        if not isinstance(self.family, Family):
            raise InputError(f"family must be Family.SHAKE or Family.SHA2, not {self.family!r}")
        for name in _NUMBERS:
            value = getattr(self, name)
            # The C struct holds bytes, into which a larger value would wrap.
            if type(value) is not int or not 0 < value < 256:
                raise InputError(f"parameter {name} = {value!r} is out of range")
        if self.keccak_prf and self.family is not Family.SHA2:
            raise InputError(f"{KECCAK_PRF} is for the SHA2 sets; a SHAKE set has that PRF already")
        if self.xof not in (XOFS if self.family is Family.SHAKE else [SHAKE256]):
            raise InputError(f"only a SHAKE set has an xof, one of {', '.join(XOFS)}; not {self.xof!r:.40}")
        if self.xof in ASCON_XOFS and self.n != 16:
            raise InputError(f"{self.xof} has 128 bits of strength, so n must be 16, not {self.n}")

    def __str__(self) -> str:
        return f"{self.name} (draft)" if self.draft else self.name

    @property
    def name(self) -> str:
        """NIST's name, or else the definition."""
        return self.public.name + KECCAK_PRF if self.keccak_prf else _NAMES.get(self, self.definition)

    @property
    def definition(self) -> str:
        numbers = ",".join(f"{name}={getattr(self, name)}" for name in _NUMBERS)
        prefix = self.family.name if self.xof == SHAKE256 else self.xof.upper()
        return f"{prefix}:{numbers}{KECCAK_PRF * self.keccak_prf}"

    @property
    def public(self) -> "ParameterSet":
        """The set of the public key and of the signatures."""
        return replace(self, keccak_prf=False)

    @property
    def register(self) -> int:
        """As the PARAMS register lays it out."""
        fields = (self.family, self.n // 8, self.h // self.d, self.d, self.a, self.k, self.lg_w, self.keccak_prf)
        return sum(value << shift for value, shift in zip(fields, (0, 1, 4, 9, 15, 20, 26, 29), strict=True))

    @property
    def standard(self) -> bool:
        return self.name in PARAMETER_SETS

    @property
    def draft(self) -> bool:
        return self.public.name in DRAFT_SETS

    @property
    def in_range(self) -> bool:
        """The C library's rule, for a configuration, which is checked before anything is compiled."""
        height, uneven = divmod(self.h, self.d)
        digest_bytes = sum(-(-bits // 8) for bits in (self.k * self.a, self.h - height, height))
        limits = ((height, 25), (self.a, 25), (self.d, 32), (self.k, 35), (self.h - height, 64), (digest_bytes, 49))
        return self.n in (16, 24, 32) and self.lg_w in (2, 3, 4) and not uneven and all(a <= b for a, b in limits)

    @property
    def caveat(self) -> str | None:
        """What whoever makes a key should know."""
        if self.standard:
            return None
        if self.keccak_prf:
            own = f"{self.name} has a PRF that is not FIPS 205's: only Gibbon signs with its private key"
            return f"{own}; {self.public.caveat or 'its public key and signatures are standard'}"
        if self.xof != SHAKE256:
            return f"{self.name} has {self.xof} in SHAKE256's place: it is not standard, and only Gibbon reads its keys"
        if self.draft:
            return (
                f"{self.name} is a draft of NIST SP 800-230: it may change, a key may sign at most 2^24 messages, "
                "and making a key or a signature takes a billion hashes"
            )
        return f"{self.name} is a user-defined set: it is not standard, and Gibbon does not judge its security"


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


def _sets(table: str) -> dict[str, ParameterSet]:
    rows = _rows(table, "GIBBON_SET")
    return {name: ParameterSet(Family[family], *map(int, numbers)) for _, name, family, *numbers in rows}


PARAMETER_SETS = _sets("gibbon_sets.def")
DRAFT_SETS = _sets("gibbon_draft_sets.def")
_XOF_SETS = {
    name.replace("SLH-DSA-SHAKE", xof.upper()): replace(params, xof=xof)
    for xof in list(XOFS)[1:]
    for name, params in PARAMETER_SETS.items()
    if params.family is Family.SHAKE and (params.n == 16 or xof not in ASCON_XOFS)
}
_NAMES = {params: name for name, params in (PARAMETER_SETS | DRAFT_SETS | _XOF_SETS).items()}
PREHASHES = {
    name: PreHash(name, int(arc), int(size)) for _, name, arc, size in _rows("gibbon_prehashes.def", "GIBBON_PREHASH")
}


def _fold(name: str) -> str:
    return re.sub(r"[-_/\s]", "", name.lower()).removeprefix("slhdsa")


def parameter_set(name: str | ParameterSet) -> ParameterSet:
    """The set with this name or definition. Case, punctuation and the SLH-DSA prefix do not matter."""
    if isinstance(name, ParameterSet):
        return name
    plain, suffixes = re.subn(r"\+keccak[-_]?prf", "", name, flags=re.IGNORECASE)
    if suffixes:
        return replace(parameter_set(plain), keccak_prf=True)
    if "=" in name:
        return _defined_set(name)
    for params in _NAMES:
        if _fold(name) in (_fold(params.name), _fold(str(params))):
            return params
    raise InputError(
        f"unknown parameter set {name!r:.80}; choose from {', '.join(PARAMETER_SETS)}; "
        f"or the drafts {', '.join(DRAFT_SETS)}; or one that is not standard, like ASCON-XOF128-128f; "
        f"or define one like {_EXAMPLE}"
    )


def _defined_set(text: str) -> ParameterSet:
    def refusal(cause: str) -> InputError:
        return InputError(f"the parameter set {text!r:.80} {cause}; define one like {_EXAMPLE}")

    prefix, _, assignments = text.partition(":")
    xof = {_fold(name): name for name in XOFS}.get(_fold(prefix))
    family = "SHAKE" if xof else _fold(prefix).upper()
    if family not in Family.__members__:
        raise refusal("does not start with SHAKE: or SHA2: or an XOF's name")
    names = {_fold(name): name for name in _NUMBERS}
    numbers: dict[str, int] = {}
    for assignment in assignments.split(","):
        spelling, _, value = assignment.partition("=")
        name = _fold(spelling)
        if name not in names:
            raise refusal(f"has the unknown parameter {name!r:.20}")
        if names[name] in numbers:
            raise refusal(f"gives {names[name]} twice")
        if not re.fullmatch("[0-9]{1,9}", value.strip()):
            raise refusal(f"needs a positive whole number for {names[name]}")
        numbers[names[name]] = int(value)
    if missing := [name for name in _NUMBERS if name not in numbers]:
        raise refusal(f"lacks {', '.join(missing)}")
    return ParameterSet(Family[family], *(numbers[name] for name in _NUMBERS), xof=xof or SHAKE256)


def prehash_function(name: str | PreHash) -> PreHash:
    """The function with this ACVP name (SHA2-256) or common name (sha256)."""
    if isinstance(name, PreHash):
        return name
    for function in PREHASHES.values():
        if _fold(name) in (_fold(function.name), _fold(function.hashlib_name)):
            return function
    raise InputError(f"unknown pre-hash {name!r}; choose from {', '.join(PREHASHES)}")
