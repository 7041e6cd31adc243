"""Traces as NumPy files, a chunk in each pair of them."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gibbon.errors import InputError
from gibbon.files import Output, about_file, write_outputs

_DIGITS = 9


def prepare_folder(folder: Path, *, replace: bool, resuming: bool) -> None:
    """Two campaigns' traces must never mix."""
    with about_file(folder):
        if folder.exists() and not folder.is_dir():
            raise InputError("is not a folder")
        folder.mkdir(exist_ok=True)
        if resuming:
            return
        old = [path for kind in ("traces", "fixed") for path in folder.glob(f"{kind}-{'[0-9]' * _DIGITS}.npy")]
        if old and not replace:
            raise InputError("already holds traces; choose another folder, or pass --force to replace them")
        for path in old:
            path.unlink()


def save_traces(folder: Path, first: int, traces: Sequence[NDArray[Any]], fixed: Sequence[bool]) -> None:
    rows = np.zeros((len(traces), max(map(len, traces))), traces[0].dtype)
    for row, trace in zip(rows, traces, strict=True):
        row[: len(trace)] = trace
    files = []
    for kind, array in (("traces", rows), ("fixed", np.array(fixed))):
        np.save(stream := io.BytesIO(), array)
        files.append((Output(folder / f"{kind}-{first:0{_DIGITS}}.npy", replace=True), stream.getvalue()))
    write_outputs(files)
