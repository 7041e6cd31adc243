import os
import stat

import pytest

from gibbon import InputError
from gibbon.files import Output, write_outputs


def listing(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("fault", [OSError(28, "No space left on device"), KeyboardInterrupt()], ids=repr)
def test_a_failure_leaves_no_new_file_and_old_ones_intact(tmp_path, monkeypatch, fault):
    (tmp_path / "old").write_bytes(b"before")
    syncs = iter([None, None, fault])

    def fsync(_):
        if error := next(syncs):
            raise error

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises((InputError, KeyboardInterrupt)):
        write_outputs([(Output(tmp_path / name, replace=True), b"after") for name in ("old", "new", "third")])
    assert listing(tmp_path) == {"old": b"before"}


def test_a_file_that_appears_meanwhile_is_not_overwritten(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: (tmp_path / "key").write_bytes(b"theirs"))
    with pytest.raises(InputError, match="already exists"):
        write_outputs([(Output(tmp_path / "key"), b"ours")])
    assert listing(tmp_path) == {"key": b"theirs"}


def test_a_private_file_is_never_readable_by_others(tmp_path, monkeypatch):
    (tmp_path / "key").write_bytes(b"old")
    (tmp_path / "key").chmod(0o666)
    modes = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: modes.append(stat.S_IMODE(os.fstat(descriptor).st_mode)))
    write_outputs([(Output(tmp_path / "key", replace=True, private=True), b"secret")])
    assert modes == [0o600]
    assert stat.S_IMODE((tmp_path / "key").stat().st_mode) == 0o600


def test_a_link_is_followed_and_a_pipe_stays_a_pipe(tmp_path):
    (tmp_path / "link").symlink_to("target")
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_outputs([(Output(tmp_path / "link"), b"one"), (Output(tmp_path / "pipe"), b"two")])
        assert reader.read() == b"two"
    assert (tmp_path / "target").read_bytes() == b"one"
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "pipe").is_fifo()
