import argparse
import logging

from gibbon.cli import options
from gibbon.cli.report import Report
from gibbon.exporting import FILE_LIST, TOP, export

SUMMARY = "write the RTL of one configuration, its file list and the C library"

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", metavar="DIR", type=options.path, required=True, help="made if it does not exist")
    options.add_force_option(parser)


def run(args: argparse.Namespace) -> Report:
    config = options.chosen_config(args)
    files = export(args.out, config, replace=args.force)
    log.info("exported %d files; %s lists the sources of %s", len(files), args.out / FILE_LIST, TOP)
    return Report({"top": TOP, "config": config.as_fields(), "files": [str(path) for path in files]})
