"""`python -m gibbon.toolchain PROGRAM ARGUMENT...` runs one of the tools, as the Makefile does."""

import os
import sys

from gibbon.errors import GibbonError
from gibbon.toolchain import FIRMWARE, SIMULATION, SYNTHESIS


def main(arguments: list[str]) -> None:
    groups = {program: group for group in (SIMULATION, SYNTHESIS, FIRMWARE) for program in group.programs}
    if not arguments or arguments[0] not in groups:
        sys.exit(f"usage: python -m gibbon.toolchain {'|'.join(groups)} ARGUMENT...")
    group = groups[arguments[0]]
    try:
        path = group.path(arguments[0])
    except GibbonError as error:
        sys.exit(str(error))
    os.execve(path, [str(path), *arguments[1:]], group.environment())


if __name__ == "__main__":
    main(sys.argv[1:])
