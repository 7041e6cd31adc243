import argparse

from gibbon.cli import options, session
from gibbon.cli.report import Report, table
from gibbon.engine import Engine
from gibbon.parameters import parameter_set

SUMMARY = "make a key, sign and verify on the simulated hardware, and check the result independently"

_SETS = ("SLH-DSA-SHAKE-128f", "SLH-DSA-SHA2-128f")
_MESSAGE = b"Signed by gates, not by software"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_target_option(parser)
    parser.set_defaults(sets=None)


def run(args: argparse.Namespace) -> Report:
    from gibbon import reference
    from gibbon.measure.bench import SLOTH

    config = options.chosen_config(args)
    sets = options.chosen_sets(args, config, map(parameter_set, _SETS))
    target = options.chosen_target(args, config)
    results, sections, ok = [], [], True
    with (
        session.progress_on(
            target, "demo", lambda: sum(target.least_cycles(config, params, "sign", len(_MESSAGE)) for params in sets)
        ) as progress,
        Engine(config, on=target.name, progress=progress) as engine,
    ):
        for params in sets:
            key = engine.keygen(params)
            cycles = {"keygen": engine.cycles}
            signature = engine.sign(key, _MESSAGE)
            cycles["sign"] = engine.cycles
            checks = {"Gibbon accepts the signature": engine.verify(key, _MESSAGE, signature)}
            cycles["verify"] = engine.cycles
            checks["Gibbon rejects it for another message"] = not engine.verify(key, _MESSAGE + b"!", signature)
            checks["PyCryptodome accepts it too"] = reference.verify(key.public_key, _MESSAGE, signature)

            ok &= all(checks.values())
            results.append({"set": params.name, "cycles": cycles, "checks": checks})
            sloth = SLOTH["cycles"][params.name]
            rows = [(f"  {op}", f"{n:,} cycles", f"{sloth[op] / n:.1f}x SLotH") for op, n in cycles.items() if n]
            verdicts = (f"  {'ok' if passed else 'FAILED'}: {check}" for check, passed in checks.items())
            title = f"{params}: a {len(signature):,}-byte signature of {_MESSAGE.decode()!r}"
            sections.append("\n".join([title, *table(rows, left_columns=1).splitlines(), *verdicts]))
    return Report({"ok": ok, "sets": results}, "\n\n".join(sections), ok)
