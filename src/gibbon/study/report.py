"""The study's results as JSON and as tables."""

from collections.abc import Iterator, Sequence
from typing import Any

from gibbon.measure.floor import OPERATIONS
from gibbon.study.couplings import CORE
from gibbon.study.measure import MESSAGE_BYTES, SHORT_BYTES, SIZES, Row, published

Table = list[list[str]]


def fields(rows: Sequence[Row]) -> dict[str, Any]:
    return {"message_bytes": MESSAGE_BYTES, "rows": [_row_fields(row) for row in rows]}


def _row_fields(row: Row) -> dict[str, Any]:
    """What was not measured is None."""
    primitive, coupling = row.platform.primitive, row.platform.coupling.name
    return {
        "primitive": primitive,
        "coupling": coupling,
        "core": CORE,
        "fifo_words": row.platform.fifo_depth,
        **{name: row.cycles.get(name) for name in OPERATIONS},
        **{name: row.scenarios.get(name) for name in ("hash", "generator")},
        **{name: row.area.get(name) for name in ("kge", "ram_bits", "delay_ns")},
        "published": published(primitive, coupling) or None,
    }


def tables(rows: Sequence[dict[str, Any]]) -> Iterator[tuple[str, Table]]:
    """A title and cells for each table that the rows of `fields` have figures for."""
    operations = {name: [row[name] for row in rows] for name in OPERATIONS if any(row[name] for row in rows)}
    papers = {f"paper's {name}": [(row["published"] or {}).get(name) for row in rows] for name in operations}
    yield from _table(f"Cycles of 128f with a {MESSAGE_BYTES}-byte message, on a {CORE}", rows, operations | papers)

    corners = (
        ("hash", SHORT_BYTES, "16 in, 16 out"),
        ("hash", SIZES[-1], "4,096 in"),
        ("generator", SIZES[-1], "4,096 out"),
    )
    columns = {title: [(row[name] or {}).get(size) for row in rows] for name, size, title in corners}
    area = {"kGE": "kge", "ns": "delay_ns", "RAM bits": "ram_bits", "FIFO words": "fifo_words"}
    if any(row["kge"] for row in rows):
        columns |= {title: [row[name] for row in rows] for title, name in area.items()}
    yield from _table("Cycles of one hash, by its bytes, and what the coupling adds to a chip", rows, columns)


def _table(title: str, rows: Sequence[dict[str, Any]], columns: dict[str, list[Any]]) -> Iterator[tuple[str, Table]]:
    if columns := {name: values for name, values in columns.items() if any(values)}:
        body = [
            [row["primitive"], row["coupling"], *(f"{value:,}" if value else "" for value in values)]
            for row, *values in zip(rows, *columns.values(), strict=True)
        ]
        yield title, [["primitive", "coupling", *columns], *body]


def markdown(rows: Sequence[dict[str, Any]]) -> str:
    parts = []
    for title, (head, *body) in tables(rows):
        rule = ["---", "---", *["--:"] * (len(head) - 2)]
        parts += [f"{title}:", "\n".join(f"| {' | '.join(cells)} |" for cells in (head, rule, *body))]
    return "\n\n".join(parts) + "\n"
