"""What a command has to say when it ends."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Report:
    fields: dict[str, Any]  # Printed with --json,
    text: str = ""  # and this without.
    ok: bool = True


def table(rows: Sequence[Sequence[str]], left_columns: int) -> str:
    """Aligns the first columns left and the others right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    layout = "  ".join(f"{{:{'<' if index < left_columns else '>'}{width}}}" for index, width in enumerate(widths))
    return "\n".join(layout.format(*row).rstrip() for row in rows)
