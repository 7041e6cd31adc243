"""`--on serial:PORT`, against the simulated SoC on a pseudo-terminal."""

import io
import os
import struct
from pathlib import Path

import pytest
from board import Board

import gibbon
from gibbon import Config, Engine, HardwareError, InputError
from gibbon.link import line
from gibbon.link.device import SerialDevice
from gibbon.simulator.binding import Status
from gibbon.soc import MAP, Soc
from gibbon.soc.boards import link_program

TINY = gibbon.parameter_set("SHA2:n=24,h=4,d=2,a=3,k=4,lg_w=4")
MALFORMED = 0x100


def new_soc(preset="default"):
    config = Config.preset(preset)
    return Soc(config, link_program(config).image)


@pytest.fixture
def board():
    with Board(new_soc()) as board:
        yield board


def test_the_command_line_signs_on_a_board_as_openssl_does(cold_cli, board, openssl):
    seed, message = bytes(range(48)), os.urandom(1500)
    Path("message").write_bytes(message)
    on, signed = ("--on", board.on), ("--key", "key.pem", "--in", "message", "--context", "link")
    made = cold_cli.json("keygen", "--set", "SHAKE-128f", "--seed", seed.hex(), "--out", "key.pem", *on)
    private, public = openssl.keygen("SHAKE-128f", seed)
    assert (made["public_key"], made["cycles"]) == (public.hex(), None)
    cold_cli("sign", *signed, "--out", "sig", "--deterministic", *on)
    assert Path("sig").read_bytes() == openssl.sign("SHAKE-128f", private, message, context=b"link", deterministic=True)
    cold_cli("verify", *signed, "--sig", "sig", *on)


@pytest.mark.parametrize(
    ("preset", "noise", "rounds"),
    [
        ("default", 1e-3, 2),
        pytest.param("default", 2e-3, 25, marks=pytest.mark.slow),
        pytest.param("unit", 0, 1, marks=pytest.mark.slow),
    ],
)
def test_lost_and_changed_bytes_change_no_result(preset, noise, rounds):
    with Board(new_soc(preset), noise=noise) as board, Engine(on=board.on) as engine, Engine(on="host") as host:
        for size in range(rounds):
            message, seed = os.urandom(700 * (size % 3)), os.urandom(72)
            key = engine.keygen(TINY, seed=seed)
            assert key == host.keygen(TINY, seed=seed)
            signature = engine.sign(key, io.BytesIO(message), context=b"\xc0\xdb\0", addrnd=seed[:24])
            assert signature == host.sign(key, message, context=b"\xc0\xdb\0", addrnd=seed[:24])
            assert engine.verify(key, message, signature, context=b"\xc0\xdb\0")
            assert not engine.verify(key, message, signature)
        print(f"{board.damaged} bytes were lost or changed, and {engine._device.line.repeats} requests repeated")
        assert (board.damaged > 5) == (noise > 0)


def test_keys_and_signatures_are_random_and_a_short_signature_is_invalid(board):
    with Engine(on=board.on) as engine, Engine(on="host") as host:
        key = engine.keygen(TINY)
        assert key != engine.keygen(TINY)
        signatures = {engine.sign(key, b"", prehash="SHA2-512") for _ in range(2)}
        assert [host.verify(key, b"", signature, prehash="SHA2-512") for signature in signatures] == [True, True]
        for size in (0, 23, 500, 600):
            assert not engine.verify(key, b"", bytes(size))


def test_no_secret_stays_in_the_boards_ram(board):
    with Engine(on=board.on) as engine:
        key = engine.keygen(TINY)
        # The board keeps an answer that it may have to repeat.
        assert key.data[:24] in board.soc.read(MAP["RAM_BASE"], MAP["RAM_BYTES"])
        engine.sign(key, b"")
        ram = board.soc.read(MAP["RAM_BASE"], MAP["RAM_BYTES"])
    assert key.data[:24] not in ram
    assert key.data[24:48] not in ram


def test_a_request_whose_answer_is_lost_runs_once(board, monkeypatch):
    monkeypatch.setattr(line, "RETRY_AT_WORK", 0.1)
    with Engine(on=board.on) as engine, Engine(on="host") as host:
        key, ends = host.keygen(TINY), 0

        def drop_some_frame_ends(data):
            nonlocal ends
            ends += data.count(0xC0)
            return data.replace(b"\xc0", b"") if ends % 7 == 0 else data

        board.filter = drop_some_frame_ends
        message = os.urandom(1200)
        assert engine.sign(key, message, deterministic=True) == host.sign(key, message, deterministic=True)
        assert engine._device.line.repeats


def test_malformed_requests_are_refused_and_the_board_carries_on(board):
    device = SerialDevice(board.on.removeprefix("serial:"))
    for request in ((99,), (2,), (7, struct.pack("<I", 513)), (5, *[b""] * 7)):
        assert device.line.request(*request) == (MALFORMED, b"")
    assert device.line.request(3, b"short", b"key")[0] == Status.ERROR_PARAMS
    device.line.post(5, bytes(3000))
    assert device.call("gibbon_abort") is Status.OK
    device.close()


def test_a_board_refuses_what_it_lacks_and_carries_on():
    with Board(new_soc("boot")) as board, Engine(on=board.on) as engine, Engine(on="host") as host:
        key = host.keygen("SHA2:n=16,h=2,d=2,a=2,k=2,lg_w=4")
        with pytest.raises(gibbon.UnsupportedSetError, match="the board's configuration lacks"):
            engine.sign(key, b"")
        assert engine.verify(key, b"", host.sign(key, b""))


def test_failures_name_their_cause(cold_cli, board, monkeypatch):
    keygen = ("keygen", "--set", "SHAKE-128f", "--out", "key.pem", "--on")
    assert "cannot open the serial port no-such-port" in cold_cli.refuses(*keygen, "serial:no-such-port")
    assert "needs a port" in cold_cli.refuses(*keygen, "serial:")
    with Engine(on=board.on) as engine:
        key = engine.keygen(TINY)
        with pytest.raises(InputError, match="entropy"):
            engine.seal(key)
        with pytest.raises(InputError, match="cannot open"):
            Engine(on=board.on).start()
        board.soc = new_soc()
        with pytest.raises(HardwareError, match="was reset"):
            engine.sign(key, b"")
    monkeypatch.setattr(line, "PATIENCE", 0.5)
    board.filter = lambda _: b""
    with pytest.raises(HardwareError, match="no board"):
        Engine(on=board.on).start()
