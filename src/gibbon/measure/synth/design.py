"""The sources of a design, and how Yosys reads them."""

from dataclasses import dataclass
from pathlib import Path

from gibbon.config import Config
from gibbon.exporting import FILE_LIST, TOP, exported_files

RAM_PREFIX = "gibbon_ram"


@dataclass(frozen=True)
class Design:
    top: str
    files: dict[str, bytes]  # By relative path.
    sources: tuple[str, ...] = ("-F", FILE_LIST)  # The arguments that make a compiler read them.

    @staticmethod
    def of(config: Config) -> "Design":
        return Design(TOP, exported_files(config))

    def read_step(self, *, box_rams: bool = False, keep_hierarchy: bool = False) -> str:
        """The Yosys command that elaborates it."""
        names = self.files[FILE_LIST].decode().split()
        rams = [Path(name).stem for name in names if box_rams and Path(name).stem.startswith(RAM_PREFIX)]
        options = [f"--blackboxed-module {ram}" for ram in rams]
        if keep_hierarchy or any(b"keep_hierarchy" in self.files[name] for name in names):
            options.append("--best-effort-hierarchy")
        return " ".join(["read_slang -j 1 -DSYNTHESIS --top", self.top, *options, *self.sources])
