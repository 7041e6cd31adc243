"""Hardware configurations: the presets and users' TOML files."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gibbon.errors import InputError, UnsupportedSetError
from gibbon.files import StrPath, about_file, read_limited
from gibbon.parameters import ASCON_XOFS, KECCAK_PRF, SHAKE256, XOFS, Family, ParameterSet, parameter_set

MAX_FILE_BYTES = 64 * 1024

PRESETS = {path.stem: path for path in sorted((Path(__file__).parent / "presets").glob("*.toml"))}

_FLAG = (True, False)
_FIFO_WORDS = (1, 2, 4, 8, 16, 32, 64)
_CHOICES = {
    "keccak_lanes": tuple(range(9)),
    "keccak_rounds": (1, 2, 3, 4, 6),
    "sha2_lanes": tuple(range(9)),
    "sha2_rounds": (1, 2),
    "max_n": (16, 24, 32),
    "engine": _FLAG,
    "hash_unit": _FLAG,
    "plain_hash": _FLAG,
    "signing": _FLAG,
    "any_lg_w": _FLAG,
    "chain_loop": _FLAG,
    "masked": _FLAG,
    "redundant": _FLAG,
    "shuffle": _FLAG,
    "in_fifo_words": _FIFO_WORDS,
    "out_fifo_words": _FIFO_WORDS,
    "xof": tuple(XOFS),
}
_FILE_FIELDS = ("preset", *_CHOICES, "only_set")
_LANES_FIELD = {Family.SHAKE: "keccak_lanes", Family.SHA2: "sha2_lanes"}


@dataclass(frozen=True)
class Config:
    """The parameters of gibbon_top. A Config that exists can be built.

    Users' files rely on these defaults, which therefore stay as they are when a preset is tuned.
    """

    keccak_lanes: int = 1
    keccak_rounds: int = 3
    sha2_lanes: int = 2
    max_n: int = 32
    engine: bool = True
    hash_unit: bool = True
    plain_hash: bool = True
    sha2_rounds: int = 1
    signing: bool = True
    any_lg_w: bool = True
    chain_loop: bool = True
    in_fifo_words: int = 8
    out_fifo_words: int = 4
    only_set: ParameterSet | None = None
    masked: bool = False
    redundant: bool = False
    shuffle: bool = False
    xof: str = SHAKE256

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            value = getattr(self, name)
            if type(value) is not type(choices[0]) or value not in choices:
                raise InputError(f"{name} must be one of {', '.join(map(str, choices)).lower()}, not {value!r:.40}")
        if self.only_set is not None:
            _check_only_set(self.only_set)
            if reason := self._lacking(self.only_set, signs=self.only_set.keccak_prf):
                raise InputError(f"only_set = {self.only_set.name} cannot run with {reason}")
        if self.keccak_lanes == self.sha2_lanes == 0:
            raise InputError("keccak_lanes and sha2_lanes are both 0; at least one lane is needed")
        if self.sha2_lanes == 1 and self.max_n > 16:
            raise InputError("sha2_lanes = 1 needs max_n = 16: larger sets use SHA-512, which takes two lanes")
        if not self.chain_loop and self.keccak_lanes + self.sha2_lanes > 1:
            raise InputError("chain_loop = false needs keccak_lanes and sha2_lanes to add up to 1")
        if self.hash_unit and not self.plain_hash:
            raise InputError("hash_unit needs plain_hash, on which firmware hashes the message")
        if self.hash_unit and self.in_fifo_words < 8:
            raise InputError("hash_unit needs in_fifo_words of 8 or more, to hold a whole hash value")
        if self.masked and (self.keccak_lanes, self.keccak_rounds) != (1, 1):
            raise InputError("masked needs keccak_lanes = 1 and keccak_rounds = 1")
        if self.masked and not (self.signing and self.chain_loop and (self.engine or self.hash_unit)):
            raise InputError("masked needs signing, chain_loop, and engine or hash_unit")
        if self.shuffle and not (self.signing and self.engine):
            raise InputError("shuffle needs signing and engine")
        if self.xof != SHAKE256 and (self.masked or not self.keccak_lanes):
            raise InputError(f"xof = {self.xof} needs keccak_lanes, which counts its lanes, and masked = false")
        if self.xof in ASCON_XOFS and (self.max_n != 16 or self.keccak_rounds not in (1, 2, 4)):
            raise InputError(f"xof = {self.xof} needs max_n = 16, and keccak_rounds of 1, 2 or 4")
        if not (self.engine or self.plain_hash):
            raise InputError("engine, hash_unit and plain_hash are all false; at least one level is needed")

    @staticmethod
    def preset(name: str = "default", *, only_set: ParameterSet | str | None = None) -> "Config":
        """With `only_set`, cut down to that set."""
        return _resolve({"preset": name}, _chosen_set(only_set))

    @staticmethod
    def load(path: StrPath, *, only_set: ParameterSet | str | None = None) -> "Config":
        """Reads a TOML file. `only_set` overrides the file's."""
        chosen = _chosen_set(only_set)
        with about_file(path):
            return _resolve(_read_fields(path), chosen)

    @staticmethod
    def for_xof(xof: str) -> "Config":
        """What a file gives that sets only `xof`."""
        return _resolve({"xof": xof}, None)

    def as_fields(self) -> dict[str, Any]:
        """Every field as a file would give it, with None for no `only_set`."""
        return vars(self) | {"only_set": self.only_set and self.only_set.name}

    def supports(self, params: ParameterSet, *, signs: bool = False) -> bool:
        """With `signs`, also the set's PRF, which verification does not need."""
        return self._lacking(params, signs=signs) is None

    def require(self, params: ParameterSet, *, signs: bool = False) -> None:
        if reason := self._lacking(params, signs=signs):
            raise UnsupportedSetError(f"this configuration lacks {params}: it has {reason}")

    def _lacking(self, params: ParameterSet, *, signs: bool) -> str | None:
        if self.only_set and params.public != self.only_set.public:
            return f"only_set = {self.only_set.name}"
        if getattr(self, _LANES_FIELD[params.family]) == 0:
            return f"{_LANES_FIELD[params.family]} = 0"
        if params.family is Family.SHAKE and params.xof != self.xof:
            return f"xof = {self.xof}"
        if params.n > self.max_n:
            return f"max_n = {self.max_n}"
        if params.lg_w != 4 and not self.any_lg_w:
            return "any_lg_w = false"
        if not signs or params.family is Family.SHAKE or params.keccak_prf == self.masked:
            return None
        if self.masked:
            return f"masked = true, and so signs SHA2 only with keys that were made for {params.name}{KECCAK_PRF}"
        return "masked = false"


def _resolve(given: dict[str, Any], only_set: ParameterSet | None) -> Config:
    """A field comes from the first that has it of: the given ones, what Ascon or the one set calls for, the preset,
    and Config's defaults."""
    fields = _preset_fields(given["preset"]) if "preset" in given else {}
    if only_set := only_set or _chosen_set(given.get("only_set")):
        other_lanes = {name: 0 for family, name in _LANES_FIELD.items() if family is not only_set.family}
        fields |= {} if only_set.keccak_prf else other_lanes
        fields |= {"max_n": only_set.n, "any_lg_w": only_set.lg_w != 4}
        fields |= {"xof": only_set.xof} if only_set.family is Family.SHAKE else {}
    if given.get("xof", fields.get("xof")) in ASCON_XOFS:
        fields |= {"max_n": 16, "keccak_rounds": min(fields.get("keccak_rounds", 1), 2)}
    fields |= {name: value for name, value in given.items() if name in _CHOICES}
    return Config(**fields, only_set=only_set)


def _preset_fields(name: object) -> dict[str, Any]:
    if not isinstance(name, str) or name not in PRESETS:
        raise InputError(f"unknown preset {name!r:.40}; choose from {', '.join(PRESETS)}")
    config = Config.load(PRESETS[name])
    return {field: getattr(config, field) for field in _CHOICES}


def _chosen_set(value: object) -> ParameterSet | None:
    if value is None:
        return None
    try:
        params = parameter_set(value) if isinstance(value, str) else value
    except InputError as error:
        raise InputError(f"only_set: {error}") from None
    return _check_only_set(params)


def _check_only_set(params: object) -> ParameterSet:
    if not isinstance(params, ParameterSet):
        raise InputError(f"only_set must be one parameter set, not {params!r:.40}")
    if not params.in_range:
        raise InputError(f"only_set: the parameter set {params} is out of range")
    return params


def _read_fields(path: StrPath) -> dict[str, Any]:
    text = read_limited(path, MAX_FILE_BYTES).decode("utf-8-sig", errors="replace")
    try:
        fields = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not TOML in UTF-8: {error}") from None
    if not fields:
        raise InputError(f"sets no field; the fields are {', '.join(_FILE_FIELDS)}")
    for name in fields:
        if name not in _FILE_FIELDS:
            raise InputError(f"unknown field {name!r:.40}; the fields are {', '.join(_FILE_FIELDS)}")
    return fields | {name: fields[name].lower() for name in ("preset", "xof") if isinstance(fields.get(name), str)}
