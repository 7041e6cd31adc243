import argparse

from gibbon.cli import options
from gibbon.cli.progress import cycle_bar
from gibbon.cli.report import Report
from gibbon.engine import Engine
from gibbon.files import about_file
from gibbon.keyfile import load_public_key
from gibbon.measure.floor import floor_cycles

SUMMARY = "verify the signature of a file"

# Longer than any signature, so a file that is cut here is invalid, as the whole of it would be.
_SIGNATURE_BYTES_READ = 1 << 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    key_help = "a public key, a certificate or a private key"
    parser.add_argument("--key", metavar="KEY", type=options.path, required=True, help=key_help)
    options.add_message_options(parser)
    parser.add_argument("--sig", metavar="SIG", type=options.path, required=True, help="the signature, as raw bytes")


def run(args: argparse.Namespace) -> Report:
    config, key = options.chosen_config(args), load_public_key(args.key)
    with about_file(args.sig), args.sig.open("rb") as stream:
        signature = stream.read(_SIGNATURE_BYTES_READ)
    with (
        options.opened_message(args) as (message, size),
        cycle_bar("verify", lambda: floor_cycles(config, key.params, "verify", size)) as progress,
        Engine(config, progress=progress) as engine,
    ):
        valid = engine.verify(key, message, signature, context=args.context or b"", prehash=args.prehash)
        expected = engine.signature_bytes(key.params)
    if len(signature) == expected:
        text = f"{'valid' if valid else 'INVALID'}: {key.params}, {engine.cycles:,} cycles"
    else:
        text = f"INVALID: the signature does not have the {expected:,} bytes of {key.params}"
    return Report({"set": key.params.name, "cycles": engine.cycles, "valid": valid}, text, ok=valid)
