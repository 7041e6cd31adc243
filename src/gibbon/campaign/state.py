"""sim/campaign/state_map.h's table, as Python sees it."""

import ctypes
from dataclasses import dataclass


@dataclass(frozen=True)
class Element:
    """A register, an array of them, or a RAM."""

    name: str
    width: int
    rows: int
    ram: bool

    @property
    def bits(self) -> int:
        return self.width * self.rows

    @property
    def module(self) -> str:
        """The path of the instance that holds it. Instances are named u_*."""
        parts = self.name.split(".")
        depth = max((index + 1 for index, part in enumerate(parts[:-1]) if part.startswith("u_")), default=0)
        return ".".join(parts[:depth])


class _StateElement(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        *((name, ctypes.c_uint32) for name in ("offset", "width", "rows", "stride")),
        ("ram", ctypes.c_bool),
        ("written_row_offset", ctypes.c_uint32),
    )


def elements(library: ctypes.CDLL) -> list[Element]:
    library.gibbon_state_elements.restype = ctypes.POINTER(_StateElement)
    count = ctypes.c_size_t()
    table = library.gibbon_state_elements(ctypes.byref(count))
    return [Element(entry.name.decode(), entry.width, entry.rows, entry.ram) for entry in table[: count.value]]
