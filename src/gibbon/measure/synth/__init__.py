"""Area, delay and bitstreams, from Yosys and nextpnr."""

from gibbon.measure.synth.design import Design
from gibbon.measure.synth.ecp5 import Ecp5Result, synth_ecp5
from gibbon.measure.synth.gates import GateCount, ModuleArea, area_by_module, synth_gates
from gibbon.measure.synth.netlist import TimingPath
from gibbon.measure.synth.xc7 import Xc7Count, synth_xc7

__all__ = [
    "Design",
    "Ecp5Result",
    "GateCount",
    "ModuleArea",
    "TimingPath",
    "Xc7Count",
    "area_by_module",
    "synth_ecp5",
    "synth_gates",
    "synth_xc7",
]
