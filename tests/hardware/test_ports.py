"""The registers, the stream ports and the interrupts, driven without the library."""

import subprocess
import sys

import outside
import pytest
from chip import DONE, ERROR, REGISTERS, R, dirty, register_fields, sized

from gibbon import sources
from gibbon.parameters import Family, ParameterSet
from gibbon.simulator.binding import Params

SET = outside.SMALL[0]


def load_key(chip, c):
    chip.command(R.COMMAND_LOAD_KEY, c.params)
    chip.send(c.key)
    assert chip.wait() == DONE


def start_signing(chip, c):
    chip.command(R.COMMAND_SIGN_DETERMINISTIC)
    chip.send(c.formatted, last=True)
    chip.send(c.formatted, last=True)


def check_verification(chip, c):
    chip.start_verifying(c.params, c.key, c.formatted, c.signature)
    chip.send(c.signature[c.params.n :], last=True)
    assert chip.receive(c.params.n) == c.key[-c.params.n :]
    assert chip.wait() == DONE
    assert chip.read("VERDICT") == R.VERDICT_VALID


def secret_words(chip, c):
    """How often a word of SK.seed or SK.prf stands in the model, in either byte order."""
    words = [c.key[i : i + 4] for i in range(0, 2 * c.params.n, 4)]
    return sum(chip.sim("find", *sized(form)) for word in words for form in (word, word[::-1]))


def test_generated_files_are_current(tmp_path):
    subprocess.run([sys.executable, sources.ROOT / "tools/generate_registers.py", tmp_path], check=True)
    generated = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert len(generated) == 5
    for path in generated:
        assert path.read_text() == (sources.ROOT / path.relative_to(tmp_path)).read_text(), "run `make registers`"


@pytest.mark.parametrize("percent", [0, 10, 50, 95])
def test_random_stalls_and_ragged_beats(chip, case, rng, percent):
    c = case
    chip.sim("stall", rng.getrandbits(31), percent)
    chip.command(R.COMMAND_KEYGEN, c.params)
    chip.send(c.key[: 3 * c.params.n])
    assert chip.receive(c.params.n) == c.key[-c.params.n :]
    assert chip.wait() == DONE

    chip.command(R.COMMAND_SIGN_DETERMINISTIC)
    for _ in range(2):
        rest = c.formatted
        while rest:
            size = rng.randrange(5)
            chip.send(rest[:size])
            rest = rest[size:]
        chip.send(b"", last=True)
    assert chip.receive(len(c.signature)) == c.signature
    assert chip.wait() == DONE
    assert chip.read("VERDICT") == 0
    check_verification(chip, c)


def test_the_verdict_clears_when_read_and_at_the_next_command(chip, case):
    check_verification(chip, case)
    assert chip.read("VERDICT") == 0
    chip.start_verifying(case.params, case.key, case.formatted, case.signature)
    chip.send(case.signature[case.params.n :], last=True)
    chip.receive(case.params.n)
    chip.wait()
    chip.command(R.COMMAND_ABORT)
    chip.wait()
    assert chip.read("VERDICT") == 0


def test_signatures_of_the_wrong_length(chip, case):
    c, n = case, case.params.n
    rest = c.signature[n:]
    short = [b"", rest[:1], rest[:n], rest[:-1], rest[:-4], rest[:-n]]
    for wrong in short + [rest + bytes(extra) for extra in (1, 4, n, 200 * n)]:
        chip.start_verifying(c.params, c.key, c.formatted, c.signature)
        chip.send(wrong, last=True)
        assert chip.wait() == ERROR
        assert (chip.read("ERROR", "FAILURE"), chip.read("VERDICT")) == (R.FAILURE_FRAMING, 0)
    assert chip.sim("output_cycles") == 0
    check_verification(chip, c)


@pytest.mark.parametrize("how", ["abort", "zeroize", "reset"])
def test_an_interrupted_operation_is_followed_by_a_correct_one(chip, case, rng, how):
    c, n = case, case.params.n
    for attempt in range(12):
        load_key(chip, c)
        if attempt % 3 == 0:
            start_signing(chip, c)
            chip.sim("run", rng.randrange(20_000))
            for _ in range(rng.choice([0, rng.randrange(len(c.signature) // 4)])):
                chip.sim("receive", *sized(dirty(4)))
        elif attempt % 3 == 1:
            chip.start_verifying(c.params, c.key, c.formatted, c.signature)
            chip.send(c.signature[n : rng.randrange(n, len(c.signature), 4)])
            chip.sim("run", rng.randrange(300))
        else:
            chip.command(R.COMMAND_SIGN)
            chip.send(rng.randbytes(n + rng.randrange(300)))

        if how == "reset":
            chip.sim("reset")
            assert chip.wait() == 0
        else:
            chip.write("COMMAND", R.COMMAND_ABORT if how == "abort" else R.COMMAND_ZEROIZE)
            assert chip.wait() == (ERROR if how == "abort" else ERROR | DONE)
            assert chip.read("ERROR", "FAILURE") == R.FAILURE_ABORTED
        assert chip.read("STATUS", "KEY_VALID") == (how == "abort")
        if how != "abort":
            assert secret_words(chip, c) == 0
            load_key(chip, c)
        start_signing(chip, c)
        assert chip.receive(len(c.signature)) == c.signature
        assert chip.wait() == DONE
        check_verification(chip, c)


def test_no_register_shows_the_secret_seeds(open_chip, case):
    """Two chips with different seeds read the same everywhere, from loading the key until it is found wrong."""
    c, traces = case, []
    for key in (c.key, bytes(byte ^ 0xFF for byte in c.key[: 2 * c.params.n]) + c.key[2 * c.params.n :]):
        chip, trace = open_chip(), []
        words = [int.from_bytes(key[i : i + 4], "little") for i in range(0, len(key), 4)]
        chip.set_params(**register_fields(c.params))
        chip.write("COMMAND", R.COMMAND_LOAD_KEY)
        for word in words:
            chip.write("DATA_IN", word)
            trace += [chip.sim("read", offset) for offset in REGISTERS]
        trace += [chip.sim("read", offset) for offset in range(0, 4096, 4)]
        chip.write("COMMAND", R.COMMAND_SIGN_DETERMINISTIC)
        chip.write("DATA_TAIL", R.DATA_TAIL_LAST_MASK)
        chip.write("DATA_TAIL", R.DATA_TAIL_LAST_MASK)
        trace += [chip.sim("read", offset) for _ in range(80) for offset in REGISTERS]
        assert chip.read("STATUS", "BUSY")
        traces.append(trace)
    assert traces[0] == traces[1]


def test_no_register_shows_the_secret_seeds_after_signing(chip, case):
    c = case
    load_key(chip, c)
    start_signing(chip, c)
    chip.receive(len(c.signature))
    chip.wait()
    shown = {offset for offset in range(0, 4096, 4) if chip.sim("read", offset)}
    public = ("ID", "CAPABILITIES", "PARAMS", "KEY_PARAMS", "STATUS", "PORTS", "INTERRUPT_STATE", "INTERRUPT_ENABLE")
    assert shown == {getattr(R, f"REG_{name}") for name in public}


@pytest.mark.parametrize("backend", ["ports", "registers", "unit"])
def test_zeroize_and_the_whole_buffer_calls_leave_no_secret(open_chip, case, backend):
    chip, c = open_chip(backend == "ports"), case
    if backend == "unit":
        chip.call("sim_use_unit")
    chip.call("load_key", Params.of(c.params), *sized(c.key))
    assert secret_words(chip, c) >= c.params.n // 2
    chip.call("zeroize")
    assert secret_words(chip, c) == 0
    chip.keygen(c.params, c.key[: 3 * c.params.n])
    assert secret_words(chip, c) == 0
    signature = chip.sign(c.params, c.key, c.message, addrnd=bytes(c.params.n))
    assert secret_words(chip, c) == 0
    assert not any(chip.sim("find", *sized(signature[i : i + 4])) for i in range(0, len(signature) - 4, c.params.n))


def test_a_zeroize_that_meets_a_wipe_is_reported_done(chip):
    """The wipe after reset is nobody's command, and by itself raises no interrupt."""
    for delay in (0, 100, *range(245, 260)):
        chip.sim("reset")
        chip.write("INTERRUPT_ENABLE", 3)
        chip.sim("run", delay)
        chip.write("COMMAND", R.COMMAND_ZEROIZE)
        assert chip.wait() == DONE, delay


def test_abort_does_not_cut_a_wipe_short(chip, case):
    load_key(chip, case)
    chip.command(R.COMMAND_ZEROIZE)
    started = chip.sim("cycles")
    chip.write("COMMAND", R.COMMAND_ABORT)
    assert chip.wait() == DONE
    assert chip.sim("cycles") - started > 256


def test_a_partly_written_key_is_invalid(chip, case):
    load_key(chip, case)
    chip.command(R.COMMAND_LOAD_KEY, case.params)
    chip.send(case.key[:4])
    chip.command(R.COMMAND_ABORT)
    chip.wait()
    chip.command(R.COMMAND_SIGN)
    assert (chip.wait(), chip.read("ERROR", "FAILURE")) == (ERROR, R.FAILURE_NO_KEY)

    chip.command(R.COMMAND_LOAD_KEY, case.params)
    chip.send(case.key[:3])
    chip.send(case.key)
    assert (chip.wait(), chip.read("ERROR", "FAILURE")) == (ERROR, R.FAILURE_FRAMING)
    assert not chip.read("STATUS", "KEY_VALID")


def test_commands_while_busy_harm_nothing(chip, case, rng):
    c = case
    load_key(chip, c)
    start_signing(chip, c)
    known = range(R.COMMAND_LOAD_KEY, R.COMMAND_SIGN_ENTROPY + 1)
    for code in (*range(R.COMMAND_LOAD_KEY, R.COMMAND_ABORT), *range(8, 17), 0, 0x106, 0x80000007):
        chip.write("INTERRUPT_STATE", 3)
        chip.write("PARAMS", rng.getrandbits(32))
        chip.write("COMMAND", code)
        assert chip.sim("interrupts") == ERROR
        assert chip.read("ERROR", "REFUSAL") == (R.REFUSAL_BUSY if code in known else R.REFUSAL_COMMAND)
    assert chip.receive(len(c.signature)) == c.signature
    assert (chip.wait(), chip.read("ERROR", "FAILURE")) == (DONE | ERROR, R.FAILURE_NONE)


def test_hardware_and_library_agree_on_the_range_and_a_refusal_keeps_the_key(chip, case, rng):
    load_key(chip, case)
    edges = {"n8": (1, 2, 4, 5), "h_prime": (0, 1, 2, 16, 25, 26), "d": (0, 1, 5, 6, 32, 33), "lg_w": (1, 2, 4, 5)}
    edges |= {"a": (0, 1, 11, 12, 25, 26), "k": (0, 1, 15, 16, 35, 36), "sha2": (0, 1)}
    outcomes = set()
    for _ in range(1500):
        f = register_fields(SET) | {name: rng.choice(edges[name]) for name in rng.sample(sorted(edges), 4)}
        numbers = (8 * f["n8"], f["h_prime"] * f["d"], f["d"], f["a"], f["k"], f["lg_w"])
        in_range = all(0 < x < 256 for x in numbers) and chip.signature_bytes(ParameterSet(Family(f["sha2"]), *numbers))
        chip.set_params(**f)
        chip.command(R.COMMAND_VERIFY if in_range else R.COMMAND_LOAD_KEY)
        chip.sim("run", 4)
        assert chip.read("ERROR", "FAILURE") == (R.FAILURE_NONE if in_range else R.FAILURE_RANGE), f
        chip.write("COMMAND", R.COMMAND_ABORT)
        outcomes.add(bool(in_range))
    assert outcomes == {True, False}
    start_signing(chip, case)
    assert chip.receive(len(case.signature)) == case.signature


def test_misuse_of_the_data_registers(chip):
    chip.write("DATA_IN", 1)
    assert chip.read("ERROR", "REFUSAL") == R.REFUSAL_IDLE
    assert chip.read("DATA_OUT") == 0
    assert chip.read("ERROR", "REFUSAL") == R.REFUSAL_UNDERFLOW

    # A lost word would make a signature of another message, so the operation ends.
    chip.command(R.COMMAND_KEYGEN, SET)
    chip.send(bytes(48))
    for _ in range(chip.read("STATUS", "IN_ROOM") + 1):
        assert chip.sim("interrupts") == 0
        chip.write("DATA_IN", 0)
    assert chip.wait() == ERROR
    assert chip.read("ERROR", "REFUSAL") == R.REFUSAL_OVERFLOW
    assert chip.read("ERROR", "FAILURE") == R.FAILURE_ABORTED


def test_interrupts_are_masked_and_cleared_one_by_one(chip):
    chip.write("COMMAND", R.COMMAND_ZEROIZE)
    chip.write("COMMAND", 0)
    assert (chip.wait(), chip.read("INTERRUPT_STATE")) == (0, DONE | ERROR)
    for enabled in (DONE, ERROR, DONE | ERROR):
        chip.write("INTERRUPT_ENABLE", enabled)
        assert chip.sim("interrupts") == enabled
    chip.write("INTERRUPT_STATE", DONE)
    assert chip.sim("interrupts") == ERROR


def test_bus_errors(chip):
    for offset in range(0, 4096, 2):
        chip.sim("read", offset)
        assert chip.sim("bus_error") == (offset not in REGISTERS)
    chip.sim("write", 0xFFC, 0)
    assert chip.sim("bus_error")
    chip.sim("strobes", 0b0111)
    chip.write("PARAMS", 5)
    assert chip.sim("bus_error")
    assert chip.read("PARAMS") == 0
