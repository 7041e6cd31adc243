import argparse
from collections.abc import Mapping

from gibbon.cli import measuring, options
from gibbon.cli.report import Report, table
from gibbon.cli.session import progress_on
from gibbon.parameters import PARAMETER_SETS, Family

SUMMARY = "count the calls of PRF, F, H, T and chain in real runs, beside the SLotH paper's Table 2"

_HEADINGS = ("set", "operation", "source", "PRF", "F", "H", "T", "total", "chains", "chain F", "chain %")

_EXPLANATIONS = {
    "keygen": "keygen: one tree, as in the paper.",
    "sign": """\
sign: as in the paper, a WOTS+ signature's chains run on to their ends to give the leaf, so no value below the top
  layer is computed twice. Gibbon needs a little more: it builds the whole top tree first, to check PK.root before it
  releases anything, and then computes that layer's WOTS+ signature again. The paper leaves the top leaf and its path
  to the root unfinished. The extra is len PRF, len x (w - 1) F, h' H and one T, with len more chain jobs.
  A signed chain is two jobs in both, but Gibbon drops the second if no step is left: (d - 1) x len / w fewer jobs.""",
    "verify": """\
verify: the same hashes as in the paper; F varies with the signature. Gibbon needs fewer chain jobs, because a chain
  with no step left, about 1 in w, is not issued.""",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    measuring.add_arguments(parser)


def run(args: argparse.Namespace) -> Report:
    from gibbon.measure.counts import COLUMNS, PAPER, count_calls

    config = options.chosen_config(args)
    # Both families make the same calls.
    family = Family.SHAKE if config.keccak_lanes else Family.SHA2
    plan = measuring.chosen_plan(args, config, [each for each in PARAMETER_SETS.values() if each.family is family])
    with progress_on(plan.target, "counts", plan.least_cycles) as progress:
        rows, failures = count_calls(plan, threads=args.jobs, progress=progress)
    if failures:
        return measuring.failed(failures)

    def figures(calls: Mapping[str, float]) -> list[str]:
        return [*(f"{calls[name]:,.0f}" for name in COLUMNS), f"{calls['chain_f'] / calls['total']:.1%}"]

    lines = [list(_HEADINGS)]
    for row in rows:
        lines.append([str(row.params), row.operation, "Gibbon", *figures(row.calls)])
        if row.paper:
            lines.append(["", "", "paper", *figures(row.paper)])
    notes = [
        *(_EXPLANATIONS[operation] for operation in plan.operations),
        f"Totals include PRF_msg and H_msg. Signing is one run, and verification the mean of {plan.signatures}.",
        *measuring.unsigned_notes(plan),
        f"Paper: {PAPER['method']}",
    ]
    listed = [
        {"set": row.params.name, "draft": row.params.draft, "operation": row.operation, **row.calls, "paper": row.paper}
        for row in rows
    ]
    fields = {"on": plan.target.name, "rows": listed, "notes": notes, "failures": []}
    return Report(fields, "\n".join([table(lines, left_columns=3), "", *notes]))
