"""Measurements, kept on disk by the content of what was measured."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gibbon.files import Output, write_outputs


class NotMeasuredError(Exception):
    """The store has no figure for the present sources."""


@dataclass(frozen=True)
class Measurement:
    section: str
    title: str
    key: str  # Changes with the sources that the figures depend on.
    take: Callable[[], Any]  # Returns a JSON value.


@dataclass(frozen=True)
class Store:
    folder: Path
    on_demand: bool = False  # Whether reading takes a measurement that is missing.

    def has(self, measurement: Measurement) -> bool:
        return self._path(measurement).is_file()

    def take(self, measurement: Measurement) -> None:
        record = {"title": measurement.title, "figures": measurement.take()}
        self.folder.mkdir(parents=True, exist_ok=True)
        write_outputs([(Output(self._path(measurement), True), json.dumps(record, indent=1).encode())])

    def read(self, measurement: Measurement) -> Any:
        if not self.has(measurement):
            if not self.on_demand:
                raise NotMeasuredError(measurement.title)
            self.take(measurement)
        return json.loads(self._path(measurement).read_bytes())["figures"]

    def _path(self, measurement: Measurement) -> Path:
        return self.folder / f"{measurement.section}-{measurement.key}.json"
