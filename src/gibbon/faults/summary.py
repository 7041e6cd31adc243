"""A campaign's tally, as `gibbon faults --json` gives it."""

import re
from collections import Counter, defaultdict
from typing import Any

from gibbon.campaign.runner import Tally
from gibbon.campaign.state import Element
from gibbon.faults.campaign import COLUMNS, FaultCampaign
from gibbon.faults.outcomes import OUTCOMES


def summarise(campaign: FaultCampaign, tally: Tally) -> dict[str, Any]:
    modules: dict[str, Counter[str]] = defaultdict(Counter)
    total: Counter[str] = Counter()
    for index in campaign.targets:
        element, counts = campaign.elements[index], dict(zip(COLUMNS, tally["counts"][index].tolist(), strict=True))
        runs = sum(counts[name] for name in OUTCOMES)
        modules[_module(element)].update(bits=element.bits, runs=runs, **{name: counts[name] for name in OUTCOMES})
        total.update(runs=runs, **counts, ram_bits=element.bits * element.ram)
        total.update(flip_flops=0 if element.ram else element.bits)

    return {
        "op": campaign.operation,
        "set": campaign.params.name,
        "aim": campaign.aim,
        "bits": campaign.bits,
        "seed": campaign.seed,
        **total,
        "cycles": {str(each.job): each.times.end - each.times.start for each in campaign.recordings()},
        "modules": [{"module": name, **counts} for name, counts in sorted(modules.items())],
        "examples": [_example(campaign, run) for run in tally["wrong_runs"].tolist()],
    }


def _module(element: Element) -> str:
    """Its instance's path, with like instances and both copies together, and a RAM's cells apart from its register."""
    path = [part.removeprefix("u_") for part in element.module.split(".") if part.startswith("u_")]
    name = re.sub(r"^core\.(lockstep\.)?((copy|main|shadow)\.)?", "", ".".join(path))
    return f"{re.sub(r'^(main|shadow)$', 'copy', name)}{' (cells)' if element.ram else ''}"


def _example(campaign: FaultCampaign, run: int) -> dict[str, Any]:
    fault = campaign.fault(run)
    flipped = [f"{campaign.elements[element].name}[{bit}]" for element, bit in fault.bits]
    return {"run": run, "job": str(fault.recording.job), "cycle": fault.cycle, "flipped": flipped}
