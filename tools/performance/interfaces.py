"""What a message costs on each interface of the default preset."""

import dataclasses
import functools
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gibbon import Config, Engine, HardwareError, PrivateKey, messages, parameter_set, save_key
from gibbon.parameters import prehash_function
from gibbon.simulator.binding import Status
from gibbon.targets import TARGETS
from gibbon.targets.engine import EngineDevice

SET = parameter_set("SHAKE-128f")
SIZES = {"0 B": 0, "32 B": 32, "4 KiB": 4 << 10, "1 MiB": 1 << 20}
MODES = {"pure": None, "pre-hashed": "SHAKE-256"}
HASHES = ("SHA2-256", "SHA2-512", "SHAKE-256")

IN_CYCLES = {
    "Stream ports": TARGETS["engine"],
    "APB registers": dataclasses.replace(TARGETS["engine"], open=functools.partial(EngineDevice, stream_ports=False)),
    "The SoC's port": TARGETS["soc"],
}
IN_SECONDS = ("Python", "Command line")

_REPEATS = 3


def count_cycles(interface: str) -> dict[str, Any]:
    target = IN_CYCLES[interface]
    with Engine(on=target) as engine:
        key = _key(engine)

        def sign_and_verify(message: bytes, prehash: str | None) -> tuple[int | None, int | None]:
            signature = engine.sign(key, message, prehash=prehash, deterministic=True)
            signing = engine.cycles
            _check(engine.verify(key, message, signature, prehash=prehash))
            return signing, engine.cycles

        def plain_hash(name: str, message: bytes) -> int | None:
            _check(engine.hash(name, message) == _digest(name, message))
            return engine.cycles

        figures = _each_message(sign_and_verify)
        figures["hashes"] = {name: [plain_hash(name, _message(size)) for size in SIZES.values()] for name in HASHES}
    device = target.open(Config.preset(), None)
    before = device.cycles or 0
    _check(device.call("gibbon_zeroize") is Status.OK)
    figures["zeroize"] = (device.cycles or 0) - before
    device.close()
    return figures


def count_seconds(interface: str) -> dict[str, Any]:
    with Engine() as engine, tempfile.TemporaryDirectory() as folder:
        key = _key(engine)
        save_key(key, Path(folder, "key"))

        def in_python(message: bytes, prehash: str | None) -> tuple[float, float]:
            sign = functools.partial(engine.sign, key, message, prehash=prehash, deterministic=True)
            signature = sign()
            return best_seconds(sign), best_seconds(
                lambda: _check(engine.verify(key, message, signature, prehash=prehash))
            )

        def by_command(message: bytes, prehash: str | None) -> tuple[float, float]:
            Path(folder, "message").write_bytes(message)
            common = ["--key", "key", "--in", "message", *(["--prehash", prehash] if prehash else [])]
            return (
                best_seconds(lambda: run_gibbon(folder, "sign", *common, "--deterministic", "--out", "signature")),
                best_seconds(lambda: run_gibbon(folder, "verify", *common, "--sig", "signature")),
            )

        return _each_message(in_python if interface == "Python" else by_command)


def best_seconds(call: Callable[[], object], repeats: int = _REPEATS) -> float:
    """The shortest time, since other work on the machine can only add to it."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def run_gibbon(folder: str, *arguments: str, environment: dict[str, str] | None = None) -> None:
    command = [sys.executable, "-m", "gibbon", *arguments]
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)


def _each_message(measure: Callable[[bytes, str | None], tuple[Any, Any]]) -> dict[str, Any]:
    """For each operation, the figures of every mode and size in turn."""
    pairs = [measure(_message(size), prehash) for prehash in MODES.values() for size in SIZES.values()]
    return dict(zip(("sign", "verify"), zip(*pairs, strict=True), strict=True))


def _key(engine: Engine) -> PrivateKey:
    return engine.keygen(SET, seed=bytes(range(3 * SET.n)))


def _message(size: int) -> bytes:
    return random.Random(size).randbytes(size)


def _digest(name: str, message: bytes) -> bytes:
    return messages.digest(message, prehash_function(name))


def _check(holds: bool) -> None:
    if not holds:
        raise HardwareError("a timed operation gave a wrong result")
