"""Synthesised netlists, flattened, with what the security checks ask of them."""

import functools
import itertools

from gibbon.exporting import FILE_LIST
from gibbon.measure.cell_library import FLIP_FLOPS, GATES
from gibbon.measure.synth import Design
from gibbon.measure.synth.gates import library_files, mapping_steps
from gibbon.measure.synth.liberty import load_library
from gibbon.measure.synth.yosys import read_json, run_yosys, scratch_folder

_FUNCTIONS = {name: function.replace("!", "~") for name, (_, function, *_) in GATES.items()} | {
    "$_NOT_": "~A",
    "$_AND_": "A&B",
    "$_OR_": "A|B",
    "$_XOR_": "A^B",
    "$_MUX_": "A&~S|B&S",
}
_COMPILED = {name: compile(function, name, "eval") for name, function in _FUNCTIONS.items()}


def variant(design, top=None, replace=(), extra=""):
    """The design with another top, with (file, old, new) replacements, or with a module more."""
    files = dict(design.files)
    for name, old, new in replace:
        assert files[name].count(old.encode()) == 1, f"{name} no longer holds {old}"
        files[name] = files[name].replace(old.encode(), new.encode())
    files |= {"extra.sv": extra.encode(), FILE_LIST: files[FILE_LIST] + b"extra.sv\n"}
    return Design(top or design.top, files)


@functools.cache
def _behaviour(kind, pins, constants):
    """A gate with some inputs held: its output if that is then constant, and the inputs that still reach it."""
    free = [i for i, constant in enumerate(constants) if constant is None]
    table = {}
    for values in itertools.product((0, 1), repeat=len(free)):
        inputs = dict(zip(pins, constants, strict=True)) | {pins[i]: v for i, v in zip(free, values, strict=True)}
        table[values] = eval(_COMPILED[kind], inputs) & 1
    reaching = [i for k, i in enumerate(free) if any(table[v] != table[(*v[:k], 1 - v[k], *v[k + 1 :])] for v in table)]
    return (None if reaching else next(iter(table.values()))), reaching


class Netlist:
    def __init__(self, design, mapped=True):
        """Mapped by the area recipe, or else in Yosys's own gates, which is quicker."""
        quick = (f"synth -flatten -noabc -top {design.top}", "dffunmap")
        with scratch_folder(design.files | library_files(load_library(None))) as folder:
            steps = mapping_steps(design) if mapped else (design.read_step(box_rams=True), *quick)
            flatten = ("setattr -mod -unset keep_hierarchy", "setattr -unset keep_hierarchy", "flatten", "opt_clean")
            run_yosys(folder, *steps, *flatten, "write_json netlist.json")
            module = read_json(folder / "netlist.json")["modules"][design.top]

        self.ports = {name: port["bits"] for name, port in module["ports"].items()}
        self.nets = {name: net["bits"] for name, net in module["netnames"].items() if not net["hide_name"]}
        self.outputs = [
            bit for port in module["ports"].values() if port["direction"] == "output" for bit in port["bits"]
        ]
        self.gates, self.flip_flops, self.rams = {}, {}, {}
        for name, cell in module["cells"].items():
            kind, pins = cell["type"], cell["connections"]
            if kind in _FUNCTIONS:
                inputs = {pin: bits[0] for pin, bits in pins.items() if pin != "Y"}
                self.gates[pins["Y"][0]] = (kind, tuple(inputs), tuple(inputs.values()))
            elif kind in FLIP_FLOPS or kind.startswith("$_DFF_"):
                self.flip_flops[pins["Q"][0]] = (name, pins["D"][0])
            elif kind != "$scopeinfo":
                assert kind == "gibbon_ram", kind
                self.rams[name] = pins

    def bits_named(self, ending):
        return {bit for name, bits in self.nets.items() if name.endswith(ending) for bit in bits}

    def evaluate(self, given, wanted):
        """Values are integers, whose bits are independent cases."""
        values = {"0": 0, "1": -1} | given

        def value(bit):
            if bit not in values:
                kind, pins, inputs = self.gates[bit]
                values[bit] = eval(_COMPILED[kind], dict(zip(pins, map(value, inputs), strict=True)))
            return values[bit]

        return [value(bit) for bit in wanted]

    def cones(self, labels, held_low=()):
        """The OR of the labels that reach a bit, glitches included. Only a held input stops one, at its own gate."""
        known = {bit: (None, label) for bit, label in labels.items()} | dict.fromkeys(["0", *held_low], (0, 0))
        known["1"] = (1, 0)

        def visit(bit):
            if bit not in known and bit in self.gates:
                kind, pins, inputs = self.gates[bit]
                constants, seen = zip(*map(visit, inputs), strict=True)
                constant, reaching = _behaviour(kind, pins, constants)
                known[bit] = (constant, functools.reduce(int.__or__, (seen[i] for i in reaching), 0))
            return known.get(bit, (None, 0))

        return lambda bit: visit(bit)[1]
