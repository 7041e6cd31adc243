import argparse
import logging

from gibbon.cli import options, session
from gibbon.cli.report import Report
from gibbon.files import Output, write_outputs
from gibbon.keyfile import check_format, encode_key
from gibbon.parameters import parameter_set

SUMMARY = "generate a key pair"

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--set", metavar="NAME", required=True, help="such as SLH-DSA-SHAKE-128f")
    parser.add_argument("--out", metavar="KEY", type=options.path, required=True, help="the private key, mode 0600")
    parser.add_argument("--pub", metavar="PUB", type=options.path, help="the public key")
    parser.add_argument("--seed", metavar="HEX", type=options.hex_bytes, help="SK.seed, SK.prf and PK.seed, for tests")
    parser.add_argument("--format", choices=("pem", "der"), help="by default DER for a name in .der, else PEM")
    options.add_force_option(parser)
    options.add_target_option(parser)


def run(args: argparse.Namespace) -> Report:
    config, params = options.chosen_config(args), parameter_set(args.set)
    outputs = [Output(args.out, args.force, private=True)]
    outputs[0].check(options.config_files(args))
    if args.pub:
        outputs.append(Output(args.pub, args.force))
        outputs[1].check([args.out, *options.config_files(args)])
    options.keep_json_apart(args, outputs)

    def is_der(output: Output) -> bool:
        return bool((args.format or output.path.suffix.lower().lstrip(".")) == "der")

    for output in outputs:
        check_format(params if output.private else params.public, der=is_der(output))
    with session.engine_for(args, config, params, "keygen") as engine:
        if params.caveat:
            engine.signature_bytes(params)  # A set that is out of range gets its one line, and no caveat.
            log.warning("%s", params.caveat)
        key = engine.keygen(params, seed=args.seed)

    write_outputs([(out, encode_key(key if out.private else key.public_key, der=is_der(out))) for out in outputs])
    names = " and ".join(str(output.path) for output in outputs)
    log.info("wrote %s: %s, %s", names, params, session.cost(engine))
    return Report(session.common_fields(engine, params) | {"public_key": key.public_key.data.hex()})
