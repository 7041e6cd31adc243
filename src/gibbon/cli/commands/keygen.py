import argparse
import logging

from gibbon.cli import options
from gibbon.cli.progress import cycle_bar
from gibbon.cli.report import Report
from gibbon.engine import Engine
from gibbon.files import Output, write_outputs
from gibbon.keyfile import encode_key
from gibbon.measure.floor import floor_cycles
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

    with (
        cycle_bar("keygen", lambda: floor_cycles(config, params, "keygen")) as progress,
        Engine(config, progress=progress) as engine,
    ):
        key = engine.keygen(params, seed=args.seed)

    def encoded(output: Output) -> bytes:
        der = (args.format or output.path.suffix.lower().lstrip(".")) == "der"
        return encode_key(key if output.private else key.public_key, der=der)

    write_outputs([(output, encoded(output)) for output in outputs])
    names = " and ".join(str(output.path) for output in outputs)
    log.info("wrote %s: %s in %s cycles", names, params, f"{engine.cycles:,}")
    return Report({"set": params.name, "cycles": engine.cycles, "public_key": key.public_key.data.hex()})
