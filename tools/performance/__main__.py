"""Takes the measurements that the cache lacks, and writes the performance page from all that it then holds."""

import argparse
import logging
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from gibbon import GibbonError, parameter_set, sources
from performance import interfaces, measurements, page, plot
from performance.budgets import BUILDS
from performance.measurements import SECTIONS
from performance.store import Measurement, Store

log = logging.getLogger("performance")


def _list_of(choices: Iterable[str]) -> Callable[[str], list[str]]:
    def names(text: str) -> list[str]:
        if unknown := [name for name in text.split(",") if name not in choices]:
            raise argparse.ArgumentTypeError(f"unknown {unknown[0]!r}; choose from {', '.join(choices)}")
        return text.split(",")

    return names


def _parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser("performance", description=__doc__)
    sections = _list_of(SECTIONS)
    parser.add_argument("--only", metavar="A,B", type=sections, default=SECTIONS, help=f"of {', '.join(SECTIONS)}")
    parser.add_argument("--skip", metavar="A,B", type=sections, default=[], help="leave out these sections")
    parser.add_argument("--preset", action="append", choices=BUILDS, metavar="NAME", help="measure only this one")
    parser.add_argument("--set", action="append", type=parameter_set, metavar="NAME", help="bench only this one")
    parser.add_argument("--page-only", action="store_true", help="measure nothing")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)), metavar="N", help="one a core")
    parser.add_argument("--cache", type=Path, default=sources.ROOT / "build/performance", metavar="DIR")
    parser.add_argument("--out", type=Path, default=sources.ROOT / "docs", metavar="DIR", help="for the page")
    return parser.parse_args()


def _wanted(args: argparse.Namespace) -> list[Measurement]:
    """The longest sections first, so that the cores finish together."""
    names = args.preset or BUILDS
    wanted = [measurement for name in names for measurement in BUILDS[name].measurements(args.set)]
    if "default" in names:
        wanted += map(measurements.interface_cycles, interfaces.IN_CYCLES)
        wanted += map(measurements.interface_seconds, interfaces.IN_SECONDS)
        wanted += [measurements.library_size(), measurements.start_up_seconds()]
    sections = [name for name in SECTIONS if name in args.only and name not in args.skip and not args.page_only]
    return [measurement for name in sections for measurement in wanted if measurement.section == name]


def _take(store: Store, measurement: Measurement) -> bool:
    """A failure does not stop the others, which may have run for hours."""
    start = time.monotonic()
    try:
        store.take(measurement)
    except (GibbonError, subprocess.CalledProcessError) as error:
        log.error("FAILED %s: %s: %s", measurement.section, measurement.title, error)
        return False
    log.info("%s: %s (%.0f s)", measurement.section, measurement.title, time.monotonic() - start)
    return True


def main() -> int:
    logging.basicConfig(format="%(message)s")
    log.setLevel(logging.INFO)
    args = _parse()
    store = Store(args.cache)
    missing = [measurement for measurement in _wanted(args) if not store.has(measurement)]
    log.info("measurements to take: %d", len(missing))
    with ThreadPoolExecutor(max(1, args.jobs)) as pool:
        taken = list(pool.map(lambda each: _take(store, each), [each for each in missing if each.section != "clock"]))
    # Wall times need the machine to themselves.
    taken += [_take(store, each) for each in missing if each.section == "clock"]

    args.out.mkdir(parents=True, exist_ok=True)
    text = page.render(store)
    (args.out / "performance.md").write_text(text)
    plot.draw(store, args.out / "performance.svg")
    log.info("wrote performance.md and performance.svg; entries not measured: %d", text.count(page.NOT_MEASURED))
    return 0 if all(taken) else 1


if __name__ == "__main__":
    sys.exit(main())
