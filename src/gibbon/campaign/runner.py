"""Runs a campaign in chunks, on threads or on a Dask cluster. Its result depends on neither."""

import contextlib
import hashlib
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, Protocol

from gibbon.campaign.state_file import StateFile, Tally
from gibbon.errors import ToolError

__all__ = ["Campaign", "Execution", "Tally", "run_campaign", "run_seed"]

_SAVE_SECONDS = 30
_CONNECT_SECONDS = 10


class Campaign(Protocol):
    """Numbered runs, each of which follows from the settings and its number alone. It must be picklable."""

    @property
    def chunk(self) -> int:
        """Runs in a chunk."""

    def settings(self) -> dict[str, Any]:
        """All that the results depend on, as JSON, the RTL's identity included."""

    def run(self, runs: range, check: Callable[[], None]) -> Tally:
        """Calls `check` now and then, which raises once the campaign is stopped."""

    def merge(self, total: Tally, part: Tally) -> Tally:
        """Called in the order of the runs."""


@dataclass(frozen=True)
class Execution:
    jobs: int | None = None  # Chunks at once; by default one for each core, or for each of the cluster's threads.
    state: Path | None = None  # Continued if it exists.
    scheduler: str | None = None  # A Dask scheduler's address.


class _Pending(Protocol):
    def result(self) -> Tally: ...


_Submit = Callable[[range], _Pending]


def run_seed(seed: int, index: int) -> int:
    """64 bits for one run of a campaign."""
    return int.from_bytes(hashlib.sha256(f"{seed} {index}".encode()).digest()[:8])


def run_campaign(
    campaign: Campaign, runs: int, execution: Execution | None = None, progress: Callable[[int], None] | None = None
) -> Tally:
    """The merged tally of runs 0 to `runs` - 1. `progress` is told how many are done."""
    execution = execution or Execution()
    with contextlib.ExitStack() as stack:
        state = stack.enter_context(StateFile(execution.state, campaign.settings())) if execution.state else None
        done, total = state.load(runs) if state else (0, {})
        saved, saved_at = done, time.monotonic()
        # One assignment changes both, so that an interruption cannot save a tally with another's count.
        reached = (done, total)
        try:
            for done, part in stack.enter_context(contextlib.closing(_parts(campaign, reached[0], runs, execution))):
                reached = (done, campaign.merge(reached[1], part) if reached[0] else part)
                if progress:
                    progress(done)
                if state and time.monotonic() - saved_at > _SAVE_SECONDS:
                    state.save(*reached)
                    saved, saved_at = done, time.monotonic()
        finally:
            if state and reached[0] > saved:
                state.save(*reached)
        return reached[1]


def _parts(campaign: Campaign, first: int, end: int, execution: Execution) -> Generator[tuple[int, Tally], None, None]:
    """Each chunk's end and tally, in order. Few are in flight, since a tally can be large."""
    if first == end:
        return
    size = campaign.chunk
    chunks = (range(max(start, first), min(start + size, end)) for start in range(first - first % size, end, size))
    workers = _cluster(campaign, execution) if execution.scheduler else _threads(campaign, execution)
    with workers as (submit, in_flight):
        pending: deque[tuple[int, _Pending]] = deque()
        while True:
            pending.extend((chunk.stop, submit(chunk)) for chunk in islice(chunks, in_flight() - len(pending)))
            if not pending:
                return
            stop, future = pending.popleft()
            yield stop, future.result()


@contextlib.contextmanager
def _threads(campaign: Campaign, execution: Execution) -> Iterator[tuple[_Submit, Callable[[], int]]]:
    jobs = execution.jobs or len(os.sched_getaffinity(0))
    stopping = threading.Event()

    def check() -> None:
        if stopping.is_set():
            raise CancelledError

    pool = ThreadPoolExecutor(jobs)
    try:
        yield (lambda chunk: pool.submit(campaign.run, chunk, check)), lambda: 2 * jobs
    finally:
        stopping.set()
        pool.shutdown(cancel_futures=True)


@contextlib.contextmanager
def _cluster(campaign: Campaign, execution: Execution) -> Iterator[tuple[_Submit, Callable[[], int]]]:
    try:
        from distributed import Client
    except ImportError:
        raise ToolError("a scheduler needs Dask: pip install 'dask[distributed]'") from None
    try:
        client = Client(execution.scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ToolError(f"cannot reach the Dask scheduler {execution.scheduler}: {error}") from None
    settings = campaign.settings()
    most = execution.jobs or 2

    def in_flight() -> int:
        """Workers may join while the campaign runs."""
        nonlocal most
        most = execution.jobs or max(most, 2 * sum(client.nthreads().values()))
        return most

    with client:
        yield (lambda chunk: client.submit(_run_on_worker, campaign, settings, chunk, pure=False)), in_flight


def _run_on_worker(campaign: Campaign, settings: dict[str, Any], chunk: range) -> Tally:
    if campaign.settings() != settings:
        raise ToolError("a worker of the cluster has another version of Gibbon; install the same one on all")
    return campaign.run(chunk, lambda: None)
