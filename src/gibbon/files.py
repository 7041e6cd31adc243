"""Reading files of bounded size, and writing files whole or not at all."""

import contextlib
import os
import secrets
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from io import BufferedIOBase
from pathlib import Path

from gibbon.errors import InputError

StrPath = str | os.PathLike[str]


@contextlib.contextmanager
def about_file(path: StrPath) -> Iterator[None]:
    """Turns a failure inside into an InputError that starts with the file's name."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from None
    except InputError as error:
        raise type(error)(f"{path}: {error}") from None


def read_stream_limited(stream: BufferedIOBase, limit: int) -> bytes:
    data = stream.read(limit + 1)
    if len(data) > limit:
        size = f"{limit >> 20} MiB" if limit >> 20 else f"{limit >> 10} KiB"
        raise InputError(f"larger than the limit of {size} for this kind of file")
    return data


def read_limited(path: StrPath, limit: int) -> bytes:
    with Path(path).open("rb") as stream:
        return read_stream_limited(stream, limit)


def same_file(first: Path, second: Path) -> bool:
    """Whether two paths lead to one file, through any links. The file need not exist."""
    if first.exists() and second.exists():
        return first.samefile(second)
    return os.path.realpath(first) == os.path.realpath(second)


@dataclass(frozen=True)
class Output:
    """A file to write. A path that is a link is followed; a device, a pipe or - is written in place."""

    path: Path
    replace: bool = False  # Whether a file that already has content may be replaced.
    private: bool = False

    def check(self, others: Iterable[Path] = ()) -> None:
        """Refuses what is bound to fail or to lose data. Call it before long work whose result goes here."""
        with about_file(self.path):
            if self.is_stream:
                return
            if self.path.exists() and not self.path.is_file():
                raise InputError("is a folder" if self.path.is_dir() else "is not a regular file")
            for other in others:
                if same_file(self.path, other):
                    raise InputError(f"is the same file as {other}, which this command also uses")
            if self.path.exists() and self.path.stat().st_size and not self.replace:
                raise InputError("already exists; choose another name, or pass --force to replace it")
            if not self.target.parent.is_dir():
                raise InputError("its folder does not exist")
            if not os.access(self.target.parent, os.W_OK):
                raise InputError("its folder is not writable")

    @property
    def is_stdout(self) -> bool:
        return str(self.path) in ("-", "/dev/stdout")

    @property
    def is_stream(self) -> bool:
        # A disk is not a stream: writing to one loses what it holds.
        return self.is_stdout or self.path.is_char_device() or self.path.is_fifo()

    @property
    def target(self) -> Path:
        return Path(os.path.realpath(self.path))


@dataclass
class _Scratch:
    """Files that are removed unless the whole write succeeds."""

    paths: list[Path] = field(default_factory=list)

    def create(self, path: Path, data: bytes, private: bool) -> None:
        with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600 if private else 0o666)) as stream:
            self.paths.append(path)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())


def write_outputs(contents: Sequence[tuple[Output, bytes]]) -> None:
    """Writes every file beside its place first, so that a failure leaves none of them, and old ones intact."""
    scratch = _Scratch()
    staged: list[tuple[Path, Output]] = []
    try:
        for output, data in contents:
            output.check()
            if output.is_stream:
                continue
            with about_file(output.path):
                staged.append((output.target.with_name(f".gibbon-{secrets.token_hex(8)}"), output))
                scratch.create(staged[-1][0], data, output.private)
        for output, data in contents:
            with about_file(output.path):
                if output.is_stdout:
                    sys.stdout.buffer.write(data)
                    sys.stdout.buffer.flush()
                elif output.is_stream:
                    output.path.write_bytes(data)
                elif not output.path.exists():
                    # Claiming the name makes the loser of a race fail, where a rename would overwrite.
                    scratch.create(output.target, b"", output.private)
                else:
                    output.check()
        for temporary, output in staged:
            with about_file(output.path):
                temporary.replace(output.target)
    except BaseException:
        for path in scratch.paths:
            path.unlink(missing_ok=True)
        raise


def write_tree(folder: Path, files: dict[str, bytes]) -> None:
    """Fills a scratch folder."""
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
