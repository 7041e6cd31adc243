import dataclasses
import io
import os
import time

import pytest

import gibbon
from gibbon import Family, InputError, ParameterSet
from gibbon.parallel import run_on_engines
from gibbon.simulator.binding import Options, Status

TOY = ParameterSet(Family.SHAKE, n=16, h=4, d=2, a=3, k=4, lg_w=4)


class ChangingFile(io.BytesIO):
    """Has other content once it is rewound."""

    def __init__(self, first, second):
        super().__init__(first)
        self.second = second

    def seek(self, position):
        super().__init__(self.second)
        return super().seek(position)


class FailingFile(io.BytesIO):
    def read(self, size):
        if self.tell():
            raise OSError("the disk is gone")
        return super().read(size)


def holds_a_key(engine):
    return engine._device.call("gibbon_sign_start", Options.of()) is not Status.ERROR_NO_KEY


def test_a_custom_set_signs_and_verifies(engine):
    key = engine.keygen(TOY)
    signature = engine.sign(key, b"abc")
    assert len(signature) == 16 * (1 + 4 * (1 + 3) + 4 + 2 * 35)
    assert engine.verify(key.public_key, b"abc", signature) is True
    assert engine.verify(key.public_key, b"abd", signature) is False


def test_keys_and_signatures_are_random_by_default(engine):
    key = engine.keygen(TOY)
    assert engine.keygen(TOY) != key
    assert engine.sign(key, b"abc") != engine.sign(key, b"abc")


@pytest.mark.parametrize(
    "change", [{"n": 20}, {"d": 3}, {"lg_w": 8}, {"k": 256 + 4}, {"a": -1}, {"family": 2}], ids=str
)
def test_a_set_out_of_range_is_refused(engine, change):
    with pytest.raises(InputError, match=r"out of range|family must be"):
        engine.keygen(dataclasses.replace(TOY, **change))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"context": bytes(256)}, "at most 255"),
        ({"addrnd": b""}, "has 16 bytes, not 0"),
        ({"addrnd": bytes(16), "deterministic": True}, "takes no addrnd"),
        ({"internal": True, "context": b"x"}, "internal interface"),
        ({"internal": True, "prehash": "SHA2-256"}, "internal interface"),
        ({"prehash": "MD5"}, "unknown pre-hash"),
    ],
)
def test_bad_options_are_refused(engine, key, arguments, cause):
    with pytest.raises(InputError, match=cause):
        engine.sign(key, b"abc", **arguments)


def test_a_path_or_text_is_not_a_message(engine, key):
    with pytest.raises(InputError, match="bytes or a binary file, not str"):
        engine.sign(key, "firmware.bin")
    with pytest.raises(InputError, match="bytes or a binary file, not str"):
        engine.verify(key, "firmware.bin", b"")


def test_a_file_is_signed_from_its_position_and_the_key_is_then_wiped(engine):
    key, stream = engine.keygen(TOY), io.BytesIO(b"header:" + bytes(range(256)) * 2100)
    stream.seek(7)
    signature = engine.sign(key, stream, deterministic=True)
    assert not holds_a_key(engine)
    assert signature == engine.sign(key, stream.getvalue()[7:], deterministic=True)


@pytest.mark.parametrize("second", [b"pay 900", b"pay 1000", b"pay 10", b""])
def test_a_file_that_changes_between_the_passes_is_not_signed(engine, key, second):
    with pytest.raises(InputError, match="changed between the two passes"):
        engine.sign(key, ChangingFile(b"pay 100", second))
    assert engine._device.library.gibbon_sim_output_cycles(engine._device._address) == 0
    assert not holds_a_key(engine)
    assert engine.verify(key, b"abc", engine.sign(key, ChangingFile(b"abc", b"abc")))


def test_a_read_error_leaves_the_engine_ready(engine):
    key = engine.keygen(TOY)
    signature = engine.sign(key, b"abc")
    with pytest.raises(OSError, match="disk is gone"):
        engine.verify(key, FailingFile(b"abc"), signature)
    with pytest.raises(OSError, match="disk is gone"):
        engine.sign(key, FailingFile(b"abc"))
    assert not holds_a_key(engine)
    assert engine.verify(key, io.BytesIO(b"abc"), signature)


def test_a_pipe_with_nothing_yet_is_not_taken_for_an_empty_message(engine):
    reader, writer = os.pipe2(os.O_NONBLOCK)
    with os.fdopen(reader, "rb") as stream, os.fdopen(writer, "wb"), pytest.raises(InputError, match="blocking"):
        engine.sign(engine.keygen(TOY), stream)


@pytest.mark.parametrize("wrap", [bytes, io.BytesIO])
def test_a_key_with_the_wrong_root_is_refused(engine, key, wrap):
    with pytest.raises(InputError, match=r"PK\.root"):
        engine.sign(dataclasses.replace(key, data=key.data[:-1] + bytes([key.data[-1] ^ 1])), wrap(b"abc"))


def test_progress_adds_up_to_the_cycles_of_the_operations(key):
    steps = []
    with gibbon.Engine(progress=steps.append) as engine:
        engine.keygen(TOY)
        steps.clear()
        engine.sign(key, b"abc")
        assert sum(steps) == engine.cycles > 0


def test_an_interruption_stops_a_long_operation_and_closes_the_engine(library, make_key):
    def interrupt(cycles):
        raise KeyboardInterrupt

    key, engine = make_key("SHA2-256s"), gibbon.Engine(progress=interrupt)
    start = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        engine.sign(key, b"abc")
    assert time.monotonic() - start < 5
    with pytest.raises(gibbon.GibbonError, match="closed"):
        engine.keygen(TOY)


def test_one_failing_job_stops_the_others(library, make_key):
    def work(engine, key):
        return engine.sign(key, b"abc")

    key = make_key("SHA2-256s")
    start = time.monotonic()
    with pytest.raises(InputError, match="needs a private key"):
        run_on_engines(work, [key, key.public_key, key], cost=lambda _: 0, config=gibbon.Config.preset(), threads=2)
    assert time.monotonic() - start < 5
