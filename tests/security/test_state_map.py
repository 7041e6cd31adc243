"""The state map against synthesis, and the toggle counter against a count over every bit."""

import json
import re

import pytest

from gibbon import parameter_set
from gibbon.campaign.state import elements
from gibbon.config import Config
from gibbon.leakage.bench import Bench, load_bench
from gibbon.leakage.experiment import Experiment
from gibbon.leakage.stimuli import Stimuli
from gibbon.measure.synth.design import Design
from gibbon.measure.synth.rams import DUMP_RAMS, ram_bits
from gibbon.measure.synth.yosys import run_yosys, scratch_folder

SLOW = pytest.mark.slow


@pytest.mark.parametrize(
    "preset", ["masked", pytest.param("default", marks=SLOW), pytest.param("hardened", marks=SLOW)]
)
def test_the_map_has_every_flip_flop_and_ram_bit_that_yosys_finds(preset):
    config = Config.preset(preset)
    design = Design.of(config)
    with scratch_folder(design.files) as folder:
        flatten = ("setattr -mod -unset keep_hierarchy", "setattr -unset keep_hierarchy", "proc", "flatten", "memory")
        prune = ("opt_expr -fine", "opt_clean")  # What nothing reads.
        log = run_yosys(folder, design.read_step(box_rams=True), *flatten, *prune, DUMP_RAMS, "write_json out.json")
        module = json.loads((folder / "out.json").read_bytes())["modules"]["gibbon_top"]
    stored = {bit for cell in module["cells"].values() if "ff" in cell["type"] for bit in cell["connections"]["Q"]}

    found = elements(load_bench(config))
    assert sum(element.bits for element in found if element.ram) == ram_bits(log)
    # Yosys keeps an unpacked structure as one wire, and a RAM's output register inside its black box.
    flip_flops = [element for element in found if not element.ram and ".u_ram." not in element.name]
    wires = {re.sub(r"(field_storage)\..*", r"\1", element.name) for element in flip_flops}
    # It turns each of the lockstep's delay lines into a memory of one word.
    nets = (net for name, net in module["netnames"].items() if name.removesuffix("[0]") in wires)
    mapped = {bit for net in nets for bit in net["bits"]}
    assert stored <= mapped
    assert len(stored) == pytest.approx(sum(element.bits for element in flip_flops), rel=0.02)


@pytest.mark.parametrize("preset", ["masked", pytest.param(None, marks=SLOW)])
def test_a_sample_is_the_toggles_of_all_state(preset):
    experiment = Experiment(preset and Config.preset(preset), parameter_set("SHAKE-128f"), with_key_load=True)
    library = load_bench(experiment.config)
    with Stimuli(experiment) as stimuli, Bench(library, 600) as bench:
        request = stimuli.request(0)
        trace = bench.trace(request)
    ram_toggles = 0
    for cycles in range(1, len(trace), 23):
        with Bench(library, cycles) as bench:
            toggles = bench.last_toggles(request)
        assert toggles.sum() == trace[cycles - 1]
        ram_toggles += sum(count for count, element in zip(toggles, bench.elements, strict=True) if element.ram)
    assert ram_toggles > 0


@pytest.mark.parametrize("preset", ["masked", pytest.param(None, marks=SLOW)])
def test_a_trace_that_is_cut_leaves_nothing_to_the_next(preset):
    experiment = Experiment(preset and Config.preset(preset), parameter_set("SHAKE-128f"))
    with Stimuli(experiment) as stimuli, Bench(load_bench(experiment.config), 100) as bench:
        first, _, again = (bench.trace(stimuli.request(index)).tolist() for index in (0, 1, 0))
    assert again == first
