"""The ways to attach a hash core, each as hardware, firmware and a target that libgibbon runs on."""

import math
import re
from dataclasses import dataclass, replace
from pathlib import Path

import pythondata_cpu_cv32e40x

from gibbon import sources
from gibbon.config import Config
from gibbon.exporting import FILE_LIST, exported_files
from gibbon.measure.synth import Design
from gibbon.parameters import SHAKE256
from gibbon.simulator.binding import xof_defines
from gibbon.soc import Program, Soc, build_program
from gibbon.targets import Progress, Target
from gibbon.targets.soc import SocDevice

CORE = "CV32E40X"

_FIRMWARE_FLAGS = ("-O3", "-flto", "-Ilib/src", "-Ifirmware/service", "-Istudy/firmware")
_PACKAGE = "study/rtl/study_pkg.sv"
_CLOCK_GATE = "study/rtl/cv32e40x_clock_gate.sv"
_STUDY_LIST = "study/rtl/files.f"
# From one word to the next in a copying loop: t_bus of the paper's equation 1.
_CYCLES_PER_WORD = {"lsu": 2, "bus-fifo": 4}


@dataclass(frozen=True)
class Coupling:
    name: str
    back_end: str = "software"  # libgibbon's.
    module: str | None = None  # In study/rtl, with
    driver: str | None = None  # its file in study/firmware, and
    window: int = 0  # its address in study_data_port.sv.

    @property
    def has_hardware(self) -> bool:
        return self.name != "software"

    @property
    def hashes(self) -> bool:
        """Whether it offers the bare XOF."""
        return self.name != "engine"


COUPLINGS = {
    coupling.name: coupling
    for coupling in (
        Coupling("software"),
        Coupling("tight", module="study_tight", driver="tight.c"),
        Coupling("bus-sram", module="study_bus_sram", driver="sram.c", window=0x6000_2000),
        Coupling("bus-fifo", module="study_bus_fifo", driver="fifos.c", window=0x6000_1000),
        Coupling("lsu", module="study_fifos", driver="fifos.c", window=0x6000_0000),
        Coupling("unit", "unit"),
        Coupling("engine", "engine"),
    )
}


@dataclass(frozen=True)
class Platform:
    """One primitive on one coupling. All that have hardware share a primitive's SoC, which holds every coupling."""

    primitive: str
    coupling: Coupling
    fifo_words: int | None = None  # In place of equation 1.

    @property
    def config(self) -> Config:
        """Gibbon with one lane at one round a cycle, like the other couplings' cores."""
        return Config(keccak_rounds=1, sha2_lanes=0, max_n=16, any_lg_w=False, xof=self.primitive)

    @property
    def fifo_depth(self) -> int | None:
        return self._depth(self.coupling.name) if self.coupling.name in _CYCLES_PER_WORD else None

    @property
    def target(self) -> Target:
        return Target(self.coupling.name, f"the study's SoC, on a {CORE}", "engine", lambda _, p: self.open(p))

    def open(self, progress: Progress | None = None) -> SocDevice:
        config = self.config if self.coupling.has_hardware else None
        soc = Soc(config, self.program().image, progress=progress, replaced=self.soc_files())
        return SocDevice(soc, "back_end", has_lanes=self.coupling.back_end != "software")

    def program(self) -> Program:
        coupling, own = self.coupling, sources.read_folder("study/firmware")
        files = sources.read_folder("firmware/service")
        files["firmware/service/offers.c"] = own["study/firmware/offers.c"]
        if coupling.driver:
            files |= {f"lib/src/{name}": own[f"study/firmware/{name}"] for name in ("gibbon_hash.c", "gibbon_tweak.c")}
            files |= {name: own[name] for name in ("study/firmware/coupling.h", f"study/firmware/{coupling.driver}")}
        defines = (f"BACK_END={coupling.back_end.upper()}", f"WINDOW={coupling.window:#x}u")
        return build_program(files, "rom", *defines, *xof_defines(self.primitive), flags=_FIRMWARE_FLAGS)

    def soc_files(self) -> dict[str, bytes]:
        """What turns the reference SoC into the study's: another CPU, with the couplings around it."""
        files = self._rtl() | _core_files()
        names = [f"study/rtl/{name}" for name in files[_STUDY_LIST].decode().split()]
        core = [name for name in files if name.startswith("cpu/")]
        listed = "".join(f"../{name}\n" for name in (*names, *core, _CLOCK_GATE)).encode()
        return files | {
            "ibex/files.f": b"",
            "soc/files.f": listed + (sources.ROOT / "soc/files.f").read_bytes(),
            "soc/soc_cpu.sv": files["study/rtl/soc_cpu.sv"],
            "soc/lint.vlt": files["study/rtl/lint.vlt"],
        }

    def design(self) -> Design:
        """What a coupling with hardware adds to a chip."""
        if self.coupling.module:
            files = exported_files(self.config) | self._rtl()
            return Design(self.coupling.module, files, ("-F", FILE_LIST, "-F", _STUDY_LIST))
        unit = self.coupling.name == "unit"
        return Design.of(replace(self.config, engine=not unit, hash_unit=unit, plain_hash=unit))

    def _depth(self, coupling: str) -> int:
        """Equation 1: the words that the CPU can move during one permutation."""
        rounds = {SHAKE256: 24, "ascon-xofa": 8}.get(self.primitive, 12)
        return self.fifo_words or math.ceil(rounds / _CYCLES_PER_WORD[coupling])

    def _rtl(self) -> dict[str, bytes]:
        files = sources.read_folder("study/rtl")
        values = {"LsuFifoWords": self._depth("lsu"), "BusFifoWords": self._depth("bus-fifo")}
        for name, value in (values if self.coupling.has_hardware else {"HasCouplings": 0}).items():
            files[_PACKAGE] = re.sub(rb"(%s = )\d+" % name.encode(), rb"\g<1>%d" % value, files[_PACKAGE])
        return files


def _core_files() -> dict[str, bytes]:
    """In compile order."""
    root = Path(pythondata_cpu_cv32e40x.data_location, "rtl")
    paths = [root / "include/cv32e40x_pkg.sv", *sorted(root.glob("*.sv"))]
    return {f"cpu/{path.name}": path.read_bytes() for path in paths}
