"""What `bench` and `counts` share."""

import argparse
from collections.abc import Sequence
from typing import TYPE_CHECKING

from gibbon.cli import options
from gibbon.cli.report import Report
from gibbon.config import Config
from gibbon.measure.floor import OPERATIONS, Operation
from gibbon.parameters import ParameterSet

if TYPE_CHECKING:
    from gibbon.measure.runs import Plan


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_batch_options(parser)
    parser.add_argument("--op", choices=OPERATIONS, action="append", help="only this operation; may be repeated")
    parser.add_argument(
        "--signatures", metavar="N", type=options.number_up_to(10_000), help="verifications to average (8)"
    )


def chosen_plan(
    args: argparse.Namespace, config: Config, sets: Sequence[ParameterSet], operations: Sequence[Operation] = OPERATIONS
) -> "Plan":
    """`sets` and `operations` apply where the options name none."""
    from gibbon.measure.runs import SIGNATURES, Plan, has_sample_signatures

    target = options.chosen_target(args, config)
    for operation in args.op or ():
        target.require_operation(config, operation)
    usual = [name for name in operations if name in target.operations(config)]
    signs = any(name != "verify" for name in args.op or usual)
    sets = options.chosen_sets(args, config, options.usual_sets(config, sets), signs=signs)
    if not args.sets and not all(map(has_sample_signatures, sets)):
        usual = ["verify"]  # A build for one draft set would take days over a key.
    chosen = [name for name in OPERATIONS if name in (args.op or usual)]
    return Plan(config, sets, args.on, chosen, args.signatures or SIGNATURES)


def failed(failures: list[str]) -> Report:
    """With no figures, because those of a wrong result mean nothing."""
    return Report({"failures": failures}, "\n".join(f"FAILED {line}" for line in failures), ok=False)


def unsigned_notes(plan: "Plan") -> list[str]:
    from gibbon.measure.runs import has_sample_signatures

    return [
        f"{params}: signing is too slow for samples, so verification ran on random bytes and rejected them"
        for params in plan.sets
        if "verify" in plan.operations and not has_sample_signatures(params)
    ]
