"""The reference SoC: its firmware's build, and its simulation."""

from gibbon.soc.firmware import Program, build_program
from gibbon.soc.machine import Run, Soc, run_soc
from gibbon.soc.memory_map import MAP

__all__ = ["MAP", "Program", "Run", "Soc", "build_program", "run_soc"]
