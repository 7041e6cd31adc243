import argparse
import logging
from pathlib import Path

from gibbon.cli import options, session
from gibbon.cli.report import Report
from gibbon.engine import Engine
from gibbon.files import Output, write_outputs
from gibbon.keyfile import load_private_key
from gibbon.parameters import PARAMETER_SETS, ParameterSet

SUMMARY = "sign a file"

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--key", metavar="KEY", type=options.path, required=True, help="the private key")
    options.add_message_options(parser)
    parser.add_argument("--out", metavar="SIG", type=options.path, required=True, help="- for standard output")
    randomness = parser.add_mutually_exclusive_group()
    randomness.add_argument("--deterministic", action="store_true", help="use no fresh randomness")
    randomness.add_argument("--sealed", action="store_true", help="seal the key in the hardware first")
    options.add_force_option(parser)


def run(args: argparse.Namespace) -> Report:
    config, key = options.chosen_config(args), load_private_key(args.key)
    if args.sealed:
        options.chosen_target(args, config).require_sealing()
    with (
        options.opened_message(args) as (message, size),
        session.engine_for(args, config, key.params, "sign", size) as engine,
    ):
        output = Output(args.out, args.force or _is_old_signature(engine, key.params, args.out))
        output.check([args.key, options.message_path(args), *options.config_files(args)])
        options.keep_json_apart(args, [output])
        signer = engine.seal(key) if args.sealed else key
        signature = engine.sign(
            signer, message, context=args.context or b"", prehash=args.prehash, deterministic=args.deterministic
        )
        if args.sealed:
            engine.zeroize()
    write_outputs([(output, signature)])
    log.info("wrote %s: %s bytes of %s, %s", args.out, f"{len(signature):,}", key.params, session.cost(engine))
    fields = {"signature_bytes": len(signature), "sealed": args.sealed}
    return Report(session.common_fields(engine, key.params) | fields)


def _is_old_signature(engine: Engine, params: ParameterSet, path: Path) -> bool:
    """Signing again replaces a signature. Any other file there is more likely a slip, such as a key's name."""
    return path.is_file() and path.stat().st_size in map(engine.signature_bytes, [params, *PARAMETER_SETS.values()])
