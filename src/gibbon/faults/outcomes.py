"""What a faulty run amounts to."""

from gibbon.engine import Engine
from gibbon.faults.chip import Recording, Result
from gibbon.simulator.binding import Status

OUTCOMES = ("no_effect", "detected", "hung", "wrong_output")

# Counted among the wrong outputs.
DANGERS = ("still_verify", "still_verify_same_r", "accepted")


def outcome(recording: Recording, result: Result) -> str:
    if recording.job.signing:
        allowed = recording.job.signature if result.status is Status.OK else bytes(len(result.signature))
        wrong = result.signature != allowed
    else:
        wrong = result.status is Status.OK
    if wrong or result.escaped:
        return "wrong_output"
    if result.status is Status.ERROR_TIMEOUT:
        return "hung"
    return "no_effect" if result == recording.result else "detected"


def dangers(host: Engine, recording: Recording, result: Result) -> list[str]:
    """Those of a wrong output. With the right R, a second valid signature has used a one-time key on another value."""
    job, n = recording.job, recording.job.key.params.n
    if not job.signing:
        return ["accepted"] if result.status is Status.OK else []
    if result.signature == job.signature or not host.verify(job.key, job.message, result.signature):
        return []
    return ["still_verify", *(["still_verify_same_r"] if result.signature[:n] == job.signature[:n] else [])]
