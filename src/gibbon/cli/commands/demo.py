import argparse

from gibbon.cli import options
from gibbon.cli.progress import cycle_bar
from gibbon.cli.report import Report, table
from gibbon.engine import Engine
from gibbon.measure.floor import OPERATIONS, floor_cycles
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
    results, sections, ok = [], [], True
    with (
        cycle_bar("demo", lambda: sum(floor_cycles(config, params, "sign") for params in sets)) as progress,
        Engine(config, progress=progress) as engine,
    ):
        for params in sets:
            key = engine.keygen(params)
            cycles = {"keygen": engine.cycles}
            signature = engine.sign(key, _MESSAGE)
            cycles["sign"] = engine.cycles
            checks = {"the hardware accepts the signature": engine.verify(key, _MESSAGE, signature)}
            cycles["verify"] = engine.cycles
            checks["the hardware rejects it for another message"] = not engine.verify(key, _MESSAGE + b"!", signature)
            checks["PyCryptodome accepts it too"] = reference.verify(key.public_key, _MESSAGE, signature)

            ok &= all(checks.values())
            results.append({"set": params.name, "cycles": cycles, "checks": checks})
            sloth = SLOTH["cycles"][params.name]
            rows = [(f"  {op}", f"{cycles[op]:,} cycles", f"{sloth[op] / cycles[op]:.1f}x SLotH") for op in OPERATIONS]
            verdicts = (f"  {'ok' if passed else 'FAILED'}: {check}" for check, passed in checks.items())
            title = f"{params}: a {len(signature):,}-byte signature of {_MESSAGE.decode()!r}"
            sections.append("\n".join([title, table(rows, left_columns=1), *verdicts]))
    return Report({"ok": ok, "sets": results}, "\n\n".join(sections), ok)
