import argparse
import json
import logging

from gibbon.cli import options, session
from gibbon.cli.report import Report
from gibbon.errors import InputError
from gibbon.files import Output, write_outputs

SUMMARY = "check an ACVP vector set that has answers, or answer one that has none"

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE.json[.gz]", type=options.path, help="keyGen, sigGen or sigVer vectors")
    parser.add_argument("--out", metavar="FILE", type=options.path, help="the response; by default it is printed")
    options.add_force_option(parser)
    options.add_batch_options(parser)


def run(args: argparse.Namespace) -> Report:
    from gibbon import acvp

    config, vectors = options.chosen_config(args), acvp.load_vectors(args.file)
    target = options.chosen_target(args, config)
    for case in vectors.cases:
        target.require_operation(config, acvp.operation_of(case))
    in_file = [case.params for case in vectors.cases]
    sets = options.chosen_sets(args, config, in_file)
    if absent := [params for params in sets if params not in in_file]:
        raise InputError(f"{args.file}: has no cases of {absent[0]}")
    cases = [case for case in vectors.cases if case.params in sets]
    output = args.out and Output(args.out, args.force, private=vectors.header["mode"] == "keyGen")
    if output:
        output.check([args.file, *options.config_files(args)])
        options.keep_json_apart(args, [output])

    with session.progress_on(
        target, "acvp", lambda: sum(acvp.expected_cycles(config, target, case) for case in cases)
    ) as progress:
        outcomes = acvp.run_cases(config, cases, on=target.name, threads=args.jobs, progress=progress)

    failures = [outcome for outcome in outcomes if outcome.failure]
    for outcome in failures:
        case = outcome.case
        log.error("FAILED tgId %d, tcId %d, %s: %s", case.group_id, case.case_id, case.params, outcome.failure)
    passed = sum(outcome.passed for outcome in outcomes)
    answered = len(outcomes) - passed - len(failures)
    counts = {"passed": passed, "failed": len(failures), "answered": answered, "skipped": len(in_file) - len(cases)}
    summary = ", ".join(f"{count} {name}" for name, count in counts.items())

    response = acvp.response(vectors, outcomes)
    if output:
        write_outputs([(output, json.dumps(response, indent=2).encode() + b"\n")])
    elif answered:
        log.info("%s", summary)
        return Report({**counts, "response": response}, json.dumps(response, indent=2), ok=not failures)
    if output and output.is_stdout:
        log.info("%s", summary)
        summary = ""
    return Report(counts, summary, ok=not failures)
