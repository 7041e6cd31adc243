"""Finds a design's flip-flops and RAM in Verilator's flattened syntax tree: whatever has a non-blocking assignment."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gibbon.errors import ToolError

Node = dict[str, Any]


@dataclass(frozen=True)
class Variable:
    name: str  # As the RTL names it where it is assigned, from below the top module.
    member: str  # In the model's root class.
    width: int
    rows: int  # More than one in an unpacked array.


class Tree:
    """The files that `verilator --json-only --flatten` wrote into `tree_folder`, for sources in `folder`."""

    def __init__(self, folder: Path, tree_folder: Path, top: str) -> None:
        self._nodes = list(_walk(json.loads((tree_folder / f"V{top}.tree.json").read_bytes())))
        self._by_address = {node["addr"]: node for node in self._nodes}
        files = json.loads((tree_folder / f"V{top}.tree.meta.json").read_bytes())["files"]
        self._paths = {key: folder / file["filename"] for key, file in files.items()}
        self._aliases: dict[str, list[Node]] = defaultdict(list)
        for node in self._of_type("ASSIGNW"):
            (left,), (right,) = node["lhsp"], node["rhsp"]
            if left["type"] == right["type"] == "VARREF":
                self._aliases[right["varp"]].append(self._by_address[left["varp"]])

    def registers(self, root_header: str) -> list[Variable]:
        """Those that the model has. It drops what nothing reads, as synthesis does."""
        members = {_decoded(member): member for member in re.findall(r"(\w+__DOT__\w+);", root_header)}
        if any("__Vhsh" in member or "__03a" in member for member in members.values()):
            raise ToolError("Verilator has shortened or split a signal's name, so the state map would be incomplete")
        # A register that drives a pin is stored as that pin.
        members |= {pin: pin for pin in re.findall(r"VL_OUT\w*\(&?(\w+),", root_header)}
        targets = {ref["varp"]: ref for node in self._of_type("ASSIGNDLY") for ref in _written(node["lhsp"][0])}
        found: list[Variable] = []
        for address, reference in targets.items():
            storage = self._by_address[address]
            if member := members.get(storage["name"]):
                name = self._assigned_name(storage, reference).partition(".")[2]
                found += self._leaves(name, member, self._type(storage))
        return sorted(found, key=lambda variable: variable.name)

    def inputs(self) -> list[Variable]:
        pins = (node for node in self._of_type("VAR") if node.get("isPrimaryIO") and node["direction"] == "INPUT")
        return [leaf for pin in pins for leaf in self._leaves(pin["name"], pin["name"], self._type(pin))]

    def _of_type(self, kind: str) -> Iterator[Node]:
        return (node for node in self._nodes if node["type"] == kind)

    def _assigned_name(self, storage: Node, reference: Node) -> str:
        """Flattening keeps a register that drives a port under the name of the outermost wire."""
        file, line, start, end = re.split(r"[,:]", re.sub(r",\d+:(\d+)$", r",\1", reference["loc"]))
        text = self._paths[file].read_text(encoding="utf-8").split("\n")[int(line) - 1][int(start) - 1 : int(end) - 1]
        for variable in (storage, *self._aliases[storage["addr"]]):
            if variable["origName"] == text and variable["loc"].startswith(f"{file},"):
                return str(variable["name"])
        return str(storage["name"])

    def _type(self, node: Node) -> Node:
        dtype: Node = self._by_address[node.get("refDTypep", node["dtypep"])]
        return self._type(dtype) if dtype["type"] in ("REFDTYPE", "ENUMDTYPE") else dtype

    def _leaves(self, name: str, member: str, dtype: Node, rows: int = 1) -> list[Variable]:
        if dtype["type"] == "UNPACKARRAYDTYPE":
            return self._leaves(name, member, self._type(dtype), rows * _span(dtype["declRange"]))
        if dtype["type"] != "STRUCTDTYPE" or dtype.get("packed"):
            return [Variable(name, member, self._width(dtype), rows)]
        if rows > 1:
            raise ToolError(f"the state map cannot hold {name}, an array of unpacked structures")
        return [
            leaf
            for field in dtype["membersp"]
            for leaf in self._leaves(f"{name}.{field['name']}", f"{member}.__PVT__{field['name']}", self._type(field))
        ]

    def _width(self, dtype: Node) -> int:
        if dtype["type"] == "BASICDTYPE":
            return _span(dtype.get("range", "0:0"))
        if dtype["type"] == "PACKARRAYDTYPE":
            return _span(dtype["declRange"]) * self._width(self._type(dtype))
        widths = [self._width(self._type(field)) for field in dtype["membersp"]]
        return max(widths) if dtype["type"] == "UNIONDTYPE" else sum(widths)


def _walk(root: Node) -> Iterator[Node]:
    stack = [root]
    while stack:
        yield (node := stack.pop())
        stack += (child for value in node.values() if isinstance(value, list) for child in value)


def _written(target: Node) -> Iterator[Node]:
    return (node for node in _walk(target) if node["type"] == "VARREF" and node["access"] != "RD")


def _span(bounds: str) -> int:
    left, right = map(int, bounds.strip("[]").split(":"))
    return abs(left - right) + 1


def _decoded(member: str) -> str:
    for code, letter in (("__DOT__", "."), ("__BRA__", "["), ("__KET__", "]")):
        member = member.replace(code, letter)
    return re.sub(r"__0([0-9a-fA-F]{2})", lambda match: chr(int(match[1], 16)), member)
