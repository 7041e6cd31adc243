"""How long a user waits for the command to start, and for the simulator."""

import os
import platform
import re
import tempfile
from pathlib import Path
from typing import Any

from gibbon import Config, Engine, parameter_set
from gibbon.cache import cache_folder
from gibbon.measure.runs import Runs
from performance.interfaces import SET, best_seconds, run_gibbon


def simulator_speed(config: Config, on: str) -> float:
    """Cycles a second, in verification."""
    params = next(filter(config.supports, map(parameter_set, ("SHAKE-128f", "SHA2-128f"))))
    with Engine(config, on=on) as engine:
        cost = Runs(engine, params, signatures=16).cost("verify")
    return (cost.cycles or 0) / cost.seconds


def start_up_seconds() -> dict[str, Any]:
    """Of `gibbon verify` on a small file. The first run has the tools, but must build the simulator."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "message").write_text("A small file")
        run_gibbon(folder, "keygen", "--set", SET.name, "--out", "key", "--pub", "pub")
        run_gibbon(folder, "sign", "--key", "key", "--in", "message", "--out", "signature")
        Path(folder, "tools").symlink_to(cache_folder() / "tools")

        def verify() -> None:
            arguments = ("verify", "--key", "pub", "--in", "message", "--sig", "signature")
            run_gibbon(folder, *arguments, environment=os.environ | {"GIBBON_CACHE": folder})

        return {"first": best_seconds(verify, repeats=1), "warm": best_seconds(verify), "machine": _machine()}


def _machine() -> str:
    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores"
