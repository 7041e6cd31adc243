"""Independent jobs on several devices at once."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from typing import TypeVar

from gibbon.config import Config
from gibbon.engine import Engine
from gibbon.targets import Progress, choose_target

Job = TypeVar("Job")
Result = TypeVar("Result")


def run_on_engines(
    work: Callable[[Engine, Job], Result],
    jobs: Sequence[Job],
    *,
    cost: Callable[[Job], float],
    config: Config,
    on: str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> list[Result]:
    """Runs each job on a fresh engine and returns the results in order."""
    with Engine(config, on=on) as first:
        first.start()  # Built here, where Ctrl-C is heard.

    def run(job: Job, report: Progress) -> Result:
        with Engine(config, on=on, progress=report) as engine:
            return work(engine, job)

    return run_jobs(
        run, jobs, cost=cost, threads=threads if choose_target(config, on).opens_many else 1, progress=progress
    )


def run_jobs(
    work: Callable[[Job, Progress], Result],
    jobs: Sequence[Job],
    *,
    cost: Callable[[Job], float],
    threads: int | None = None,
    progress: Progress | None = None,
) -> list[Result]:
    """A failure or Ctrl-C stops the other jobs when they next report their progress."""
    stopping = threading.Event()
    reporting = threading.Lock()

    def report(cycles: int) -> None:
        if stopping.is_set():
            raise CancelledError
        if progress:
            with reporting:
                progress(cycles)

    pool = ThreadPoolExecutor(threads or len(os.sched_getaffinity(0)))
    try:
        longest_first = sorted(range(len(jobs)), key=lambda index: -cost(jobs[index]))
        futures = {pool.submit(work, jobs[index], report): index for index in longest_first}
        results = {futures[future]: future.result() for future in as_completed(futures)}
    finally:
        stopping.set()
        pool.shutdown(cancel_futures=True)
    return [results[index] for index in range(len(jobs))]
