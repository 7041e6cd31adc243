"""Hardware configurations: the presets and users' TOML files."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gibbon.errors import InputError, UnsupportedSetError
from gibbon.files import StrPath, about_file, read_limited
from gibbon.parameters import Family, ParameterSet

MAX_FILE_BYTES = 64 * 1024

PRESETS = {path.stem: path for path in sorted((Path(__file__).parent / "presets").glob("*.toml"))}

_CHOICES = {
    "keccak_lanes": tuple(range(9)),
    "keccak_rounds": (1, 2, 3, 4, 6),
    "sha2_lanes": tuple(range(9)),
    "max_n": (16, 24, 32),
    "engine": (True, False),
    "hash_unit": (True, False),
    "plain_hash": (True, False),
    "sha2_rounds": (1, 2),
    "signing": (True, False),
    "any_lg_w": (True, False),
    "chain_loop": (True, False),
    "in_fifo_words": (1, 2, 4, 8, 16, 32, 64),
    "out_fifo_words": (1, 2, 4, 8, 16, 32, 64),
}


@dataclass(frozen=True)
class Config:
    """The parameters of gibbon_top. A Config that exists can be built."""

    keccak_lanes: int
    keccak_rounds: int
    sha2_lanes: int
    max_n: int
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

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            value = getattr(self, name)
            if type(value) is not type(choices[0]) or value not in choices:
                raise InputError(f"{name} must be one of {', '.join(map(str, choices)).lower()}, not {value!r:.40}")
        if self.keccak_lanes == self.sha2_lanes == 0:
            raise InputError("keccak_lanes and sha2_lanes are both 0; at least one lane is needed")
        if self.sha2_lanes == 1 and self.max_n > 16:
            raise InputError("sha2_lanes = 1 needs max_n = 16: larger sets use SHA-512, which takes two lanes")
        if self.hash_unit and not self.plain_hash:
            raise InputError("hash_unit needs plain_hash, on which firmware hashes the message")
        if not (self.engine or self.plain_hash):
            raise InputError("engine, hash_unit and plain_hash are all false; at least one level is needed")

    @staticmethod
    def preset(name: str = "default") -> "Config":
        if name not in PRESETS:
            raise InputError(f"unknown preset {name!r}; choose from {', '.join(PRESETS)}")
        return Config.load(PRESETS[name])

    @staticmethod
    def load(path: StrPath) -> "Config":
        """Reads a TOML file. Fields that it leaves out are the default preset's."""
        with about_file(path):
            fields = _read_fields(path)
            if not fields:
                raise InputError(f"sets no field; the fields are {', '.join(_CHOICES)}")
            for name in fields:
                if name not in _CHOICES:
                    raise InputError(f"unknown field {name!r:.40}; the fields are {', '.join(_CHOICES)}")
            return Config(**_read_fields(PRESETS["default"]) | fields)

    def supports(self, params: ParameterSet) -> bool:
        return self._lacking(params) is None

    def require(self, params: ParameterSet) -> None:
        if reason := self._lacking(params):
            raise UnsupportedSetError(f"this configuration lacks {params}: it has {reason}")

    def _lacking(self, params: ParameterSet) -> str | None:
        lanes = "keccak_lanes" if params.family is Family.SHAKE else "sha2_lanes"
        if getattr(self, lanes) == 0:
            return f"{lanes} = 0"
        return f"max_n = {self.max_n}" if params.n > self.max_n else None


def _read_fields(path: StrPath) -> dict[str, Any]:
    text = read_limited(path, MAX_FILE_BYTES).decode("utf-8-sig", errors="replace")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not TOML in UTF-8: {error}") from None
