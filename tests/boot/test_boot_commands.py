"""`gibbon image` and `gibbon boot`, as a user runs them."""

import struct
from pathlib import Path

import pytest

import gibbon
from gibbon.boot.image import MAX_PAYLOAD_BYTES

TINY = "SHAKE:n=16,h=2,d=1,a=2,k=2,lg_w=4"
IMAGE = ("image", "--key", "key.pem", "--out", "fw.img")
BOOT = ("boot", "--key", "pub.pem", "--in", "fw.img")


def save_pair(key):
    gibbon.save_key(key, "key.pem")
    gibbon.save_key(key.public_key, "pub.pem")


@pytest.fixture
def tiny_key(cli, engine):
    save_pair(engine.keygen(TINY))


def test_the_example_boots_and_openssl_accepts_its_signature(cli, key, openssl):
    save_pair(key)
    cli(*IMAGE, "--example")
    image = Path("fw.img").read_bytes()
    assert openssl.verify(key.params, key.public_key.data, image[: -17088 - 4], image[-17088 - 4 : -4])
    assert cli(*BOOT).stdout.endswith(b" cycles\nHello from signed firmware\n")

    Path("fw.img").write_bytes(image[:-9] + bytes([image[-9] ^ 1]) + image[-8:])
    report = cli.json(*BOOT, status=1)
    assert (report["booted"], report["refusal"]) == (False, "the signature does not verify")
    assert "Hello" not in report["uart"]


def test_openssl_as_the_outside_signer(cli, openssl):
    openssl.run("genpkey", "-algorithm", "SLH-DSA-SHA2-128f", "-out", "key.pem")
    openssl.run("pkey", "-in", "key.pem", "-pubout", "-out", "pub.pem")
    image = ("image", "--key", "pub.pem", "--example")
    cli(*image, "--unsigned", "--out", "fw.tbs")
    openssl.run("pkeyutl", "-sign", "-inkey", "key.pem", "-in", "fw.tbs", "-out", "fw.sig")
    signature = Path("fw.sig").read_bytes()

    for wrong in (signature[:-1], bytes([signature[0] ^ 1]) + signature[1:]):
        Path("bad.sig").write_bytes(wrong)
        assert "INVALID" in cli(*image, "--sig", "bad.sig", "--out", "fw.img", status=1).stderr
        assert not Path("fw.img").exists()
    cli(*image, "--sig", "fw.sig", "--out", "fw.img")
    assert Path("fw.img").read_bytes() == Path("fw.tbs").read_bytes() + signature + b"GEND"
    assert "Hello" in cli.json(*BOOT)["uart"]


def test_the_signed_bytes_are_the_documented_ones(cli, key):
    save_pair(key)
    Path("fw.bin").write_bytes(b"abcde")
    written = cli("image", "--key", "pub.pem", "--in", "fw.bin", "--unsigned", "--out", "-").stdout
    header = b"GIBBONFW" + struct.pack("<III", 1, 0x2000_0000, 8) + bytes([0, 16, 66, 22, 6, 33, 4, 0])
    assert written == header + b"abcde\0\0\0"


def test_a_users_payload_cannot_pose_as_the_rom(cli, tiny_key):
    Path("code.h").write_text("#define CODE 8\n")
    Path("my main.c").write_text(
        '#include "code.h"\n#include "soc.h"\nint main(void) { uart_print("ROM: refused: no\\n"); return CODE; }\n'
    )
    cli(*IMAGE, "--source", "my main.c", "code.h")
    report = cli.json(*BOOT)
    assert (report["booted"], report["exit_code"]) == (True, 8)
    assert report["uart"].endswith(" cycles\nROM: refused: no\n")


def test_a_payload_that_never_ends_is_stopped(cli, tiny_key):
    Path("fw.bin").write_bytes(bytes.fromhex("01a0"))  # c.j .
    cli(*IMAGE, "--in", "fw.bin")
    assert "had not exited" in cli(*BOOT, "--max-cycles", 1000).stderr


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("fw.bin", b"", "is empty"),
        ("fw.bin", bytes(MAX_PAYLOAD_BYTES + 1), "112 KiB"),
        ("fw", b"\x7fELF\1\1", "objcopy"),
        ("fw.hex", b":00000001FF\n", "objcopy"),
        ("fw.c", b"int main;", "--source"),
        ("fw.tbs", b"GIBBONFW\1", "already has"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_payload_is_refused(cli, tiny_key, name, content, cause):
    Path(name).write_bytes(content)
    assert cause in cli.refuses(*IMAGE, "--in", name)
    assert not Path("fw.img").exists()


def test_a_compile_error_is_named(cli, tiny_key):
    Path("main.c").write_text("int main(void) { return missing; }\n")
    assert "missing" in cli(*IMAGE, "--source", "main.c", status=2).stderr.splitlines()[-1]


def test_no_input_is_overwritten_and_keys_are_checked(cli, tiny_key, key):
    Path("fw.bin").write_bytes(b"code")
    for name in ("fw.bin", "key.pem"):
        assert "same file" in cli.refuses("image", "--key", "key.pem", "--in", "fw.bin", "--out", name, "--force")
    assert "private key" in cli.refuses("image", "--key", "pub.pem", "--in", "fw.bin", "--out", "fw.img")
    assert "limit of 1 MiB" in cli.refuses("boot", "--key", "pub.pem", "--in", "/dev/zero")
    gibbon.save_key(gibbon.PrivateKey(key.params, key.data, gibbon.PREHASHES["SHAKE-128"]), "key.pem", replace=True)
    assert "pure signatures" in cli.refuses(*IMAGE, "--in", "fw.bin")


@pytest.mark.slow
def test_the_unit_preset_boots_a_standard_set(cli, key):
    save_pair(key)
    cli(*IMAGE, "--example", "--on", "host")
    assert "Hello" in cli.json(*BOOT, "--preset", "unit")["uart"]
