"""Installing conda-forge packages on a machine that has no conda."""

import asyncio
import sys
from collections.abc import Sequence
from pathlib import Path

import rattler

from gibbon.errors import ToolError


def install_packages(packages: Sequence[str], prefix: Path, downloads: Path) -> None:
    async def solve_and_install() -> None:
        records = await rattler.solve(
            ["conda-forge"],
            packages,
            gateway=rattler.Gateway(cache_dir=downloads / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=sys.stderr.isatty())

    try:
        asyncio.run(solve_and_install())
    except Exception as error:  # Rattler's errors have no common base.
        cause = " ".join(str(error).split())
        raise ToolError(
            f"cannot install {', '.join(packages)} (GIBBON_TOOLS=system uses your own tools): {cause:.300}"
        ) from error
