"""What the commands that run one operation share."""

import argparse
import contextlib
from collections.abc import Callable, Iterator
from typing import Any

from gibbon.cli import options
from gibbon.cli.progress import clock, cycle_bar
from gibbon.config import Config
from gibbon.engine import Engine
from gibbon.measure.floor import Operation
from gibbon.parameters import ParameterSet
from gibbon.targets import Progress, Target


@contextlib.contextmanager
def progress_on(target: Target, title: str, least_cycles: Callable[[], float]) -> Iterator[Progress | None]:
    with cycle_bar(title, least_cycles) if target.has_cycles else clock(title) as progress:
        yield progress


@contextlib.contextmanager
def engine_for(
    args: argparse.Namespace, config: Config, params: ParameterSet, operation: Operation, message_bytes: int = 0
) -> Iterator[Engine]:
    target = options.chosen_target(args, config)
    target.require(config, params, operation)
    with (
        progress_on(target, operation, lambda: target.least_cycles(config, params, operation, message_bytes)) as watch,
        Engine(config, on=target.name, progress=watch) as engine,
    ):
        yield engine


def common_fields(engine: Engine, params: ParameterSet) -> dict[str, Any]:
    return {"set": params.name, "draft": params.draft, "on": engine.on, "cycles": engine.cycles}


def cost(engine: Engine) -> str:
    return f"on {engine.on}" if engine.cycles is None else f"{engine.cycles:,} cycles on {engine.on}"
