"""`python -m gibbon.soc FOLDER` writes the default SoC's sources and soc_map.h, for the Makefile's checks."""

import sys
from pathlib import Path

from gibbon.config import Config
from gibbon.files import write_tree
from gibbon.soc.design import design_files
from gibbon.soc.memory_map import generated_files

if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: python -m gibbon.soc FOLDER")
    write_tree(Path(sys.argv[1]), design_files(Config.preset()) | generated_files())
