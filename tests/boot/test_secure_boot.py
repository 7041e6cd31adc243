"""The ROM on the SoC. Images are laid out here from docs/secure-boot.md and signed by outside implementations."""

import dataclasses
import functools
import struct

import known_answers
import pytest
from hardware import outside
from hypothesis import given, settings
from hypothesis import strategies as st

from gibbon import Config, InputError, PublicKey, parameter_set, sources
from gibbon.boot import boot, build_rom, example_payload
from gibbon.boot.rom import run_rom
from gibbon.soc import MAP, Soc

# Quick, yet with enough FORS bits that a changed message does not get the same digest by chance.
TINY, TINY_SHA256, TINY_SHA512 = (
    parameter_set(f"{start},h=1,d=1,a=4,k=10,lg_w=2") for start in ("SHAKE:n=16", "SHA2:n=16", "SHA2:n=24")
)
RAM, ROOM = MAP["RAM_BASE"], MAP["LOAD_BYTES"]
HEADER_BYTES = 28
GREETING = b"Hello from signed firmware\n"

private_key = functools.cache(outside.key)


def public_key(params=TINY):
    return PublicKey(params, private_key(params)[2 * params.n :])


def signed(payload, params=TINY, *, magic=b"GIBBONFW", version=1, address=RAM, length=None, zero=0):
    """With a good signature, even over a bad header."""
    length = len(payload) if length is None else length
    message = magic + struct.pack("<III", version, address, length) + bytes([*dataclasses.astuple(params)[:7], zero])
    message += payload
    return message + outside.sign(params, private_key(params), b"\0\0" + message) + b"GEND"


def flipped(data, bit):
    return (int.from_bytes(data, "little") ^ 1 << bit).to_bytes(len(data), "little")


# Runs at any address: lui t0, 0x50000; li t1, 77; sw t1, 24(t0), which is the exit code; wfi.
EXIT_77 = struct.pack("<4I", 0x500002B7, 0x04D00313, 0x0062AC23, 0x10500073)


@pytest.fixture(scope="module")
def rom():
    return build_rom(public_key())


@pytest.fixture(scope="module")
def hello():
    payload = example_payload()
    return payload + bytes(-len(payload) % 4)


def refusal(rom, image):
    """The ROM's reason, having checked that nothing ran and that no copy of a payload is left."""
    with Soc(Config.preset(), rom, image) as soc:
        before = soc.read(RAM, ROOM)
        result = run_rom(soc)
        after = soc.read(RAM, ROOM)
    assert not result.booted
    assert result.uart == f"ROM: refused: {result.refusal}\n".encode()
    assert 1 <= result.exit_code <= 11
    assert after == before or all(new in (old, 0) for old, new in zip(before, after, strict=True))
    return result.refusal


@pytest.mark.parametrize("on", ["soc", "soc-unit", "soc-software"])
def test_a_signed_image_boots_and_prints_and_a_changed_one_does_not(hello, on):
    params = TINY_SHA256  # SHA-256 is the cheapest in software.
    image = signed(hello, params)
    result = boot(public_key(params), image, on=on)
    assert (result.booted, result.exit_code) == (True, 0)
    assert result.uart == b"ROM: verified in %d cycles\n" % result.cycles + GREETING
    assert "signature" in boot(public_key(params), flipped(image, 8 * 40), on=on).refusal


@pytest.mark.parametrize("params", [TINY, TINY_SHA256, TINY_SHA512], ids=str)
def test_each_hash_function_passes_its_self_test_and_boots(params):
    assert boot(public_key(params), signed(EXIT_77, params)).exit_code == 77


def test_a_version_1_image_still_boots():
    image = (sources.ROOT / "tests/fixtures/hello-v1.img").read_bytes()
    assert boot(public_key(), image).uart.endswith(GREETING)


def test_every_bit_of_the_header_counts(rom):
    image = signed(EXIT_77)
    assert boot(public_key(), image).exit_code == 77
    for bit in range(8 * HEADER_BYTES):
        refusal(rom, flipped(image, bit))


def test_one_bit_of_payload_signature_or_end_mark(rom, hello):
    image = signed(hello)
    signature_at = HEADER_BYTES + len(hello)
    edges = [HEADER_BYTES, signature_at - 1, signature_at, signature_at + 15, signature_at + 16, len(image) - 5]
    for byte in [*edges, *range(HEADER_BYTES, len(image) - 4, 83)]:
        assert "signature" in refusal(rom, flipped(image, 8 * byte + byte % 8))
    for byte in range(len(image) - 4, len(image)):
        assert "cut short" in refusal(rom, flipped(image, 8 * byte))


def test_cut_short(rom):
    image = signed(EXIT_77)
    for length in (0, 1, 8, 12, 19, 27):
        refusal(rom, image[:length])
    for length in (28, 43, 44, 60, len(image) - 5, len(image) - 4, len(image) - 1):
        assert "cut short" in refusal(rom, image[:length])


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"magic": b"GIBBONFX"}, "not a boot image"),
        ({"version": 0}, "version"),
        ({"version": 2}, "version"),
        ({"zero": 1}, "parameter set"),
        *(({"length": length}, "the payload is") for length in (0, 15, ROOM + 4, 1 << 20, 1 << 31, 2**32 - 4)),
        ({"length": 2**32 - RAM}, "the payload is"),
        ({"address": RAM + ROOM - 12}, "the payload is"),
        *(({"address": address}, "load address") for address in (0, RAM - 4, RAM + 2, RAM + ROOM, 2**32 - 4)),
        ({"address": MAP["GIBBON_BASE"]}, "load address"),
    ],
    ids=str,
)
def test_a_bad_header_is_refused_even_when_signed(rom, fields, cause):
    assert cause in refusal(rom, signed(EXIT_77, **fields))


def test_a_payload_may_fill_the_memory_or_lie_at_its_end():
    assert boot(public_key(), signed(EXIT_77.ljust(ROOM, b"\xa5"))).exit_code == 77
    assert boot(public_key(), signed(EXIT_77, address=RAM + ROOM - 16)).exit_code == 77


@settings(max_examples=20)
@given(st.integers(0, 1950), st.integers(1, 8), st.binary(max_size=8))
def test_an_edited_image_never_runs(rom, start, removed, inserted):
    image = signed(EXIT_77)
    edited = image[:start] + inserted + image[start + removed :]
    if not edited.startswith(image):
        refusal(rom, edited)


def test_another_key_or_set(rom):
    assert "signature" in boot(PublicKey(TINY, flipped(public_key().data, 255)), signed(EXIT_77)).refusal
    assert "parameter set" in refusal(rom, signed(EXIT_77, TINY_SHA256))
    assert "no key" in refusal(rom[:-72] + bytes(72), signed(EXIT_77))


def test_what_runs_is_the_copy_that_was_verified(rom):
    """The flash changes under the ROM, at each of many moments, to a payload that exits with 76."""
    image, swapped = signed(EXIT_77), flipped(EXIT_77, 52)
    assert boot(public_key(), signed(swapped)).exit_code == 76
    outcomes = set()
    end = boot(public_key(), image).cycles + 3000
    for moment in range(0, end, end // 30):
        with Soc(Config.preset(), rom, image) as soc:
            soc.run(moment)
            soc.write(MAP["FLASH_BASE"] + HEADER_BYTES, swapped)
            outcomes.add(run_rom(soc).exit_code)
    assert outcomes == {8, 77}


def test_a_wrong_known_answer_stops_the_rom(rom):
    assert "self-test" in refusal(flipped(rom, 8 * rom.index(known_answers.MESSAGE)), signed(EXIT_77))


def test_a_verifier_that_accepts_anything_fails_the_self_test(monkeypatch):
    broken = b"#define gibbon_verify(...) (gibbon_verify(__VA_ARGS__), GIBBON_OK)\n"
    read_folder = sources.read_folder

    def with_broken_verifier(name):
        files = read_folder(name)
        return {path: data + broken if path.endswith("self_test.h") else data for path, data in files.items()}

    monkeypatch.setattr(sources, "read_folder", with_broken_verifier)
    assert "self-test" in refusal(build_rom(public_key()), signed(EXIT_77))


def test_the_known_answers_are_the_outside_implementations():
    assert (sources.ROOT / "firmware/boot/rom/known_answers.inc").read_text() == known_answers.source()


def test_the_rom_needs_a_cpu():
    with pytest.raises(InputError, match="not 'host'"):
        boot(public_key(), b"", on="host")
