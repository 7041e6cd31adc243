import argparse
from typing import Any

from gibbon.cli import campaigns, options
from gibbon.cli.report import Report, table
from gibbon.config import Config
from gibbon.errors import InputError
from gibbon.parameters import Family, ParameterSet, parameter_set

SUMMARY = "flip flip-flops and RAM bits of the RTL while it signs or verifies, and count the wrong outputs"

_DEFAULT_RUNS = 2000
_SHOWN_EXAMPLES = 3
_COLUMNS = ("bits", "runs", "no_effect", "detected", "hung", "wrong_output")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--op", choices=("sign", "verify"), required=True, help="verify is given invalid signatures")
    parser.add_argument("--runs", metavar="N", type=options.number_up_to(10**12), help=f"how many ({_DEFAULT_RUNS})")
    parser.add_argument("--bits", type=int, choices=(1, 2), default=1, help="flipped at once in each run (1)")
    parser.add_argument(
        "--aim",
        choices=("all", "flip-flops", "comparison"),
        default="all",
        help="at any bit (the default), at flip-flops only, or at each control flip-flop in each cycle of "
        "verification's final comparison",
    )
    parser.add_argument("--set", metavar="NAME", help="the parameter set (a small one)")
    campaigns.add_campaign_options(parser)


def run(args: argparse.Namespace) -> Report:
    config = options.chosen_config(args)
    params = _small_set(config) if args.set is None else parameter_set(args.set)
    if args.aim == "comparison" and (args.op != "verify" or args.runs or args.bits != 1):
        raise InputError("--aim comparison needs --op verify, and tries every single bit: leave out --runs and --bits")

    from gibbon.campaign.runner import run_campaign
    from gibbon.faults.campaign import FaultCampaign
    from gibbon.faults.summary import summarise

    campaign = FaultCampaign(config, params, args.op, args.aim, args.bits, args.seed)
    bits = campaign.target_bits  # Builds the model here, where Ctrl-C is heard.
    runs = bits * len(campaign.comparison_cycles) if args.aim == "comparison" else args.runs or _DEFAULT_RUNS
    with campaigns.run_bar("faults", runs) as progress:
        fields = summarise(campaign, run_campaign(campaign, runs, campaigns.chosen_execution(args), progress))
    return Report(fields, _text(fields), ok=not fields["wrong_output"])


def _small_set(config: Config) -> ParameterSet:
    """Two layers, because the upper one signs whatever a fault has made of the lower."""
    family = Family.SHAKE if config.keccak_lanes else Family.SHA2
    return config.only_set or ParameterSet(family, 16, 2, 2, 2, 2, 2 if config.any_lg_w else 4, xof=config.xof)


def _text(fields: dict[str, Any]) -> str:
    total = fields | {"module": "total", "bits": fields["flip_flops"] + fields["ram_bits"]}
    rows = [[row["module"], *(f"{row[name]:,}" for name in _COLUMNS)] for row in [*fields["modules"], total]]
    lines = [table([["module", *(name.replace("_", " ") for name in _COLUMNS)], *rows], left_columns=1), ""]
    lines.append(
        f"{fields['op']}, {fields['set']}: {fields['wrong_output']:,} wrong outputs in {fields['runs']:,} runs"
    )
    if fields["wrong_output"] and fields["op"] == "sign":
        lines.append(
            f"{fields['still_verify']:,} of them still verify, {fields['still_verify_same_r']:,} with the right R"
        )
    elif fields["wrong_output"]:
        lines.append(f"libgibbon accepted the signature in {fields['accepted']:,} of them")
    for example in fields["examples"][:_SHOWN_EXAMPLES]:
        lines.append(f"  {' and '.join(example['flipped'])} in cycle {example['cycle']:,} ({example['job']})")
    if fields["pruned"]:
        lines.append(f"{fields['pruned']:,} runs needed no simulation: the RAM bit is overwritten or never read")
    return "\n".join(lines)
