import argparse
import logging
from pathlib import Path

from gibbon.cli import options
from gibbon.cli.report import Report
from gibbon.config import Config
from gibbon.errors import InputError
from gibbon.exporting import BUSES, FILE_LIST, STREAMS, TOP, export, write_folder
from gibbon.soc.boards import BOARDS, link_board

SUMMARY = "write the RTL of one configuration, with its test bench, FuseSoC core and constraints, and the C library"

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", metavar="DIR", type=options.path, required=True, help="made if it does not exist")
    parser.add_argument("--bus", choices=BUSES, help="for the registers (apb4)")
    parser.add_argument("--streams", choices=STREAMS, help="for the stream ports (plain)")
    parser.add_argument("--board", choices=BOARDS, help="the whole SoC instead, with the host link in its ROM")
    options.add_force_option(parser)


def run(args: argparse.Namespace) -> Report:
    config = options.chosen_config(args)
    top, files = (_board if args.board else _ip)(args, config)
    return Report({"top": top, "config": config.as_fields(), "files": [str(path) for path in files]})


def _ip(args: argparse.Namespace, config: Config) -> tuple[str, list[Path]]:
    files = export(args.out, config, bus=args.bus or "apb4", streams=args.streams or "plain", replace=args.force)
    log.info("exported %d files; %s lists the sources of %s", len(files), args.out / FILE_LIST, TOP)
    return TOP, files


def _board(args: argparse.Namespace, config: Config) -> tuple[str, list[Path]]:
    if args.bus or args.streams:
        raise InputError("the SoC has its own bus, so --board takes neither --bus nor --streams")
    board = link_board(args.board, config)
    files = write_folder(args.out, board.files, replace=args.force)
    sources = " ".join(board.sources)
    log.info("exported %d files; in %s, a compiler reads %s with %s", len(files), args.out, board.top, sources)
    return board.top, files
