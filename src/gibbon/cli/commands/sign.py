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
    parser.add_argument("--deterministic", action="store_true", help="use no fresh randomness")
    options.add_force_option(parser)


def run(args: argparse.Namespace) -> Report:
    config, key = options.chosen_config(args), load_private_key(args.key)
    with (
        options.opened_message(args) as (message, size),
        session.engine_for(args, config, key.params, "sign", size) as engine,
    ):
        output = Output(args.out, args.force or _is_old_signature(engine, key.params, args.out))
        output.check([args.key, options.message_path(args), *options.config_files(args)])
        options.keep_json_apart(args, [output])
        context = args.context or b""
        signature = engine.sign(key, message, context=context, prehash=args.prehash, deterministic=args.deterministic)
    write_outputs([(output, signature)])
    log.info("wrote %s: %s bytes of %s, %s", args.out, f"{len(signature):,}", key.params, session.cost(engine))
    return Report(session.common_fields(engine, key.params) | {"signature_bytes": len(signature)})


def _is_old_signature(engine: Engine, params: ParameterSet, path: Path) -> bool:
    """Signing again replaces a signature. Any other file there is more likely a slip, such as a key's name."""
    return path.is_file() and path.stat().st_size in map(engine.signature_bytes, [params, *PARAMETER_SETS.values()])
