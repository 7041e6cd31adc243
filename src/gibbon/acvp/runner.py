"""Runs ACVP cases on a target and writes the response."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from gibbon.acvp.vectors import Answer, Case, KeyGen, SigGen, VectorSet
from gibbon.config import Config
from gibbon.engine import Engine
from gibbon.errors import InputError
from gibbon.measure.floor import Operation
from gibbon.parallel import run_on_engines
from gibbon.targets import Progress, Target, choose_target


@dataclass(frozen=True)
class Outcome:
    case: Case
    answer: Answer = field(repr=False)
    failure: str | None  # Why the answer is wrong or missing.

    @property
    def passed(self) -> bool:
        return bool(self.case.expected) and self.failure is None


def expected_cycles(config: Config, target: Target, case: Case) -> float:
    """Roughly what a case takes."""
    size = 0 if isinstance(case.task, KeyGen) else len(case.task.signed.message)
    return target.least_cycles(config, case.params, operation_of(case), size)


def operation_of(case: Case) -> Operation:
    return "keygen" if isinstance(case.task, KeyGen) else "sign" if isinstance(case.task, SigGen) else "verify"


def run_cases(
    config: Config,
    cases: Sequence[Case],
    *,
    on: str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> list[Outcome]:
    target = choose_target(config, on)
    for case in cases:
        target.require(config, case.params, operation_of(case))
    return run_on_engines(
        _run_case,
        cases,
        cost=lambda case: expected_cycles(config, target, case),
        config=config,
        on=on,
        threads=threads,
        progress=progress,
    )


def _run_case(engine: Engine, case: Case) -> Outcome:
    try:
        answer = _answer(engine, case)
    except InputError as error:  # Such as a private key with the wrong root.
        return Outcome(case, {}, str(error))
    wrong = [name for name, value in case.expected.items() if answer[name] != value]
    return Outcome(case, answer, f"{' and '.join(wrong)} not as expected" if wrong else None)


def _answer(engine: Engine, case: Case) -> Answer:
    task = case.task
    if isinstance(task, KeyGen):
        key = engine.keygen(case.params, seed=task.seed)
        return {"pk": key.public_key.data, "sk": key.data}
    signed = task.signed
    mode: dict[str, Any] = {"context": signed.context, "prehash": signed.prehash, "internal": signed.internal}
    if isinstance(task, SigGen):
        mode |= {"deterministic": task.addrnd is None, "addrnd": task.addrnd}
        return {"signature": engine.sign(task.key, signed.message, allow_weak_prehash=True, **mode)}
    return {"testPassed": engine.verify(task.key, signed.message, task.signature, **mode)}


def response(vectors: VectorSet, outcomes: Sequence[Outcome]) -> Any:
    """The ACVP response as a JSON value, in an envelope if the vectors came in one."""
    groups: dict[int, list[dict[str, Any]]] = {}
    for outcome in outcomes:
        if outcome.answer:
            answer = {name: v.hex().upper() if isinstance(v, bytes) else v for name, v in outcome.answer.items()}
            groups.setdefault(outcome.case.group_id, []).append({"tcId": outcome.case.case_id, **answer})
    body = vectors.header | {"testGroups": [{"tgId": group_id, "tests": tests} for group_id, tests in groups.items()]}
    return [vectors.envelope, body] if vectors.envelope else body
