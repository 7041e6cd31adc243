"""Where libgibbon runs. Each target opens a Device, and all devices take the same calls."""

import functools
from collections.abc import Callable
from dataclasses import dataclass

from gibbon.config import Config
from gibbon.errors import InputError
from gibbon.measure.floor import OPERATIONS, Operation, floor_cycles, hash_rounds
from gibbon.parameters import ASCON_XOFS, ParameterSet, PreHash
from gibbon.targets.device import Counts, Device, Progress
from gibbon.targets.engine import EngineDevice
from gibbon.targets.host import HostDevice
from gibbon.targets.soc import open_soc

__all__ = ["TARGETS", "Counts", "Device", "Progress", "Target", "choose_target"]

SERIAL = "serial:"

# Fewer than RV32IMC needs for a round of Keccak or of SHA-2.
_SOFTWARE_CYCLES_PER_ROUND = 30


@dataclass(frozen=True)
class Target:
    name: str
    summary: str
    level: str | None  # The field of Config that it needs; None if it does not use the accelerator.
    open: Callable[[Config, Progress | None], Device]
    has_cycles: bool = True
    opens_many: bool = True

    def supports(self, config: Config, params: ParameterSet, *, signs: bool = False) -> bool:
        return self.level is None or config.supports(params, signs=signs)

    def require(self, config: Config, params: ParameterSet, operation: Operation = "verify") -> None:
        if self.level:
            config.require(params, signs=operation != "verify")
        self.require_operation(config, operation)

    def require_sealing(self) -> None:
        if self.level != "engine":
            raise InputError(f"only the engine can seal a key, and {self.name} does not use it; run on engine or soc")

    def require_operation(self, config: Config, operation: Operation) -> None:
        if operation not in self.operations(config):
            raise InputError(f"this configuration lacks {operation}: it has signing = false; --on host can do it")

    def operations(self, config: Config) -> tuple[Operation, ...]:
        return OPERATIONS if config.signing or self.level is None else ("verify",)

    def can_hash(self, config: Config, function: PreHash | None) -> bool:
        """Whether libgibbon has this hash here, or with None the plain-hash level at all."""
        if self.level is None:
            return True
        if function is None or not config.plain_hash:
            return config.plain_hash
        if function.name in ASCON_XOFS or (config.xof in ASCON_XOFS and not function.name.startswith("SHA2")):
            return function.name == config.xof
        if not function.name.startswith("SHA2"):
            return config.keccak_lanes > 0
        has_sha512 = config.max_n > 16
        return config.sha2_lanes > 0 and (has_sha512 or function.name in ("SHA2-224", "SHA2-256"))

    def least_cycles(self, config: Config, params: ParameterSet, operation: Operation, message_bytes: int) -> float:
        """A lower bound, to size a progress bar or order jobs."""
        if self.level:
            return floor_cycles(config, params, operation, message_bytes)
        return _SOFTWARE_CYCLES_PER_ROUND * hash_rounds(params, operation, message_bytes)


@dataclass(frozen=True)
class _Board(Target):
    """The board knows its own configuration, and refuses what it lacks."""

    def require_sealing(self) -> None:
        raise InputError("a sealed key signs with the entropy port, which the boards lack; run on engine or soc")

    def can_hash(self, config: Config, function: PreHash | None) -> bool:
        return False


def _board(name: str) -> Target:
    from gibbon.link.device import SerialDevice

    if not (port := name.removeprefix(SERIAL)):
        raise InputError(f"{SERIAL} needs a port, as in {SERIAL}/dev/ttyUSB0")
    return _Board(name, "a board", None, lambda _, progress: SerialDevice(port, progress), False, False)


TARGETS = {
    target.name: target
    for target in (
        Target("engine", "the IP alone", "engine", EngineDevice),
        Target("soc", "firmware drives the engine", "engine", functools.partial(open_soc, "engine")),
        Target("soc-unit", "firmware walks the trees", "hash_unit", functools.partial(open_soc, "unit")),
        Target("soc-software", "the CPU alone", None, functools.partial(open_soc, "software")),
        Target("host", "the C library on this machine", None, HostDevice, False),
    )
}


def choose_target(config: Config, name: Target | str | None = None) -> Target:
    """The named target, which the configuration must have. By default `engine`, or else `soc-unit`."""
    if isinstance(name, Target):
        return name
    if name is None:
        name = "soc-unit" if config.hash_unit and not config.engine else "engine"
    if name.startswith(SERIAL):
        return _board(name)
    if name not in TARGETS:
        raise InputError(f"unknown target {name!r:.40}; choose from {', '.join(TARGETS)}, {SERIAL}PORT")
    usable = [target.name for target in TARGETS.values() if target.level is None or getattr(config, target.level)]
    if name not in usable:
        raise InputError(
            f"this configuration has {TARGETS[name].level} = false, so it cannot run on {name}; "
            f"choose from {', '.join(usable)}"
        )
    return TARGETS[name]
