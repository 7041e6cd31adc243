"""The ROM's parser on the host, where an image can end at any byte of its buffer."""

import ctypes
import struct

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from gibbon import sources
from gibbon.toolchain import SIMULATION

PARAMS = bytes([0, 16, 1, 1, 1, 1, 4, 0])
SIGNATURE_BYTES = 16 * (1 + 2 + 1 + 35)
START, ROOM = 0x1000, 64
BOOT_OK = 0x4B2D69C5


class Image(ctypes.Structure):
    _fields_ = (
        ("header", ctypes.c_uint8 * 28),
        ("address", ctypes.c_uint32),
        *((name, ctypes.c_size_t) for name in ("payload", "payload_len", "signature", "signature_len")),
    )


@pytest.fixture(scope="module")
def parse(tmp_path_factory):
    library = tmp_path_factory.mktemp("parser") / "parser.so"
    files = ("firmware/boot/rom/image.c", "lib/src/gibbon_params.c")
    SIMULATION.run("gcc", "-O2", "-shared", "-fPIC", "-Ilib/include", *files, "-o", str(library), cwd=sources.ROOT)
    return ctypes.CDLL(str(library)).boot_parse_image


def near(*values):
    return st.sampled_from([(value + step) % 2**32 for value in values for step in (-4, -1, 0, 0, 0, 4)])


@given(near(START, START + 32, START + ROOM, 0), near(4, 32, ROOM, 0), st.sampled_from([0, 0, 0, 1, 4, 5, 600, 700]))
@example(START, ROOM, 0)
@example(START + 32, 32, 0)
@example(START, ROOM, 1)
def test_it_accepts_exactly_the_whole_images_that_fit(parse, address, length, missing):
    header = b"GIBBONFW" + struct.pack("<III", 1, address, length) + PARAMS
    whole = header + bytes(min(length, 2 * ROOM) + SIGNATURE_BYTES) + b"GEND"
    # The rest of the image stays in the buffer, so a parser that read past its end would accept it.
    data, image = ctypes.create_string_buffer(whole), Image()
    policy = PARAMS + struct.pack("=II", START, ROOM)
    outcome = parse(data, ctypes.c_size_t(max(0, len(whole) - missing)), policy, ctypes.byref(image))

    good = not missing and address % 4 == length % 4 == 0 and START <= address < address + length <= START + ROOM
    assert (outcome == BOOT_OK) == good
    payload = ctypes.addressof(data) + len(header)
    parts = (image.address, image.payload, image.payload_len, image.signature, image.signature_len)
    assert parts == ((address, payload, length, payload + length, SIGNATURE_BYTES) if good else (0,) * 5)
