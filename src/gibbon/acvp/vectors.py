"""Reads a vector set, and checks all of it before any case runs."""

import gzip
import io
import json
import zlib
from collections import ChainMap
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from gibbon.errors import InputError
from gibbon.files import StrPath, about_file, read_limited, read_stream_limited
from gibbon.keys import PrivateKey, PublicKey
from gibbon.parameters import ParameterSet, PreHash, parameter_set, prehash_function
from gibbon.simulator.binding import MAX_CONTEXT_BYTES

MAX_FILE_BYTES = 128 << 20

Answer = dict[str, bytes | bool]
Value = TypeVar("Value")


@dataclass(frozen=True)
class Signed:
    """What a signature covers."""

    message: bytes
    context: bytes
    prehash: PreHash | None
    internal: bool


@dataclass(frozen=True)
class KeyGen:
    seed: bytes = field(repr=False)


@dataclass(frozen=True)
class SigGen:
    key: PrivateKey
    signed: Signed
    addrnd: bytes | None  # None for a deterministic signature.


@dataclass(frozen=True)
class SigVer:
    key: PublicKey
    signed: Signed
    signature: bytes


@dataclass(frozen=True)
class Case:
    group_id: int
    case_id: int
    params: ParameterSet
    task: KeyGen | SigGen | SigVer
    expected: Answer = field(repr=False)  # Empty if the file has no answer.


@dataclass(frozen=True)
class VectorSet:
    cases: list[Case]
    header: dict[str, Any]  # The fields that a response repeats.
    envelope: dict[str, Any] | None  # The acvVersion object before the set, as the protocol sends it.


def load_vectors(path: StrPath) -> VectorSet:
    """Reads a prompt or an internal projection, plain or gzipped."""
    with about_file(path):
        match _read_json(path):
            case [{"acvVersion": _} as envelope, dict() as body]:
                pass
            case dict() as body:
                envelope = None
            case _:
                raise InputError("not an ACVP vector set")
        if (algorithm := _field(body, "algorithm", str)) != "SLH-DSA":
            raise InputError(f"an ACVP vector set for {algorithm!r:.40}, not SLH-DSA")
        mode = _choice(body, "mode", ("keyGen", "sigGen", "sigVer"))
        cases = [
            _case(mode, group, test) for group in _objects(body, "testGroups") for test in _objects(group, "tests")
        ]
        if not cases:
            raise InputError("has no test cases")
        header = {name: body[name] for name in ("vsId", "algorithm", "mode", "revision", "isSample") if name in body}
        return VectorSet(cases, header, envelope)


def _read_json(path: StrPath) -> Any:
    data = read_limited(path, MAX_FILE_BYTES)
    if data.startswith(b"\x1f\x8b"):
        try:
            data = read_stream_limited(gzip.GzipFile(fileobj=io.BytesIO(data)), MAX_FILE_BYTES)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"damaged gzip data: {error}") from None
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not JSON: {error}") from None


def _case(mode: str, group: dict[str, Any], test: dict[str, Any]) -> Case:
    group_id, case_id = _field(group, "tgId", int), _field(test, "tcId", int)
    fields = ChainMap(test, group)
    task: KeyGen | SigGen | SigVer
    expected: Answer
    try:
        params = parameter_set(_field(fields, "parameterSet", str))
        if mode == "keyGen":
            task = KeyGen(b"".join(_hex(fields, name, params.n) for name in ("skSeed", "skPrf", "pkSeed")))
            expected = {name: _hex(test, name) for name in ("pk", "sk") if name in test}
        elif mode == "sigGen":
            addrnd = None if _field(fields, "deterministic", bool) else _hex(fields, "additionalRandomness", params.n)
            task = SigGen(PrivateKey(params, _hex(fields, "sk")), _signed(fields), addrnd)
            expected = {"signature": _hex(test, "signature")} if "signature" in test else {}
        else:
            task = SigVer(PublicKey(params, _hex(fields, "pk")), _signed(fields), _hex(fields, "signature"))
            expected = {"testPassed": _field(test, "testPassed", bool)} if "testPassed" in test else {}
    except InputError as error:
        raise InputError(f"tgId {group_id}, tcId {case_id}: {error}") from None
    return Case(group_id, case_id, params, task, expected)


def _signed(fields: Mapping[str, Any]) -> Signed:
    message = _hex(fields, "message")
    if "messageLength" in fields and _field(fields, "messageLength", int) != 8 * len(message):
        raise InputError(f"messageLength is not the message's {8 * len(message)} bits")
    # The releases of 2024 test only the internal interface, and do not name it.
    of_2024 = not fields.keys() & {"signatureInterface", "context", "hashAlg", "preHash"}
    if of_2024 or _choice(fields, "signatureInterface", ("external", "internal")) == "internal":
        return Signed(message, b"", None, internal=True)
    context = _hex(fields, "context") if "context" in fields else b""
    if len(context) > MAX_CONTEXT_BYTES:
        raise InputError(f"context has more than {MAX_CONTEXT_BYTES} bytes")
    pure = _choice(fields, "preHash", ("pure", "preHash")) == "pure"
    return Signed(message, context, None if pure else prehash_function(_field(fields, "hashAlg", str)), internal=False)


def _field(fields: Mapping[str, Any], name: str, kind: type[Value]) -> Value:
    if name not in fields:
        raise InputError(f"the ACVP field {name} is missing")
    value = fields[name]
    if type(value) is not kind:
        raise InputError(f"{name} must be of type {kind.__name__}")
    return value


def _choice(fields: Mapping[str, Any], name: str, choices: tuple[str, ...]) -> str:
    if (value := _field(fields, name, str)) not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r:.40}")
    return value


def _objects(fields: Mapping[str, Any], name: str) -> list[dict[str, Any]]:
    items = _field(fields, name, list)
    if not all(isinstance(item, dict) for item in items):
        raise InputError(f"{name} must be a list of objects")
    return items


def _hex(fields: Mapping[str, Any], name: str, size: int | None = None) -> bytes:
    text = _field(fields, name, str)
    try:
        data = bytes.fromhex(text)
    except ValueError:
        raise InputError(f"{name} is not hexadecimal") from None
    if size not in (None, len(data)):
        raise InputError(f"{name} must have {size} bytes, not {len(data)}")
    return data
