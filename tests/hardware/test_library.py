"""libgibbon's contract. driver_check.c has the parts that need sanitisers or broken hardware."""

import hashlib
import subprocess
from pathlib import Path

import outside
import pytest
from chip import StatusError, dirty, sized

from gibbon import sources
from gibbon.parameters import PARAMETER_SETS, PREHASHES, Family, ParameterSet, parameter_set
from gibbon.simulator.binding import INTERNAL, Options, Params, Status
from gibbon.toolchain import SIMULATION


def pieces(rng, data):
    while data:
        size = rng.choice([0, 1, 2, 3, 4, 5, 7, 33, 200])
        yield data[:size]
        data = data[size:]


def test_sizes_are_those_of_fips_205(library):
    sizes = {"128s": 7856, "128f": 17088, "192s": 16224, "192f": 35664, "256s": 29792, "256f": 49856}
    for name, params in PARAMETER_SETS.items():
        assert library.gibbon_signature_bytes(Params.of(params)) == sizes[name[-4:]]
        assert library.gibbon_public_key_bytes(Params.of(params)) == int(name[-4:-1]) // 4


def test_whole_buffers(any_chip, case):
    chip, c = any_chip, case
    assert chip.keygen(c.params, c.key[: 3 * c.params.n]) == c.key
    assert chip.sign(c.params, c.key, c.message, deterministic=True) == c.signature
    assert chip.verify(c.params, c.key, c.message, c.signature)
    assert not chip.verify(c.params, c.key, c.message + b"!", c.signature)
    assert not chip.verify(c.params, c.key, c.message, c.signature, context=b"other")


def test_streaming_in_random_pieces_with_one_key_load(any_chip, case, rng):
    chip, c, n = any_chip, case, case.params.n
    chip.sim("stall", 1, 30)
    chip.call("load_key", Params.of(c.params), *sized(c.key))
    for _ in range(2):
        chip.call("sign_start", Options.of(deterministic=True))
        for piece in pieces(rng, c.message):
            chip.call("message", *sized(piece))
        chip.call("sign_second_pass")
        for piece in pieces(rng, c.message):
            chip.call("message", *sized(piece))
        for piece in pieces(rng, c.signature):
            output = dirty(len(piece))
            chip.call("sign_read", *sized(output))
            assert output.raw == piece
        chip.call("sign_finish")

        # Another key, of another set, verifies while the signing key stays loaded.
        params = outside.SMALL[outside.SMALL.index(c.params) - 1]
        key, n = outside.key(params), params.n
        signature, root = outside.sign(params, key, c.formatted), dirty(n)
        chip.call("verify_start", Params.of(params), *sized(key[2 * n :]), None, *sized(signature[:n]))
        for piece in pieces(rng, c.message):
            chip.call("message", *sized(piece))
        for piece in pieces(rng, signature[n:]):
            chip.call("verify_write", *sized(piece))
        chip.call("verify_finish", *sized(root))
        assert root.raw == key[-n:]


def test_signing_is_hedged_by_default(any_chip, case):
    chip = any_chip
    c = case
    signatures = {chip.sign(c.params, c.key, c.message) for _ in range(2)}
    assert len(signatures | {c.signature}) == 3
    assert all(outside.root(c.params, c.key, c.formatted, each) == c.key[-c.params.n :] for each in signatures)
    pk_seed = outside.split(c.params, c.key)[2]
    assert chip.sign(c.params, c.key, c.message, addrnd=pk_seed) == c.signature


def test_signatures_of_the_wrong_length(any_chip, case):
    chip, c, n = any_chip, case, case.params.n
    for wrong in (b"", c.signature[:1], c.signature[:n], c.signature[:-1], c.signature[:-n], c.signature + b"\0"):
        assert not chip.verify(c.params, c.key, c.message, wrong)
        status = chip.status("verify_start", Params.of(c.params), *sized(c.key[2 * n :]), None, *sized(wrong[:n]))
        for step, arguments in (("message", sized(c.message)), ("verify_write", sized(wrong[n:]))):
            status = chip.status(step, *arguments) if status is Status.OK else status
        assert (chip.status("verify_finish", None, 0) if status is Status.OK else status) is Status.ERROR_SIGNATURE
        assert chip.verify(c.params, c.key, c.message, c.signature)


@pytest.mark.parametrize("empty", [None, b""])
def test_empty_message_and_context(any_chip, case, empty):
    chip = any_chip
    c, output = case, dirty(len(case.signature))
    options = Options(0, True, empty, 0, None, 0)
    chip.call("sign", Params.of(c.params), *sized(c.key), options, empty, 0, *sized(output))
    assert output.raw == outside.sign(c.params, c.key, b"\0\0")
    chip.call("verify", Params.of(c.params), *sized(c.key[2 * c.params.n :]), options, empty, 0, *sized(output))


def test_context_of_255_bytes_and_of_256(any_chip, case, rng):
    chip, c, context = any_chip, case, rng.randbytes(256)
    signature = chip.sign(c.params, c.key, c.message, context=context[:255], deterministic=True)
    assert signature == outside.sign(c.params, c.key, b"\0\xff" + context[:255] + c.message)
    assert chip.verify(c.params, c.key, c.message, signature, context=context[:255])
    with pytest.raises(StatusError, match="CONTEXT"):
        chip.sign(c.params, c.key, c.message, context=context)
    arguments = (*sized(c.key[2 * c.params.n :]), Options.of(context=context), *sized(c.message), *sized(c.signature))
    assert chip.status("verify", Params.of(c.params), *arguments) is Status.ERROR_CONTEXT


@pytest.mark.parametrize("function", PREHASHES.values(), ids=str)
def test_prehash_of_abc(any_chip, openssl, function):
    chip = any_chip
    params = outside.SMALL[0]
    key, hashed = outside.key(params), hashlib.new(function.hashlib_name, b"abc")
    digest = (
        hashed.digest({"SHAKE-128": 32, "SHAKE-256": 64}[function.name]) if not hashed.digest_size else hashed.digest()
    )
    name = function.hashlib_name.replace("shake_", "shake").replace("_", "-")
    oid = openssl.run("asn1parse", "-genstr", f"OID:{name}", "-noout", "-out", "-").stdout
    expected = outside.sign(params, key, b"\x01\x02hi" + oid + digest)
    assert chip.sign(params, key, digest, mode=function.mode, context=b"hi", deterministic=True) == expected
    assert chip.verify(params, key, digest, expected, mode=function.mode, context=b"hi")
    with pytest.raises(StatusError, match="ARGUMENT"):
        chip.sign(params, key, digest[:-1], mode=function.mode)


@pytest.mark.parametrize(
    "options",
    [
        {"mode": 13},
        {"mode": INTERNAL, "context": b"x"},
        {"addrnd": b"short"},
        {"addrnd": bytes(16), "deterministic": True},
    ],
    ids=str,
)
def test_contradictory_options(chip, options):
    with pytest.raises(StatusError, match="ARGUMENT"):
        chip.sign(outside.SMALL[0], bytes(64), b"", **options)


def test_a_failing_random_source_gives_no_output(any_chip, case):
    chip = any_chip
    c, n = case, case.params.n
    chip.sim("fail_random", True)
    private, public, signature = dirty(4 * n), dirty(2 * n), dirty(len(c.signature))
    assert chip.status("keygen", Params.of(c.params), *sized(private), *sized(public)) is Status.ERROR_RANDOM
    assert (
        chip.status("sign", Params.of(c.params), *sized(c.key), None, None, 0, *sized(signature)) is Status.ERROR_RANDOM
    )
    assert not any(private.raw + public.raw + signature.raw)
    assert chip.sim("output_cycles") == 0
    chip.sim("fail_random", False)
    chip.call("keygen", Params.of(c.params), *sized(private), *sized(public))
    assert private.raw == outside.keygen(c.params, private.raw[: 3 * n])
    assert all(any(seed) for seed in outside.split(c.params, private.raw))


def refuses_to_sign(chip, params, key):
    signature = dirty(chip.signature_bytes(params))
    assert chip.status("sign", Params.of(params), *sized(key), None, None, 0, *sized(signature)) is Status.ERROR_KEY
    assert not any(signature.raw)
    assert chip.sim("output_cycles") == 0
    assert chip.read("STATUS", "OUT_LEVEL") == 0


def test_a_key_with_a_wrong_root_releases_nothing(either_chip, case):
    n = case.params.n
    for position in (0, 2 * n, *range(3 * n, 4 * n, 4), 4 * n - 1):
        key = bytearray(case.key)
        key[position] ^= 0x10
        refuses_to_sign(either_chip, case.params, bytes(key))
    assert either_chip.sign(case.params, case.key, case.message, deterministic=True) == case.signature


@pytest.mark.parametrize("backend", ["unit", "software"])
def test_the_portable_algorithm_refuses_a_wrong_root(chip, case, backend):
    chip.call(f"sim_use_{backend}")
    chip.call("load_key", Params.of(case.params), *sized(case.key[:-1] + bytes([case.key[-1] ^ 1])))
    chip.call("sign_start", None)
    chip.call("sign_second_pass")
    output = dirty(4)
    assert chip.status("sign_read", *sized(output)) is Status.ERROR_KEY
    assert output.raw == bytes(4)
    assert chip.sign(case.params, case.key, case.message, deterministic=True) == case.signature


def test_a_128s_key_run_as_128f_releases_nothing(chip, openssl):
    refuses_to_sign(chip, parameter_set("SHAKE-128f"), openssl.keygen("SHAKE-128s", bytes(range(48)))[0])


def test_streaming_calls_out_of_order(any_chip, case):
    chip = any_chip
    c, output = case, dirty(8)
    assert chip.status("sign_start", None) is Status.ERROR_NO_KEY
    chip.call("load_key", Params.of(c.params), *sized(c.key))
    for call in (("message", b"x", 1), ("sign_second_pass",), ("sign_finish",), ("verify_finish", None, 0)):
        assert chip.status(*call) is Status.ERROR_SEQUENCE
    chip.call("sign_start", None)
    chip.call("message", b"abc", 3)
    chip.call("sign_second_pass")
    chip.call("message", b"ab", 2)
    assert chip.status("sign_read", *sized(output)) is Status.ERROR_SEQUENCE
    assert output.raw == bytes(8)
    assert chip.sim("output_cycles") == 0
    assert chip.verify(c.params, c.key, c.message, c.signature)


def test_a_second_operation_does_not_disturb_the_first(any_chip, case):
    chip, c, output = any_chip, case, dirty(len(case.signature))
    chip.call("load_key", Params.of(c.params), *sized(c.key))
    chip.call("sign_start", Options.of(deterministic=True))
    chip.call("message", *sized(c.message))
    with pytest.raises(StatusError, match="BUSY"):
        chip.sign(c.params, c.key, b"other")
    with pytest.raises(StatusError, match="BUSY"):
        chip.keygen(c.params, c.key[: 3 * c.params.n])
    chip.call("sign_second_pass")
    chip.call("message", *sized(c.message))
    chip.call("sign_read", *sized(output))
    chip.call("sign_finish")
    assert output.raw == c.signature


def test_a_set_out_of_range(chip):
    with pytest.raises(StatusError, match="PARAMS"):
        chip.keygen(ParameterSet(Family.SHAKE, 16, 7, 2, 1, 1, 4), bytes(48))


def test_under_sanitisers_and_on_broken_hardware(library, tmp_path):
    lib = sources.ROOT / "lib"
    flags = ["-std=c11", "-O1", "-g", "-Wall", "-Wextra", "-Werror", "-fsanitize=address,undefined"]
    flags += ["-fno-sanitize-recover", "-DGIBBON_EXTERNAL_IO", f"-I{lib}/include", f"-I{lib}/src"]
    program = Path(__file__).with_name("driver_check.c")
    SIMULATION.run("gcc", *flags, program, *sorted(lib.glob("src/*.c")), "-ldl", "-o", "check", cwd=tmp_path)
    result = subprocess.run([tmp_path / "check", library._name], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, "all checks passed\n"), result.stderr
