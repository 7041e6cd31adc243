"""One simulated chip for tests: libgibbon's calls with Python's types, and the registers and ports beneath them."""

import ctypes
import re
from types import SimpleNamespace

from gibbon import sources
from gibbon.simulator.binding import Options, Params, Status

_HEADER = (sources.ROOT / "lib/src/gibbon_regs.h").read_text()
R = SimpleNamespace(**{name: int(value, 0) for name, value in re.findall(r"#define (\w+) (\w+?)u?\n", _HEADER)})
REGISTERS = [offset for name, offset in vars(R).items() if name.startswith("REG_")]
DONE, ERROR = 1, 2


class StatusError(Exception):
    pass


def sized(data):
    return data, len(data)


def dirty(size):
    """An output buffer that shows whether it was written."""
    return (ctypes.c_char * size)(*b"\xee" * size)


class Chip:
    def __init__(self, library, ports=True, power_up=None):
        self.library = library
        self.handle = (
            library.gibbon_sim_open(ports) if power_up is None else library.gibbon_sim_power_up(ports, power_up)
        )
        assert self.handle

    def status(self, name, *arguments):
        return getattr(self.library, f"gibbon_{name}")(self.handle, *arguments)

    def call(self, name, *arguments):
        if (status := self.status(name, *arguments)) is not Status.OK:
            raise StatusError(status.name)

    def sim(self, name, *arguments):
        return self.status(f"sim_{name}", *arguments)

    def signature_bytes(self, params):
        return self.library.gibbon_signature_bytes(Params.of(params))

    def keygen(self, params, seed):
        private, public = dirty(4 * params.n), dirty(2 * params.n)
        self.call("keygen_from_seed", Params.of(params), *sized(seed), *sized(private), *sized(public))
        assert public.raw == private.raw[2 * params.n :]
        return private.raw

    def sign(self, params, key, message, **options):
        signature = dirty(self.signature_bytes(params))
        self.call("sign", Params.of(params), *sized(key), Options.of(**options), *sized(message), *sized(signature))
        return signature.raw

    def verify(self, params, key, message, signature, **options):
        """Takes a public key or a private one."""
        arguments = (*sized(key[-2 * params.n :]), Options.of(**options), *sized(message), *sized(signature))
        status = self.status("verify", Params.of(params), *arguments)
        assert status in (Status.OK, Status.ERROR_SIGNATURE)
        return status is Status.OK

    # ---- Without the library ----

    def read(self, register, field=None):
        value = self.sim("read", getattr(R, f"REG_{register}"))
        if field is None:
            return value
        return (value & getattr(R, f"{register}_{field}_MASK")) >> getattr(R, f"{register}_{field}_SHIFT")

    def write(self, register, value):
        self.sim("write", getattr(R, f"REG_{register}"), value)

    def set_params(self, **fields):
        self.write("PARAMS", sum(value << getattr(R, f"PARAMS_{name.upper()}_SHIFT") for name, value in fields.items()))

    def command(self, code, params=None):
        """Starts an operation on the ports, with both interrupts clear and enabled."""
        if params:
            self.set_params(**register_fields(params))
        self.write("PORTS", 3)
        self.write("INTERRUPT_STATE", 3)
        self.write("INTERRUPT_ENABLE", 3)
        self.write("COMMAND", code)

    def send(self, data, last=False):
        assert self.sim("send", *sized(data), last)

    def receive(self, size):
        data = dirty(size)
        assert self.sim("receive", *sized(data))
        return data.raw

    def wait(self):
        """Runs until the engine is idle, and gives the interrupt lines."""
        for _ in range(100_000):
            if not self.read("STATUS", "BUSY"):
                return self.sim("interrupts")
            self.sim("run", 50)
        raise AssertionError("the engine stays busy")

    def start_verifying(self, params, key, message, signature):
        """Sends all but the signature after R. The message goes in as it is."""
        self.command(R.COMMAND_VERIFY, params)
        self.send(key[-2 * params.n :] + signature[: params.n])
        self.send(message, last=True)


def register_fields(params):
    p = params
    return {"sha2": p.family, "n8": p.n // 8, "h_prime": p.h // p.d, "d": p.d, "a": p.a, "k": p.k, "lg_w": p.lg_w}
