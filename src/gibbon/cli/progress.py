"""Progress bars, drawn on standard error when that is a terminal."""

import contextlib
import sys
import threading
from collections.abc import Callable, Iterator

from gibbon.targets import Progress


@contextlib.contextmanager
def cycle_bar(title: str, floor: Callable[[], float]) -> Iterator[Progress | None]:
    """A bar over simulated cycles. `floor` is a lower bound on them, worked out only if a bar is drawn."""
    if not sys.stderr.isatty():
        yield None
        return
    from tqdm import tqdm  # Slow to import.

    with contextlib.ExitStack() as stack:
        bar = None

        def advance(cycles: int) -> None:
            nonlocal bar
            # Made at the first report, so that building the simulator does not count as simulation.
            if bar is None:
                bar = tqdm(desc=title, total=1.1 * floor(), unit=" cycles", unit_scale=True, delay=0.5, leave=False)
                stack.enter_context(bar)
            bar.total = max(bar.total or 0, 1.01 * (bar.n + cycles))
            bar.update(cycles)

        yield advance


@contextlib.contextmanager
def clock(title: str) -> Iterator[None]:
    """The time so far, for work of unknown length."""
    from tqdm import tqdm

    finished = threading.Event()
    with tqdm(desc=title, bar_format="{desc}: {elapsed}", disable=None, leave=False) as bar:

        def tick() -> None:
            while not finished.wait(1):
                bar.refresh()

        ticker = threading.Thread(target=tick)
        ticker.start()
        try:
            yield
        finally:
            finished.set()
            ticker.join()
