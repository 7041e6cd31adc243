"""A campaign's progress, in a NumPy archive that is only ever replaced whole."""

import fcntl
import json
import os
import zipfile
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from gibbon.errors import InputError
from gibbon.files import Output, about_file

Tally = dict[str, NDArray[Any]]

_HEADER = "gibbon_campaign"


class StateFile:
    """Entering it keeps other campaigns away from the file."""

    def __init__(self, path: Path, settings: dict[str, Any]) -> None:
        output = Output(path, replace=True)
        if output.is_stream:
            raise InputError(f"{path}: a campaign's state needs a regular file")
        output.check()
        self._name, self._path = path, output.target
        self._draft = self._path.with_name(f".{self._path.name}.gibbon-draft")
        self._lock_path = self._path.with_name(f".{self._path.name}.gibbon-lock")
        self._settings = json.loads(json.dumps(settings))

    def __enter__(self) -> Self:
        with about_file(self._name):
            self._lock = self._lock_path.open("ab")
            try:
                fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                self._lock.close()
                raise InputError("another campaign is using it") from None
        return self

    def __exit__(self, *exception: object) -> None:
        self._draft.unlink(missing_ok=True)
        self._lock_path.unlink(missing_ok=True)
        self._lock.close()

    def load(self, most_runs: int) -> tuple[int, Tally]:
        """The runs that are done, and their tally."""
        if not self._path.exists() or not self._path.stat().st_size:
            return 0, {}
        with about_file(self._name):
            try:
                with self._path.open("rb") as stream:
                    tally = dict(np.lib.npyio.NpzFile(stream))
                header = json.loads(str(tally.pop(_HEADER)))
                done, settings = int(header["done"]), dict(header["settings"])
            except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile):
                raise InputError("is not a campaign's state, or is damaged; choose another name") from None
            for name in self._settings | settings:
                if (theirs := settings.get(name)) != (ours := self._settings.get(name)):
                    raise InputError(f"is of another campaign: its {name} is {theirs!r:.40}, not {ours!r:.40}")
            if done > most_runs:
                raise InputError(f"already holds {done:,} runs, more than the {most_runs:,} asked for")
        return done, tally

    def save(self, done: int, tally: Tally) -> None:
        header = np.array(json.dumps({"done": done, "settings": self._settings}))
        with about_file(self._name):
            with self._draft.open("wb") as stream:
                np.savez(stream, allow_pickle=False, **tally, **{_HEADER: header})
                stream.flush()
                os.fsync(stream.fileno())
            self._draft.replace(self._path)
