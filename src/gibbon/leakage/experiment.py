"""What a leakage assessment measures. Importing this is cheap."""

from dataclasses import dataclass

from gibbon.config import Config
from gibbon.errors import InputError
from gibbon.parameters import ParameterSet

# In the order of sim/leakage/window.h.
WINDOWS = ("key-load", "prf-msg", "fors-leaf", "chain", "signature")

# Where a trace is cut unless told otherwise. The second is that of the SLotH paper's figure 5.
DEFAULT_CYCLES = {"engine": 8_000_000, "soc-software": 73_000}


@dataclass(frozen=True)
class Experiment:
    config: Config | None  # None for the SoC's CPU alone.
    params: ParameterSet
    window: str = "chain"
    masks: bool = True  # False makes every mask zero.
    with_key_load: bool = False
    plain_key: bool = False  # A masked build gets its key whole, and not in shares.
    noise: float = 0.0  # Its standard deviation, in toggles.
    cycles: int | None = None
    seed: int = 1

    def __post_init__(self) -> None:
        if self.window not in WINDOWS:
            raise InputError(f"unknown window {self.window!r:.40}; choose from {', '.join(WINDOWS)}")
        if (config := self.config) is None:
            return
        if not config.signing or not (config.engine or config.hash_unit):
            raise InputError("this configuration holds no signing key, so it has no secret to leak")
        config.require(self.params, signs=True)
        if not config.hash_unit and (self.window == "fors-leaf" or (self.window == "chain" and not config.chain_loop)):
            raise InputError(f"the {self.window} window needs hash_unit here; try --window signature")

    @property
    def on(self) -> str:
        return "engine" if self.config else "soc-software"

    @property
    def key_in_shares(self) -> bool:
        """libgibbon takes shares only on the engine, and not for key generation."""
        if self.config is None or self.plain_key:
            return False
        return self.config.masked and self.config.engine and (self.config.hash_unit or self.window != "chain")

    @property
    def most_cycles(self) -> int:
        return self.cycles or DEFAULT_CYCLES[self.on]
