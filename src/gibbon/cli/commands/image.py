import argparse
import logging

from gibbon.cli import options
from gibbon.cli.report import Report
from gibbon.cli.session import engine_for
from gibbon.files import Output, write_outputs
from gibbon.keyfile import load_private_key, load_public_key
from gibbon.keys import PrivateKey

SUMMARY = "make a signed boot image, with a private key or with an outside signer"

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    key_help = "the private key; with --unsigned or --sig the public one is enough"
    parser.add_argument("--key", metavar="KEY", type=options.path, required=True, help=key_help)
    payload = parser.add_mutually_exclusive_group(required=True)
    payload.add_argument("--in", dest="payload", metavar="FILE", type=options.path, help="the payload, a raw binary")
    source_help = "build the payload from these .c, .S and .h files"
    payload.add_argument("--source", metavar="FILE", type=options.path, nargs="+", action="extend", help=source_help)
    payload.add_argument("--example", action="store_true", help="use the bundled payload, which prints a greeting")
    parser.add_argument("--out", metavar="IMAGE", type=options.path, required=True, help="- for standard output")
    signer = parser.add_mutually_exclusive_group()
    signer.add_argument("--deterministic", action="store_true", help="use no fresh randomness")
    signer.add_argument("--unsigned", action="store_true", help="write only the bytes that an outside signer must sign")
    signer.add_argument("--sig", metavar="SIG", type=options.path, help="check and use that signer's raw signature")
    options.add_force_option(parser)
    options.add_target_option(parser)


def run(args: argparse.Namespace) -> Report:
    from gibbon import boot

    config = options.chosen_config(args)
    key = load_public_key(args.key) if args.unsigned or args.sig else load_private_key(args.key)
    output = Output(args.out, args.force)
    output.check(filter(None, [args.key, args.payload, args.sig, *(args.source or []), *options.config_files(args)]))
    options.keep_json_apart(args, [output])
    payload = _payload(args)
    fields = {"set": key.params.name, "draft": key.params.draft, "payload_bytes": len(payload)}

    data: bytes | None = boot.signed_bytes(key, payload)
    if not args.unsigned:
        with engine_for(args, config, key.params, "verify" if args.sig else "sign", len(payload)) as engine:
            if isinstance(key, PrivateKey):
                data = boot.sign_image(engine, key, payload, deterministic=args.deterministic)
            else:
                data = boot.assemble_image(engine, key, payload, options.read_signature(args.sig))
    if data is None:
        log.error("INVALID: %s is not this key's signature of what --unsigned writes; nothing was written", args.sig)
        return Report({**fields, "valid": False}, ok=False)
    write_outputs([(output, data)])
    what = "bytes to sign with" if args.unsigned else "bytes, signed with"
    log.info("wrote %s: %s %s %s", args.out, f"{len(data):,}", what, key.params)
    return Report({**fields, "valid": None if args.unsigned else True, "bytes": len(data)})


def _payload(args: argparse.Namespace) -> bytes:
    from gibbon import boot

    if args.example:
        return boot.example_payload()
    return boot.build_payload(args.source) if args.source else boot.load_payload(args.payload)
