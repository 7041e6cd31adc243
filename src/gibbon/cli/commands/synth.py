import argparse
import dataclasses
import logging
from typing import TYPE_CHECKING

from gibbon.cli import options
from gibbon.cli.progress import clock
from gibbon.cli.report import Report, table
from gibbon.config import Config
from gibbon.errors import InputError
from gibbon.files import Output, about_file, read_limited, write_outputs
from gibbon.keyfile import load_public_key

if TYPE_CHECKING:
    from gibbon.measure.synth import Ecp5Result, TimingPath

SUMMARY = "measure area and speed with Yosys and nextpnr, or build a bitstream; takes minutes"

log = logging.getLogger(__name__)

_TARGET_OF_OPTION = {"liberty": "ge", "by_module": "ge", "placer_seed": "ecp5"}
_BOARD_TARGETS = {"ulx3s": "ecp5", "cw305": "xc7"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    target_help = "gate equivalents (the default), Xilinx 7-series cells, or a placed and routed Lattice ECP5"
    parser.add_argument("--target", choices=("ge", "xc7", "ecp5"), help=target_help)
    parser.add_argument("--liberty", metavar="FILE", type=options.path, help="a cell library for ge")
    parser.add_argument("--by-module", action="store_true", help="with ge, each module's area too")
    seed_help = "with ecp5, another placement than the first"
    parser.add_argument("--placer-seed", metavar="N", type=options.number_up_to(2**31 - 1), help=seed_help)
    board = parser.add_argument_group(
        "the whole SoC, with the host link, or with the boot ROM if given a key and an image"
    )
    board.add_argument("--board", choices=_BOARD_TARGETS, help="a bitstream for the ULX3S 85F, or the CW305's cells")
    board.add_argument("--key", metavar="KEY", type=options.path, help="the public key in the ROM")
    board.add_argument("--image", metavar="IMAGE", type=options.path, help="the signed image that it boots")
    board.add_argument("--out", metavar="FILE.bit", type=options.path, help="the bitstream")
    options.add_force_option(parser)


def run(args: argparse.Namespace) -> Report:
    target = args.target or _BOARD_TARGETS.get(args.board, "ge")
    if target != _BOARD_TARGETS.get(args.board, target):
        raise InputError(f"--board {args.board} goes with --target {_BOARD_TARGETS[args.board]} only")
    for name, needed in _TARGET_OF_OPTION.items():
        if getattr(args, name) and target != needed:
            raise InputError(f"--{name.replace('_', '-')} goes with --target {needed} only")
    files = ("out", *(("key", "image") if args.key or args.image else ())) if args.board == "ulx3s" else ()
    for name in ("key", "image", "out"):
        if bool(getattr(args, name)) != (name in files):
            raise InputError(f"--board needs --{name}" if name in files else f"--{name} goes with --board ulx3s only")
    config = options.chosen_config(args)
    measure = _board if args.board == "ulx3s" else {"ge": _gates, "xc7": _xc7, "ecp5": _ecp5}[target]
    with clock("synth"):
        report = measure(args, config)
    return dataclasses.replace(report, fields={"target": target, **report.fields})


def _gates(args: argparse.Namespace, config: Config) -> Report:
    from gibbon.measure.synth import Design, area_by_module, synth_gates

    design = Design.of(config)
    gates = synth_gates(design, args.liberty)
    fields = dataclasses.asdict(gates)
    text = f"{gates.kge} kGE, {gates.delay_ns} ns, {gates.ff:,} flip-flops, {gates.ram_bits:,} bits of RAM"
    text += f"\n{_path_text(gates.critical_path)}"
    if args.by_module:
        areas = area_by_module(design, args.liberty)
        fields["modules"] = [dataclasses.asdict(area) for area in areas]
        rows = [(area.module, str(area.instances), f"{area.kge:.2f}", f"{area.ff:,}") for area in areas]
        total = ("sum", "", f"{sum(area.kge for area in areas):.2f}", f"{sum(area.ff for area in areas):,}")
        text += f"\n\n{table([('module', 'instances', 'kGE', 'flip-flops'), *rows, total], left_columns=1)}"
        text += "\nThe sum is above the flat figure, because nothing is optimised across a module's ports."
    return Report(fields, text)


def _xc7(args: argparse.Namespace, config: Config) -> Report:
    from gibbon.measure.synth import Design, synth_xc7
    from gibbon.soc.boards import link_board

    cells = synth_xc7(Design(**vars(link_board(args.board, config))) if args.board else Design.of(config))
    text = f"{cells.lut:,} LUTs, {cells.ff:,} flip-flops, {cells.bram} block RAMs, {cells.dsp} DSP slices"
    return Report(dataclasses.asdict(cells), f"{text}, {cells.ram_bits:,} bits of RAM")


def _ecp5(args: argparse.Namespace, config: Config) -> Report:
    from gibbon.measure.synth.design import Design
    from gibbon.measure.synth.ecp5 import DEFAULT_SEED, synth_ecp5

    routed = synth_ecp5(Design.of(config), args.placer_seed or DEFAULT_SEED)
    return Report(dataclasses.asdict(routed), _routed_text(routed))


def _board(args: argparse.Namespace, config: Config) -> Report:
    from gibbon.measure.synth import Design, ulx3s
    from gibbon.measure.synth.ecp5 import DEFAULT_SEED
    from gibbon.soc.boards import link_board

    output = Output(args.out, args.force)
    output.check([*filter(None, (args.key, args.image)), *options.config_files(args)])
    options.keep_json_apart(args, [output])
    if args.key:
        key = load_public_key(args.key)
        with about_file(args.image):
            image = read_limited(args.image, ulx3s.MAX_IMAGE_BYTES)
        design = ulx3s.board_design(config, key, image)
    else:
        design = Design(**vars(link_board("ulx3s", config)))
    bitstream = ulx3s.build_bitstream(design, args.placer_seed or DEFAULT_SEED)
    closed = bitstream.data is not None
    if bitstream.data is None:
        missed = "timing does not close: %s MHz, and the board's clock is %d MHz; no bitstream was written"
        log.error(missed, bitstream.routed.fmax_mhz, ulx3s.CLOCK_MHZ)
    else:
        write_outputs([(output, bitstream.data)])
    board = {"board": args.board, "clock_mhz": ulx3s.CLOCK_MHZ, "timing_closed": closed}
    text = "" if output.is_stdout else _routed_text(bitstream.routed)
    return Report(dataclasses.asdict(bitstream.routed) | board, text, ok=closed)


def _routed_text(routed: "Ecp5Result") -> str:
    cells = f"{routed.lut:,} LUTs, {routed.ff:,} flip-flops, {routed.bram} block RAMs, {routed.dsp} multipliers"
    return f"{routed.fmax_mhz} MHz, {cells}\n{_path_text(routed.critical_path)}"


def _path_text(path: "TimingPath") -> str:
    return f"critical path: from {path.start} to {path.end}"
