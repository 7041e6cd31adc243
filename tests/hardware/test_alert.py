"""The escalation input and the alert."""

import outside
import pytest
from chip import DONE, R
from keyed import MESSAGE, TINY, TINY_SHA2, share
from test_unit import WOTS_PRF, give

from gibbon import Family
from gibbon.simulator.binding import Entropy

ALERT = 4
WIPE_CYCLES = 300


def phases(chip, params, key, shares):
    """What brings a chip into each phase."""
    signature = outside.sign(params, key, MESSAGE)

    def loading():
        chip.command(R.COMMAND_LOAD_KEY, params)
        chip.send(key[: 2 * params.n])

    def sideloading():
        chip.hold(params, key, shares)
        chip.command(R.COMMAND_SIDELOAD)
        chip.sim("run", 250)

    def sealed():
        chip.load(params, key, shares)
        chip.run_command(R.COMMAND_SEAL)

    def signing(passes, size=0):
        sealed()
        chip.start_signing(passes=[MESSAGE] * passes)
        chip.receive_some(size)

    def unread_output():
        signing(2, 4)
        chip.write("PORTS", 1)
        chip.sim("run", 300)
        assert chip.read("STATUS", "OUT_LEVEL")

    def verifying(whole):
        sealed()
        chip.start_verifying(params, key, MESSAGE, signature)
        chip.send(signature[params.n : None if whole else 8 * params.n], last=whole)
        if whole:
            chip.receive(params.n)
            chip.wait()

    def unit():
        chip.load(params, key, shares)
        chip.command(R.COMMAND_OPEN_UNIT)
        give(chip, R.UNIT_CHAIN, WOTS_PRF, second=3)

    def zeroizing():
        sealed()
        chip.write("COMMAND", R.COMMAND_ZEROIZE)

    return {
        "loading": loading,
        "sideloading": sideloading,
        "idle": sealed,
        "first pass": lambda: signing(0),
        "second pass": lambda: signing(1),
        "top tree": lambda: signing(2),
        "FORS": lambda: signing(2, 2 * params.n),
        "WOTS+": lambda: signing(2, 20 * params.n),
        "unread output": unread_output,
        "verifying": lambda: verifying(False),
        "unread verdict": lambda: verifying(True),
        "unit": unit,
        "zeroizing": zeroizing,
    }


@pytest.mark.parametrize(
    ("preset", "params"),
    [("default", TINY[16]), ("default", TINY_SHA2[24]), ("masked", TINY[16]), ("hardened", TINY[16])],
    ids=str,
)
def test_escalation_in_every_phase_wipes_the_secrets_and_holds_until_reset(open_preset, rng, preset, params):
    """FAULT.ALERT: with zero masks, so that the shares can be looked for."""
    chip, key = open_preset(preset), outside.key(params)
    seeds = key[: 2 * params.n]
    shares = None if preset == "default" else share(seeds, rng)
    secrets = seeds + b"".join(shares or [])
    if preset == "default" and params.family is Family.SHAKE:
        # Verilator keeps the Keccak lane's latest operand in temporaries, which are no storage of the design.
        secrets = seeds[params.n :]
    chip.sim("entropy", Entropy.ZEROS, 0)
    for phase, enter in phases(chip, params, key, shares).items():
        enter()
        chip.sim("run", 0 if phase == "zeroizing" else rng.randrange(30))
        assert phase == "zeroizing" or chip.holds(secrets), phase
        assert not chip.sim("interrupts") & ALERT, phase
        chip.sim("escalate")
        assert chip.sim("interrupts") & ALERT, phase
        assert chip.read("VERDICT") == chip.read("DATA_OUT") == 0, phase
        shown = chip.sim("output_cycles")
        chip.sim("run", WIPE_CYCLES)
        assert chip.holds(secrets) == 0, phase

        for code in range(R.COMMAND_SIGN_ENTROPY + 1):
            chip.command(code, params)
            chip.write("DATA_IN", 1)
            chip.sim("run", WIPE_CYCLES if code == R.COMMAND_ZEROIZE else 5)
            assert chip.sim("interrupts") & (ALERT | DONE) == ALERT, phase
            assert (chip.read("STATUS"), chip.read("ERROR", "FAILURE")) == (R.STATUS_ALERT_MASK, R.FAILURE_FAULT), phase
        assert (chip.sim("output_cycles"), chip.read("KEY_PARAMS")) == (shown, 0), phase

        chip.sim("reset")
        assert (chip.wait(), chip.read("STATUS"), chip.read("ERROR")) == (0, 0, 0), phase
    chip.load(params, key)
    chip.check_signing(params, key)
