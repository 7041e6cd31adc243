"""The `gibbon` command. Each module in `commands` adds its arguments and runs one command."""

import argparse
import json
import logging
import os
import signal
import sys
from collections.abc import Sequence
from types import FrameType
from typing import NoReturn

from gibbon.cli.commands import (
    acvp,
    bench,
    boot,
    counts,
    demo,
    export,
    faults,
    image,
    keygen,
    sign,
    study,
    synth,
    tvla,
    verify,
)
from gibbon.cli.options import add_common_options
from gibbon.cli.report import Report
from gibbon.errors import GibbonError, InputError

_COMMANDS = (demo, keygen, sign, verify, acvp, bench, counts, image, boot, export, synth, tvla, faults, study)

_EPILOG = """Exit status: 0 success; 1 an invalid signature or a failed check; 2 bad usage or input.
A simulator is no home for production keys."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # Slow to import.

        print("gibbon", version("gibbon-slh"))
        parser.exit()


def _parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = _Parser("gibbon", description="SLH-DSA (FIPS 205) on simulated RTL.", epilog=_EPILOG, allow_abbrev=False)
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in _COMMANDS:
        name = command.__name__.rpartition(".")[2]
        subparser = subparsers.add_parser(name, help=command.SUMMARY, description=command.SUMMARY, allow_abbrev=False)
        command.add_arguments(subparser)
        add_common_options(subparser)
        subparser.set_defaults(run=command.run, parser=subparser)
    args, unknown = parser.parse_known_args(argv)
    if unknown:
        # A stray value could be a seed, so only the names of options are repeated.
        names = [word.partition("=")[0] for word in unknown if word.startswith("--")]
        args.parser.error(f"unknown option {names[0]:.24}" if names else "unexpected argument with no option before it")
    return args


def _exit_cleanly(number: int, _: FrameType | None) -> NoReturn:
    raise SystemExit(128 + number)


def main(argv: Sequence[str] | None = None) -> int:
    logging.basicConfig(format="gibbon: %(message)s")
    logging.getLogger("gibbon").setLevel(logging.INFO)
    signal.signal(signal.SIGTERM, _exit_cleanly)
    try:
        args = _parse(argv)
        if args.tools:
            os.environ["GIBBON_TOOLS"] = args.tools
        report: Report = args.run(args)
        if text := json.dumps(report.fields) if args.json else report.text:
            print(text, flush=True)
        return 0 if report.ok else 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or the flush at exit would fail again.
        return 128 + signal.SIGPIPE
    except (GibbonError, OSError) as error:
        printable = "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in str(error))
        print(f"gibbon: error: {printable}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("gibbon: interrupted", file=sys.stderr)
        return 128 + signal.SIGINT
