"""Each measurement that the page needs, with the sources that it depends on."""

import dataclasses
import functools
from collections.abc import Callable
from typing import Any

from gibbon import PARAMETER_SETS, Config, HardwareError, ParameterSet, parameter_set, sources
from gibbon.cache import content_key
from gibbon.exporting import exported_files
from gibbon.measure import synth
from gibbon.measure.bench import Benchmark, bench
from gibbon.measure.runs import Plan
from gibbon.targets import choose_target
from gibbon.toolchain import FIRMWARE, SYNTHESIS
from performance import interfaces, library, start_up
from performance.store import Measurement

# One set for each hash function that reads the message.
_MESSAGE_SETS = [parameter_set(name) for name in ("SHAKE-128s", "SHA2-128s", "SHA2-192s")]

_SYNTHESES: dict[str, Callable[[synth.Design], Any]] = {
    "area": lambda design: dataclasses.asdict(synth.synth_gates(design)),
    "modules": lambda design: {each.module: each.kge for each in synth.area_by_module(design)},
    "xc7": lambda design: dataclasses.asdict(synth.synth_xc7(design)),
    "ecp5": lambda design: dataclasses.asdict(synth.synth_ecp5(design)),
}

SECTIONS = ("ecp5", "area", "modules", "xc7", "bench", "interfaces", "library", "clock")


def standard_sets(config: Config) -> list[ParameterSet]:
    return sorted(filter(config.supports, PARAMETER_SETS.values()), key=lambda params: params.family)


def synthesis(section: str, name: str, config: Config) -> Measurement:
    key = content_key(_rtl_key(config), SYNTHESIS.identity())
    return Measurement(section, name, key, lambda: _SYNTHESES[section](synth.Design.of(config)))


def cycles(name: str, config: Config, on: str, params: ParameterSet) -> Measurement:
    """Of every operation that the hardware has."""

    def take() -> list[dict[str, Any]]:
        plan = Plan(config, [params], on, choose_target(config, on).operations(config))
        cells = _agreeing(bench(plan, long_messages=False, threads=1)).cells
        return [vars(cell) | {"params": params.name} for cell in cells]

    return Measurement("bench", f"{name} on {on}, {params}", content_key(_run_key(config, on), params.name), take)


def cycles_per_byte(name: str, config: Config) -> Measurement:
    def take() -> dict[str, float]:
        plan = Plan(config, list(filter(config.supports, _MESSAGE_SETS)), "engine", ["verify"])
        return _agreeing(bench(plan, threads=1)).cycles_per_byte

    return Measurement("bench", f"{name}, long messages", content_key(_run_key(config, "engine"), "long"), take)


def interface_cycles(interface: str) -> Measurement:
    key = content_key(_run_key(Config.preset(), "soc"), _python_key(), interface)
    return Measurement("interfaces", interface, key, lambda: interfaces.count_cycles(interface))


def library_size() -> Measurement:
    return Measurement("library", "code and stack", _run_key(Config.preset(), "soc"), library.sizes)


def interface_seconds(interface: str) -> Measurement:
    key = content_key(_run_key(Config.preset(), "engine"), _python_key(), interface)
    return Measurement("clock", interface, key, lambda: interfaces.count_seconds(interface))


def simulator(name: str, config: Config, on: str) -> Measurement:
    key = content_key(_run_key(config, on), "speed")
    return Measurement("clock", f"{name} on {on}", key, lambda: start_up.simulator_speed(config, on))


def start_up_seconds() -> Measurement:
    key = content_key(_run_key(Config.preset(), "engine"), _python_key(), "start-up")
    return Measurement("clock", "start-up", key, start_up.start_up_seconds)


def _agreeing(result: Benchmark) -> Benchmark:
    if result.failures:
        raise HardwareError(result.failures[0])
    return result


@functools.cache
def _rtl_key(config: Config) -> str:
    return content_key({name: data for name, data in exported_files(config).items() if not name.startswith("lib/")})


@functools.cache
def _run_key(config: Config, on: str) -> str:
    folders = ["lib", "sim"]
    if on != "engine":
        folders += ["soc", "firmware/runtime", "firmware/service"]
    firmware = on != "engine" and (FIRMWARE.identity(), (sources.ROOT / "firmware/compile_flags.txt").read_bytes())
    return content_key(_rtl_key(config), on, list(map(sources.read_folder, folders)), firmware)


@functools.cache
def _python_key() -> str:
    return content_key([data for name, data in sources.read_folder("src").items() if name.endswith(".py")])
