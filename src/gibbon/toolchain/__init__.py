"""The outside programs: pinned ones from conda-forge, installed at first need, or the user's own."""

import logging
import os
import platform
import re
import shutil
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from gibbon.cache import cache_folder, content_key, make_once
from gibbon.errors import InputError, ToolError
from gibbon.files import StrPath

log = logging.getLogger(__name__)


def use_system_tools() -> bool:
    choice = os.environ.get("GIBBON_TOOLS") or "pinned"
    if choice not in ("pinned", "system"):
        raise InputError(f"GIBBON_TOOLS must be pinned or system, not {choice!r}")
    return choice == "system"


@dataclass(frozen=True)
class ToolGroup:
    """Programs that are installed together."""

    name: str
    packages: tuple[str, ...]
    programs: Mapping[str, str]  # The executable for each program.
    size: str

    def identity(self) -> object:
        """Changes when the tools do. It neither runs nor installs any."""
        if not use_system_tools():
            return self._prefix().name
        paths = [self.path(program).resolve() for program in self.programs]
        return [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in paths]

    def path(self, program: str) -> Path:
        executable = self.programs[program]
        if not use_system_tools():
            return self.installed() / "bin" / executable
        if found := shutil.which(executable):
            return Path(found).absolute()
        raise ToolError(f"{executable} is not on PATH; install it, or use the pinned tools")

    def environment(self) -> dict[str, str]:
        if use_system_tools():
            return dict(os.environ)
        # Variables such as VERILATOR_ROOT and CPATH would mix the user's tools into the pinned ones.
        kept = {name: os.environ[name] for name in ("HOME", "TMPDIR") if name in os.environ}
        return kept | {"PATH": f"{self.installed() / 'bin'}{os.pathsep}{os.defpath}"}

    def run(self, program: str, *arguments: StrPath, cwd: Path) -> str:
        """Runs a program in a scratch folder, with no shell, and returns what it printed."""
        result = subprocess.run(
            [self.path(program), *arguments],
            cwd=cwd,
            # Yosys writes its temporary folder's name into a shell command, so that name must be plain.
            env=self.environment() | {"TMPDIR": "."},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        if result.returncode:
            raise tool_failure(program, result)
        return result.stdout

    def installed(self) -> Path:
        """The prefix of the pinned tools."""
        prefix = self._prefix()
        if odd := re.search(r'["%`\\\n]', str(prefix)):
            raise ToolError(
                f"the tools cannot run from a path with {odd[0]!r} in it; set GIBBON_CACHE to another folder"
            )
        # Conda packages have their prefix written into them, so a marker stands in for a final rename.
        marker = prefix / "installed"

        def install() -> None:
            from gibbon.toolchain.conda import install_packages  # Slow to import.

            log.warning(
                "installing %s from conda-forge into %s (%s, once)", ", ".join(self.packages), prefix, self.size
            )
            shutil.rmtree(prefix, ignore_errors=True)
            install_packages(self.packages, prefix, downloads=cache_folder() / "downloads")
            marker.touch()

        make_once(marker, prefix.with_suffix(".lock"), install)
        return prefix

    def _prefix(self) -> Path:
        return cache_folder() / "tools" / f"{self.name}-{content_key(self.packages, platform.machine())}"


def tool_failure(program: str, result: subprocess.CompletedProcess[str]) -> ToolError:
    log_path = cache_folder() / "logs" / f"{program}-{content_key(result.stdout)}.log"
    log_path.parent.mkdir(parents=True, exist_ok=True)
    log_path.write_text(result.stdout, encoding="utf-8")
    # A diagnostic with a place in the source says more than the summary, which Yosys prints first.
    found = (
        re.search(rf"^.*({mark}).*", result.stdout, re.MULTILINE) for mark in (": error:|%Error|%Warning", "(?i:error)")
    )
    cause = next((match[0].strip() for match in found if match), f"exit status {result.returncode}")
    return ToolError(f"{program} failed: {cause:.300} (see {log_path})")


# The `verilator` script passes its own path through a shell unquoted; the binary behind it does the work.
SIMULATION = ToolGroup(
    "simulation",
    ("verilator=5.052", "gxx=16.2"),
    {"verilator": "verilator_bin", "gcc": "gcc", "g++": "g++"},
    "1.2 GB",
)
SYNTHESIS = ToolGroup("synthesis", ("yosys=0.69",), {"yosys": "yosys"}, "350 MB")
FIRMWARE = ToolGroup(
    "firmware",
    ("clang=22.1.0", "lld=22.1.0", "llvm-tools=22.1.0"),
    {program: program for program in ("clang", "ld.lld", "llvm-objcopy", "llvm-objdump", "llvm-size")},
    "1.3 GB",
)
