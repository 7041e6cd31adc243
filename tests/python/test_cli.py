import contextlib
import functools
import os
import pty
import signal
import stat
import termios
from pathlib import Path

import pytest

import gibbon

MESSAGE = b"firmware\r\n\0\xff" * 100
SEED = bytes(range(48)).hex()
KEYGEN = ("keygen", "--set", "SLH-DSA-SHAKE-128f")
SIGN = ("sign", "--key", "key.pem", "--in", "message")
VERIFY = ("verify", "--key", "pub.pem", "--in", "message")


def listing():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


@pytest.fixture(autouse=True)
def files(cli, key, openssl):
    gibbon.save_key(key, "key.pem")
    gibbon.save_key(key.public_key, "pub.pem")
    Path("message").write_bytes(MESSAGE)
    Path("good.sig").write_bytes(openssl.sign(key.params, key.data, MESSAGE))


def test_openssl_accepts_a_file_signed_with_a_fresh_key(cli, openssl):
    key, pub, signature = "my key; $(x).pem", "my 'pub'.pem", 'my "sig"'
    reports = [
        cli.json(*KEYGEN, "--out", key, "--pub", pub),
        cli.json("sign", "--key", key, "--in", "message", "--out", signature, "--on", "engine", "--preset", "default"),
        cli.json("verify", "--key", pub, "--in", "message", "--sig", signature),
    ]
    assert all(report["set"] == "SLH-DSA-SHAKE-128f" and report["cycles"] > 1000 for report in reports)
    assert reports[2]["valid"] is True
    assert stat.S_IMODE(Path(key).stat().st_mode) == 0o600
    openssl.run("pkeyutl", "-verify", "-pubin", "-inkey", pub, "-in", "message", "-sigfile", signature)


@pytest.mark.parametrize(
    "seed", [SEED, "0x" + SEED.upper(), bytes(range(48)).hex(":"), f" {bytes(range(48)).hex(' ')}\n"]
)
def test_a_seed_gives_openssls_key(cli, key, seed):
    cli("keygen", "--set", "shake-128F", "--seed", seed, "--out", "new.der", "--pub", "new.pub")
    assert Path("new.der").read_bytes() == gibbon.encode_key(key, der=True)
    assert Path("new.pub").read_bytes() == Path("pub.pem").read_bytes()


@pytest.mark.parametrize(
    ("flags", "context"),
    [
        ([], b""),
        (["--context", ""], b""),
        (["--context", "café $x"], "café $x".encode()),
        (["--context-hex", "00" * 255], bytes(255)),
    ],
    ids=["none", "empty", "text", "255 bytes"],
)
def test_contexts(cli, key, openssl, flags, context):
    cli(*SIGN, "--out", "sig", "--deterministic", *flags)
    assert Path("sig").read_bytes() == openssl.sign(key.params, key.data, MESSAGE, context=context, deterministic=True)
    cli(*VERIFY, "--sig", "sig", *flags)
    cli(*VERIFY, "--sig", "sig", "--context", "other", status=1)


@pytest.mark.parametrize("message", [b"", MESSAGE * 300], ids=["empty", "long"])
@pytest.mark.parametrize("name", ["-", "/dev/stdin"])
def test_pipes(cli, key, openssl, name, message):
    signature = cli("sign", "--key", "key.pem", "--in", name, "--out", "-", stdin=message).stdout
    assert openssl.verify(key.params, key.public_key.data, message, signature)
    Path("sig").write_bytes(signature)
    cli("verify", "--key", "key.pem", "--in", name, "--sig", "sig", stdin=message)


DAMAGE = {
    "empty": lambda good: b"",
    "one byte": lambda good: good[:1],
    "only R": lambda good: good[:16],
    "one short": lambda good: good[:-1],
    "one more": lambda good: good + b"\0",
    "huge": lambda good: good + bytes(2 << 20),
    "last bit": lambda good: good[:-1] + bytes([good[-1] ^ 1]),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_bad_signature_of_any_length_is_status_1(cli, damage):
    Path("sig").write_bytes(damage(Path("good.sig").read_bytes()))
    assert cli.json(*VERIFY, "--sig", "sig", status=1)["valid"] is False


def test_an_endless_signature_is_invalid(cli):
    assert b"INVALID" in cli(*VERIFY, "--sig", "/dev/zero", status=1).stdout


REFUSALS = [
    ([], "COMMAND"),
    (["sign"], "--key"),
    (["keygen", "--set", "SHAKE-128", "--out", "new"], "unknown parameter set 'SHAKE-128'"),
    ([*KEYGEN, "--out", "new", "--seed", SEED[:-2]], "has 48 bytes, not 47"),
    ([*KEYGEN, "--out", "new", "--seed", ""], "has 48 bytes, not 0"),
    ([*KEYGEN, "--out", "new", "--seed", SEED + "x"], "hexadecimal"),
    ([*KEYGEN, "--out", "new", "--sed", SEED], "unknown option --sed"),
    ([*KEYGEN, "--out", "new", f"--sed={SEED}"], "unknown option --sed"),
    ([*KEYGEN, "--out", "new", SEED], "unexpected argument"),
    ([*KEYGEN, "--out", "key.pem"], "key.pem: already exists"),
    ([*KEYGEN, "--out", "new", "--pub", "pub.pem"], "pub.pem: already exists"),
    ([*KEYGEN, "--out", "new", "--pub", "./new", "--force"], "same file"),
    ([*KEYGEN, "--out", "new", "--pub", "absent/pub"], "folder does not exist"),
    ([*KEYGEN, "--out", "."], "is a folder"),
    ([*KEYGEN, "--out", "new", "--on", "fpga"], "unknown target 'fpga'"),
    ([*KEYGEN, "--out", "new", "--preset", "../default"], "unknown preset"),
    ([*KEYGEN, "--out", "new", "--preset", "default", "--config", "x"], "not allowed with"),
    ([*SIGN, "--out", "message", "--force"], "same file"),
    ([*SIGN, "--out", "key.pem", "--force"], "same file"),
    ([*SIGN, "--out", "pub.pem"], "already exists"),
    ([*SIGN, "--out", "-", "--json"], "standard output"),
    ([*SIGN, "--out", "good.sig", "--context-hex", "00" * 256], "at most 255"),
    ([*SIGN, "--out", "sig", "--context", "", "--context-hex", "00"], "not allowed with"),
    (["sign", "--key", "pub.pem", "--in", "message", "--out", "sig"], "signing needs the private key"),
    (["sign", "--key", "message", "--in", "key.pem", "--out", "sig"], "message: not a key file"),
    (["sign", "--key", "key.pem", "--in", "no\nsuch", "--out", "sig"], r"no\nsuch: No such file"),
    (["sign", "--key", "key.pem", "--in", "good.sig", "--out", "good.sig"], "same file"),
    ([*VERIFY, "--sig", "absent"], "absent: No such file"),
    ([*VERIFY, "--sig", "good.sig", "--context", "x" * 256], "at most 255"),
    (["verify", "--key", "pub.pem", "--in", ".", "--sig", "good.sig"], "Is a directory"),
    (["synth", "--target", "xc7", "--liberty", "x"], "--target ge"),
    (["bench", "--jobs", "0"], "--jobs"),
]


@pytest.mark.parametrize(("arguments", "cause"), REFUSALS, ids=[cause for _, cause in REFUSALS])
def test_bad_usage_is_one_line_and_changes_nothing(cli, arguments, cause):
    before = listing()
    line = cli.refuses(*arguments)
    assert cause in line
    assert SEED[:16] not in line
    assert listing() == before


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_inputs_are_not_overwritten_through_links(cli, link):
    link("key.pem", "alias")
    before = listing()
    assert "same file" in cli.refuses(*SIGN, "--out", "alias", "--force")
    assert "already exists" in cli.refuses(*KEYGEN, "--out", "alias")
    assert listing() == before


def test_one_pipe_cannot_be_both_key_and_message(cli):
    line = cli.refuses("sign", "--key", "/dev/stdin", "--in", "-", "--out", "sig", stdin=Path("key.pem").read_bytes())
    assert "read only once" in line


def test_an_old_signature_is_replaced_and_a_key_on_request(cli):
    before = listing()
    cli(*SIGN, "--out", "good.sig")
    cli(*VERIFY, "--sig", "good.sig")
    cli(*KEYGEN, "--out", "key.pem", "--force")
    assert {name for name, data in listing().items() if data != before[name]} == {"good.sig", "key.pem"}


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_long_work_shows_progress_and_stops_cleanly(cli, make_key, number):
    gibbon.save_key(make_key("SHA2-256s"), "key.pem", replace=True)
    before = listing()
    terminal, their_end = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    # A shell's background job ignores SIGINT, and would pass that on.
    heed = functools.partial(signal.signal, number, signal.SIG_DFL)
    with (
        cli.start(*SIGN, "--out", "sig", stderr=their_end, preexec_fn=heed) as process,
        os.fdopen(terminal, "rb", buffering=0) as screen,
    ):
        os.close(their_end)
        shown = b""
        while b"%|" not in shown:
            shown += screen.read(1000)
        process.send_signal(number)
        assert process.wait(timeout=5) == 128 + number
        with contextlib.suppress(OSError):  # A terminal whose other end is closed.
            shown += screen.read(10000)
    assert b"Traceback" not in shown
    assert listing() == before


def test_the_demo_checks_both_families(cli):
    report = cli.json("demo")
    assert [result["set"] for result in report["sets"]] == ["SLH-DSA-SHAKE-128f", "SLH-DSA-SHA2-128f"]
    assert all(list(result["checks"].values()) == [True] * 3 for result in report["sets"])


def test_a_set_that_the_hardware_lacks_is_refused_by_name(cli):
    Path("sha2.toml").write_text("keccak_lanes = 0")
    commands = [[*KEYGEN, "--out", "new"], [*SIGN, "--out", "sig"], [*VERIFY, "--sig", "good.sig"]]
    for command in [*commands, ["bench", "--set", "SHAKE-128f"]]:
        assert "lacks SLH-DSA-SHAKE-128f" in cli.refuses(*command, "--config", "sha2.toml")
