"""Runs Yosys in a scratch folder."""

import contextlib
import json
import re
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from gibbon.files import write_tree
from gibbon.toolchain import SYNTHESIS


@contextlib.contextmanager
def scratch_folder(files: dict[str, bytes]) -> Iterator[Path]:
    """Inputs are copied here under fixed names, so that no user's path enters a script."""
    with tempfile.TemporaryDirectory(prefix="gibbon-synth-") as name:
        write_tree(Path(name), files)
        yield Path(name)


def run_yosys(folder: Path, *steps: str) -> str:
    return SYNTHESIS.run("yosys", "-p", "; ".join(steps), cwd=folder)


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def count_cells(cells: Mapping[str, int], pattern: str) -> int:
    return sum(number for name, number in cells.items() if re.match(pattern, name))
