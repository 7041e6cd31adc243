import argparse
import logging

from gibbon.cli import options
from gibbon.cli.progress import cycle_bar
from gibbon.cli.report import Report
from gibbon.files import about_file, read_limited
from gibbon.keyfile import load_public_key

SUMMARY = "run the boot ROM on the SoC: it tests itself, verifies an image and jumps to it"

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--key", metavar="KEY", type=options.path, required=True, help="the public key in the ROM")
    image_help = "the image in the flash"
    parser.add_argument("--in", dest="image", metavar="IMAGE", type=options.path, required=True, help=image_help)
    target_help = "how the ROM verifies; soc by default, or soc-unit if there is no engine"
    parser.add_argument("--on", choices=("soc", "soc-unit", "soc-software"), help=target_help)
    limit_help = "stop a payload that still runs after this many cycles (10 million)"
    parser.add_argument("--max-cycles", metavar="N", type=options.number_up_to(10**15), help=limit_help)


def run(args: argparse.Namespace) -> Report:
    from gibbon.boot.rom import PAYLOAD_CYCLES, boot
    from gibbon.soc import MAP

    config, key = options.chosen_config(args), load_public_key(args.key)
    with about_file(args.image):
        image = read_limited(args.image, MAP["FLASH_BYTES"])
    limit = args.max_cycles or PAYLOAD_CYCLES
    with cycle_bar("boot", lambda: 0) as progress:
        result = boot(key, image, config, on=args.on, payload_cycles=limit, progress=progress)

    if key.params.caveat:
        log.info("the ROM's key is of %s, which is not a standard set", key.params)
    if result.booted and result.exit_code is None:
        log.info("the payload had not exited when it slept or passed %s cycles (--max-cycles)", f"{limit:,}")
    elif result.booted and result.exit_code:
        log.info("the payload exited with code %d", result.exit_code)
    uart = result.uart.decode(errors="replace")
    fields = {
        "set": key.params.name,
        "draft": key.params.draft,
        "booted": result.booted,
        "refusal": result.refusal,
        "cycles": result.cycles,
        "uart": uart,
        "exit_code": result.exit_code,
    }
    return Report(fields, uart.removesuffix("\n"), ok=result.booted)
