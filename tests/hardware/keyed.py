"""A chip with a signing key, driven through its registers and ports, and what the outside implementation expects."""

import ctypes
import functools
import operator
import random

import outside
from chip import DONE, ERROR, Chip, R, dirty, register_fields, sized

from gibbon.parameters import Family, ParameterSet
from gibbon.simulator.binding import KEY_MANAGER_BYTES

MESSAGE = b"\0\0a message of some length, not a whole number of words"

# Short chains keep the masked lane's signatures short.
TINY = {n: ParameterSet(Family.SHAKE, n, 2, 2, 3, 3, 2) for n in (16, 24, 32)}
TINY_SHA2 = {n: ParameterSet(Family.SHA2, n, 2, 2, 3, 3, 2) for n in (16, 24, 32)}


def params_word(params, **more):
    fields = register_fields(params) | {"keccak_prf": params.keccak_prf} | more
    return sum(value << getattr(R, f"PARAMS_{name.upper()}_SHIFT") for name, value in fields.items())


def xor(*values):
    return functools.reduce(operator.xor, map(int.from_bytes, values)).to_bytes(len(values[0]))


def share(value, rng):
    masks = [rng.randbytes(len(value)) for _ in range(2)]
    return [*masks, xor(value, *masks)]


def words(data):
    return [data[i : i + 4] for i in range(0, len(data), 4)]


def with_other_secrets(params, key):
    """A key with the same PK.seed."""
    return outside.keygen(params, random.Random(key).randbytes(2 * params.n) + outside.split(params, key)[2])


class KeyedChip(Chip):
    def hold(self, params, key, shares=None):
        """Gives the key manager the seeds. Its other addresses hold ones."""
        memory, n = bytearray(b"\xff" * KEY_MANAGER_BYTES), params.n
        for number, secrets in enumerate(shares or [key]):
            for value in range(2):
                memory[128 * number + 32 * value : 128 * number + 32 * value + n] = secrets[value * n :][:n]
        memory[64 : 64 + n] = key[2 * n : 3 * n]
        self.sim("sideload", params_word(params, in_shares=bool(shares)), bytes(memory))

    def sideload(self, params, key, shares=None):
        self.hold(params, key, shares)
        self.command(R.COMMAND_SIDELOAD)
        assert self.receive(2 * params.n) == key[2 * params.n :]
        assert self.wait() == DONE

    def load(self, params, key, shares=None):
        self.write("PARAMS", params_word(params, in_shares=bool(shares)))
        self.command(R.COMMAND_LOAD_KEY)
        self.send(b"".join(shares) + key[2 * params.n :] if shares else key)
        assert self.wait() == DONE

    def receive_some(self, size):
        """Words from the output port, of which none need be the last."""
        data = dirty(size)
        for at in range(0, size, 4):
            self.sim("receive", ctypes.byref(data, at), 4)
        return data.raw

    def run_command(self, code):
        self.command(code)
        assert self.wait() == DONE

    def start_signing(self, code=R.COMMAND_SIGN_ENTROPY, passes=(MESSAGE, MESSAGE)):
        self.command(code)
        for message in passes:
            self.send(message, last=True)

    def check_signing(self, params, key, code=R.COMMAND_SIGN_ENTROPY, passes=(MESSAGE, MESSAGE)):
        """Gives R."""
        self.start_signing(code, passes)
        signature = self.receive(outside.signature_bytes(params))
        assert self.wait() == DONE
        r = signature[: params.n]
        assert signature == outside.sign_with_randomizer(params, key, passes[-1], r)
        assert code != R.COMMAND_SIGN_DETERMINISTIC or r == outside.randomizer(params, key, passes[0])
        return r

    def check_verification(self, params, key):
        signature = outside.sign(params, key, MESSAGE)
        self.start_verifying(params, key, MESSAGE, signature)
        self.send(signature[params.n :], last=True)
        assert self.receive(params.n) == key[-params.n :]
        assert (self.wait(), self.read("VERDICT")) == (DONE, R.VERDICT_VALID)

    def failure(self, code):
        """Why a command fails, as it must with no output."""
        shown = self.sim("output_cycles")
        self.command(code)
        assert self.wait() & (DONE | ERROR) == ERROR
        assert (self.sim("output_cycles"), self.read("STATUS", "OUT_LEVEL")) == (shown, 0)
        return self.read("ERROR", "FAILURE")

    def key_state(self):
        return self.read("STATUS", "KEY_VALID"), self.read("STATUS", "SEALED"), self.read("KEY_PARAMS")

    def holds(self, data):
        """How often a word of the data stands in the model, in either byte order."""
        return sum(self.sim("find", *sized(form)) for word in words(data) for form in (word, word[::-1]))
