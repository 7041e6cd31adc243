import argparse
import os
from dataclasses import dataclass

from gibbon.cli import options, session
from gibbon.cli.report import Report, table
from gibbon.engine import Engine
from gibbon.errors import InputError
from gibbon.measure.floor import Operation
from gibbon.measure.peers import Peer, peers_of
from gibbon.parameters import ParameterSet, parameter_set

SUMMARY = "make a key, sign and verify on the simulated hardware, and check the result independently"

_SETS = ("SLH-DSA-SHAKE-128f", "SLH-DSA-SHA2-128f")
_MESSAGE = b"Signed by gates, not by software"


@dataclass(frozen=True)
class _Showing:
    params: ParameterSet
    signature_bytes: int
    cycles: dict[Operation, int | None]
    checks: dict[str, bool]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_target_option(parser)
    parser.set_defaults(sets=None)


def run(args: argparse.Namespace) -> Report:
    from gibbon.measure.runs import has_sample_signatures

    config = options.chosen_config(args)
    sets = options.chosen_sets(
        args, config, options.usual_sets(config, map(parameter_set, _SETS)), signs=config.signing
    )
    if not all(map(has_sample_signatures, sets)):
        raise InputError(f"signing with {config.only_set} takes too long for a demo; gibbon bench times verification")
    target = options.chosen_target(args, config)
    operations = target.operations(config)

    def least_cycles() -> float:
        return sum(target.least_cycles(config, params, name, len(_MESSAGE)) for params in sets for name in operations)

    with (
        session.progress_on(target, "demo", least_cycles) as progress,
        Engine(config, on=target.name, progress=progress) as engine,
    ):
        showings = [_show(engine, params, signs="sign" in operations) for params in sets]
    ok = all(all(showing.checks.values()) for showing in showings)
    results = [{"set": each.params.name, "cycles": each.cycles, "checks": each.checks} for each in showings]
    text = "\n\n".join(_text(showing, peers_of(config)[0]) for showing in showings)
    return Report({"ok": ok, "sets": results}, text, ok)


def _show(engine: Engine, params: ParameterSet, *, signs: bool) -> _Showing:
    from gibbon import reference

    cycles: dict[Operation, int | None] = {}
    if signs:
        key = engine.keygen(params)
        cycles["keygen"] = engine.cycles
        signature = engine.sign(key, _MESSAGE)
        cycles["sign"] = engine.cycles
    else:
        signer = reference.Signer(params, os.urandom(3 * params.n))
        key, signature = signer.key, signer.sign(_MESSAGE, os.urandom(params.n))
    accepts = "Gibbon accepts the signature" if signs else f"Gibbon accepts the signature of {reference.name(params)}"
    checks = {accepts: engine.verify(key, _MESSAGE, signature)}
    cycles["verify"] = engine.cycles
    checks["Gibbon rejects it for another message"] = not engine.verify(key, _MESSAGE + b"!", signature)
    if signs:
        checks[f"{reference.name(params.public)} accepts it too"] = reference.verify(
            key.public_key, _MESSAGE, signature
        )
    return _Showing(params, len(signature), cycles, checks)


def _text(showing: _Showing, peer: Peer) -> str:
    rows = []
    for operation, cycles in showing.cycles.items():
        if cycles:
            theirs = peer.cycles(showing.params, operation)
            rows.append(
                (f"  {operation}", f"{cycles:,} cycles", f"{theirs / cycles:.1f}x {peer.name}" if theirs else "")
            )
    verdicts = (f"  {'ok' if passed else 'FAILED'}: {check}" for check, passed in showing.checks.items())
    title = f"{showing.params}: a {showing.signature_bytes:,}-byte signature of {_MESSAGE.decode()!r}"
    return "\n".join([title, *table(rows, left_columns=1).splitlines(), *verdicts])
