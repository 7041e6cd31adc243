"""Options that several commands share."""

import argparse
import contextlib
import logging
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO

from gibbon.config import PRESETS, Config
from gibbon.errors import InputError, UnsupportedSetError
from gibbon.files import Output, about_file, same_file
from gibbon.parameters import ASCON_XOFS, Family, ParameterSet, parameter_set
from gibbon.targets import TARGETS, Target, choose_target

log = logging.getLogger(__name__)

# Longer than any signature, so a file that is cut here is invalid, as the whole of it would be.
_SIGNATURE_BYTES_READ = 1 << 20


def path(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("the path is empty")
    return Path(text)


def hex_bytes(text: str) -> bytes:
    try:
        return bytes.fromhex(text.strip().lower().removeprefix("0x").replace(":", " "))
    except ValueError:
        # argparse's own message would repeat the value, which may be a seed.
        raise argparse.ArgumentTypeError("must be pairs of hexadecimal digits") from None


def number_up_to(limit: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or not 1 <= int(text) <= limit:
            raise argparse.ArgumentTypeError(f"must be a number from 1 to {limit}")
        return int(text)

    return number


def add_common_options(parser: argparse.ArgumentParser) -> None:
    hardware = parser.add_mutually_exclusive_group()
    hardware.add_argument("--preset", metavar="NAME", help=f"the hardware: {', '.join(PRESETS)}")
    hardware.add_argument("--config", metavar="FILE.toml", type=path, help="the hardware, from a file")
    parser.add_argument("--only-set", metavar="NAME", help="cut the hardware down to this one parameter set")
    parser.add_argument("--tools", choices=("pinned", "system"), help="pinned tools (the default), or those on PATH")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def add_target_option(parser: argparse.ArgumentParser) -> None:
    places = ", ".join(f"{target.name} ({target.summary})" for target in TARGETS.values())
    default = "engine by default, or soc-unit if the hardware has no engine"
    parser.add_argument("--on", metavar="TARGET", help=f"where it runs: {places}, serial:PORT (a board); {default}")


def add_force_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace output files that exist")


def add_batch_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--set", dest="sets", metavar="NAME", action="append", help="only this set; may be repeated")
    parser.add_argument("--jobs", metavar="N", type=number_up_to(1024), help="devices to simulate at once (one a core)")
    add_target_option(parser)


def add_message_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--in", dest="message", metavar="FILE", type=path, required=True, help="- for standard input")
    context = parser.add_mutually_exclusive_group()
    context.add_argument("--context", metavar="TEXT", type=os.fsencode, default=None, help="at most 255 bytes")
    context.add_argument("--context-hex", dest="context", metavar="HEX", type=hex_bytes, help="the same, as bytes")
    parser.add_argument("--prehash", metavar="NAME", help="HashSLH-DSA with this function, such as SHA2-256")
    add_target_option(parser)


def chosen_config(args: argparse.Namespace) -> Config:
    if args.config:
        return Config.load(args.config, only_set=args.only_set)
    return Config.preset("default" if args.preset is None else args.preset, only_set=args.only_set)


def chosen_target(args: argparse.Namespace, config: Config) -> Target:
    return choose_target(config, args.on)


def usual_sets(config: Config, sets: Iterable[ParameterSet]) -> Iterable[ParameterSet]:
    """A command's own choice of sets, on the hardware's XOF, unless the hardware is cut down to one."""
    if config.only_set:
        return [config.only_set]
    fitting = (params for params in sets if params.n == 16 or config.xof not in ASCON_XOFS)
    return [replace(params, xof=config.xof) if params.family is Family.SHAKE else params for params in fitting]


def chosen_sets(
    args: argparse.Namespace, config: Config, available: Iterable[ParameterSet], *, signs: bool = False
) -> list[ParameterSet]:
    """Those named by --set, which the hardware must have; or else all available ones that it has."""
    target = chosen_target(args, config)
    if args.sets:
        named = list(dict.fromkeys(map(parameter_set, args.sets)))
        for params in named:
            target.require(config, params)
        return named
    sets = list(dict.fromkeys(available))
    lacking = ", ".join(str(params) for params in sets if not target.supports(config, params, signs=signs))
    supported = [params for params in sets if target.supports(config, params, signs=signs)]
    if not supported:
        raise UnsupportedSetError(f"this configuration lacks {lacking}, so nothing is left to run")
    if lacking:
        log.info("skipping the sets that this configuration lacks: %s", lacking)
    return supported


def config_files(args: argparse.Namespace) -> list[Path]:
    """Inputs that every command may have, and that no output may replace."""
    return [args.config] if args.config else []


def keep_json_apart(args: argparse.Namespace, outputs: Iterable[Output]) -> None:
    if args.json and any(output.is_stdout for output in outputs):
        raise InputError("--json needs standard output for itself; name a file to write")


def read_signature(path: Path) -> bytes:
    with about_file(path), path.open("rb") as stream:
        return stream.read(_SIGNATURE_BYTES_READ)


def message_path(args: argparse.Namespace) -> Path:
    return Path("/dev/stdin") if str(args.message) == "-" else Path(args.message)


@contextlib.contextmanager
def opened_message(args: argparse.Namespace) -> Iterator[tuple[IO[bytes], int]]:
    """The message and its size, which is 0 for a pipe."""
    if not args.key.is_file() and same_file(args.key, message_path(args)):
        raise InputError("--key and --in name one stream, which can be read only once")
    with contextlib.ExitStack() as stack:
        if str(args.message) != "-":
            with about_file(args.message):
                stream: IO[bytes] = stack.enter_context(args.message.open("rb"))
        elif sys.stdin:
            stream = sys.stdin.buffer
        else:
            raise InputError("standard input is closed")
        yield stream, os.fstat(stream.fileno()).st_size
