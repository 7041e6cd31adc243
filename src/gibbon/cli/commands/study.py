import argparse
import json

from gibbon.cli import options
from gibbon.cli.measuring import failed
from gibbon.cli.progress import cycle_bar
from gibbon.cli.report import Report, table
from gibbon.errors import InputError
from gibbon.files import Output, about_file, write_outputs
from gibbon.measure.floor import OPERATIONS
from gibbon.parameters import XOFS

SUMMARY = "compare hash primitives and ways to attach them, on RTL and firmware; all of it takes half an hour"

_MEASUREMENTS = ("hash", "generator", *OPERATIONS, "area")
_COUPLINGS = ("software", "tight", "bus-sram", "bus-fifo", "lsu", "unit", "engine")
_FILES = ("study.json", "study.md", "study-scenarios.png", "study-cycles.png", "study-area.png")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    for name, choices in {"op": _MEASUREMENTS, "primitive": tuple(XOFS), "coupling": _COUPLINGS}.items():
        parser.add_argument(f"--{name}", choices=choices, action="append", help="only this; may be repeated")
    parser.add_argument("--software-signing", action="store_true", help="sign in software too, for up to an hour a row")
    signatures = "verifications to average (8); software does one"
    parser.add_argument("--signatures", metavar="N", type=options.number_up_to(10_000), default=8, help=signatures)
    depth = "the FIFOs' depth in lsu and bus-fifo, in place of the paper's equation 1"
    parser.add_argument("--fifo-words", metavar="N", type=options.number_up_to(64), help=depth)
    parser.add_argument("--jobs", metavar="N", type=options.number_up_to(1024), help="runs at once (one a core)")
    parser.add_argument("--out", metavar="DIR", type=options.path, help="write the tables, the JSON and the plots here")
    options.add_force_option(parser)


def run(args: argparse.Namespace) -> Report:
    from gibbon.measure.runs import WrongResultError
    from gibbon.study import report
    from gibbon.study.couplings import COUPLINGS, Platform
    from gibbon.study.measure import Study

    if args.preset or args.config or args.only_set:
        raise InputError("the study builds its own hardware; choose with --primitive and --coupling")
    platforms = [
        Platform(primitive, COUPLINGS[coupling], args.fifo_words)
        for primitive in XOFS
        for coupling in _COUPLINGS
        if primitive in (args.primitive or XOFS) and coupling in (args.coupling or _COUPLINGS)
    ]
    study = Study(platforms, list(dict.fromkeys(args.op or _MEASUREMENTS)), args.signatures, args.software_signing)
    if not study.has_work:
        raise InputError(
            "nothing to measure: software has no area and signs only with --software-signing, "
            "and engine has no bare hash"
        )
    if args.out:
        with about_file(args.out):
            args.out.mkdir(parents=True, exist_ok=True)
        for name in _FILES:
            Output(args.out / name, args.force).check()
    try:
        with cycle_bar("study", study.least_cycles) as progress:
            fields = report.fields(study.run(args.jobs, progress))
    except WrongResultError as error:
        return failed([str(error)])
    if args.out:
        from gibbon.study.plots import plots  # Slow to import.

        texts = {"study.json": json.dumps(fields, indent=1) + "\n", "study.md": report.markdown(fields["rows"])}
        files = {name: text.encode() for name, text in texts.items()} | dict(plots(fields["rows"]))
        write_outputs([(Output(args.out / name, args.force), data) for name, data in files.items()])
    return Report(fields, "\n\n".join(f"{title}\n{table(cells, 2)}" for title, cells in report.tables(fields["rows"])))
