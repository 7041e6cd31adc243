import argparse
import dataclasses

from gibbon.cli import options
from gibbon.cli.progress import clock
from gibbon.cli.report import Report
from gibbon.errors import InputError

SUMMARY = "measure area and delay with Yosys, which takes minutes"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    target_help = "gate equivalents (the default) or Xilinx 7-series cells"
    parser.add_argument("--target", choices=("ge", "xc7"), default="ge", help=target_help)
    parser.add_argument("--liberty", metavar="FILE", type=options.path, help="a cell library for ge")


def run(args: argparse.Namespace) -> Report:
    from gibbon.measure.synth import Design, synth_gates, synth_xc7

    if args.liberty and args.target != "ge":
        raise InputError("--liberty goes with --target ge only")
    design = Design.of(options.chosen_config(args))
    with clock(f"synthesising {design.top}"):
        if args.target == "ge":
            gates = synth_gates(design, args.liberty)
            fields = dataclasses.asdict(gates)
            text = f"{gates.kge} kGE, {gates.delay_ns} ns, {gates.ff:,} flip-flops, {gates.ram_bits:,} bits of RAM"
        else:
            cells = synth_xc7(design)
            fields = dataclasses.asdict(cells)
            text = f"{cells.lut:,} LUTs, {cells.ff:,} flip-flops, {cells.bram} block RAMs, {cells.dsp} DSP slices"
    return Report({"target": args.target, **fields}, text)
