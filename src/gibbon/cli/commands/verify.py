import argparse

from gibbon.cli import options, session
from gibbon.cli.report import Report
from gibbon.keyfile import load_public_key

SUMMARY = "verify the signature of a file"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    key_help = "a public key, a certificate or a private key"
    parser.add_argument("--key", metavar="KEY", type=options.path, required=True, help=key_help)
    options.add_message_options(parser)
    parser.add_argument("--sig", metavar="SIG", type=options.path, required=True, help="the signature, as raw bytes")


def run(args: argparse.Namespace) -> Report:
    config, key = options.chosen_config(args), load_public_key(args.key)
    signature = options.read_signature(args.sig)
    with (
        options.opened_message(args) as (message, size),
        session.engine_for(args, config, key.params, "verify", size) as engine,
    ):
        valid = engine.verify(key, message, signature, context=args.context or b"", prehash=args.prehash)
        expected = engine.signature_bytes(key.params)
    if len(signature) == expected:
        text = f"{'valid' if valid else 'INVALID'}: {key.params}, {session.cost(engine)}"
    else:
        text = f"INVALID: the signature does not have the {expected:,} bytes of {key.params}"
    return Report(session.common_fields(engine, key.params) | {"valid": valid}, text, ok=valid)
