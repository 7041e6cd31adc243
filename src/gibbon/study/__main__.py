"""`python -m gibbon.study PRIMITIVE FOLDER` writes the sources of that primitive's SoC, for the Makefile's checks."""

import sys
from pathlib import Path

from gibbon.files import write_tree
from gibbon.soc.design import design_files
from gibbon.study.couplings import COUPLINGS, Platform

if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("usage: python -m gibbon.study PRIMITIVE FOLDER")
    platform = Platform(sys.argv[1], COUPLINGS["lsu"])
    write_tree(Path(sys.argv[2]), design_files(platform.config) | platform.soc_files())
