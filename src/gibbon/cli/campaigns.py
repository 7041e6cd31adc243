"""What the commands that run campaigns share. NumPy is slow to import, so the runner is imported only to run."""

import argparse
import contextlib
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from gibbon.cli.options import number_up_to, path

if TYPE_CHECKING:
    from gibbon.campaign.runner import Execution


def _seed(text: str) -> int:
    if not text.isdecimal() or len(text) > 18:
        raise argparse.ArgumentTypeError("must be a number of at most 18 digits")
    return int(text)


def add_campaign_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", metavar="N", type=_seed, default=1, help="every random choice follows from it (1)")
    parser.add_argument("--jobs", metavar="N", type=number_up_to(1 << 16), help="runs at once (one a core)")
    parser.add_argument("--state", metavar="FILE", type=path, help="keep the progress here, and continue from it")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on the Dask cluster of this scheduler")


def chosen_execution(args: argparse.Namespace) -> "Execution":
    from gibbon.campaign.runner import Execution

    return Execution(args.jobs, args.state, args.scheduler)


@contextlib.contextmanager
def run_bar(title: str, runs: int) -> Iterator[Callable[[int], None]]:
    """A bar on standard error, if that is a terminal."""
    from tqdm import tqdm

    with tqdm(desc=title, total=runs, unit=" runs", disable=None, leave=False) as bar:

        def reach(done: int) -> None:
            bar.update(done - bar.n)

        yield reach
