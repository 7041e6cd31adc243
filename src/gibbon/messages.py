"""Messages, which are bytes or binary files, read in pieces."""

import contextlib
import hashlib
import io
import tempfile
from collections.abc import Iterator
from typing import IO

from gibbon.errors import InputError
from gibbon.parameters import PreHash

Buffer = bytes | bytearray | memoryview
Message = Buffer | IO[bytes]

_PIECE_BYTES = 256 * 1024


def check(message: object) -> None:
    if not isinstance(message, Buffer) and not hasattr(message, "read"):
        raise InputError(f"a message is bytes or a binary file, not {type(message).__name__}")


def _as_stream(message: Message) -> IO[bytes]:
    return io.BytesIO(message) if isinstance(message, Buffer) else message


def pieces(message: Message, most_bytes: int = _PIECE_BYTES) -> Iterator[bytes]:
    stream = _as_stream(message)
    while (piece := stream.read(min(most_bytes, _PIECE_BYTES))) != b"":
        # A non-blocking file gives None when it has nothing yet, which must not pass for its end.
        if not isinstance(piece, bytes):
            raise InputError("the message must come from a blocking file that is open in binary mode")
        yield piece


def digest(message: Message, function: PreHash) -> bytes:
    state = hashlib.new(function.hashlib_name)
    for piece in pieces(message):
        state.update(piece)
    # SHAKE has no size of its own, and its digest() takes one.
    return state.digest(*[] if state.digest_size else [function.digest_bytes])


@contextlib.contextmanager
def rereadable(message: Message) -> Iterator[IO[bytes]]:
    """The message as a stream, which is a nameless temporary copy of one that cannot seek."""
    stream = _as_stream(message)
    if stream.seekable():
        yield stream
        return
    with tempfile.TemporaryFile() as copy:
        copy.writelines(pieces(stream))
        copy.seek(0)
        yield copy
