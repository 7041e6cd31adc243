"""Seeded random register traffic from a hostile CPU, and all that it gets to read.

The traffic depends only on its seed and on what it has read. So two chips whose keys differ in their secrets alone must
give equal traces, once their public keys' words are named and their signatures' words are checked and left out.
"""

import random

import outside
from chip import REGISTERS, R
from keyed import MESSAGE, TINY, TINY_SHA2, params_word, share, words

from gibbon.simulator.binding import Entropy

PUBLIC_SETS = [*TINY.values(), *TINY_SHA2.values()]
CONTROL = ["PARAMS", "HASH", "JOB", "INTERRUPT_STATE", "INTERRUPT_ENABLE"]
CONTROL += [
    f"ADRS_{name}" for name in ("LAYER", "TREE_LOW", "TREE_HIGH", "KEY_PAIR", "CHAIN_OR_HEIGHT", "HASH_OR_INDEX")
]
SLOTS = [*range(256), *range(0, 48), *range(224, 256)]


class Traffic:
    def __init__(self, chip, params, key, seed, *, seal=True):
        self.chip, self.params, self.key, self.seal = chip, params, key, seal
        self.rng = random.Random(seed)
        self.trace = []
        self.signature_words = self.other_words = 0
        self.masked = chip.read("CAPABILITIES", "MASKED")
        self.root_words = {int.from_bytes(word, "little"): i for i, word in enumerate(words(key[3 * params.n :]))}

    def run(self, keys, episodes):
        for _ in range(keys):
            self.install_key()
            for _ in range(episodes):
                if not self.seal:
                    self.start(R.COMMAND_ZEROIZE)
                    self.poll(0)
                    self.chip.load(self.params, self.key)  # The traffic may have replaced or sealed it.
                self.rng.choice(
                    [self.sign, self.command, self.command, self.unit, self.hash, self.verify, self.noise]
                )()
            self.write("COMMAND", R.COMMAND_ZEROIZE)
            self.unit()
        return self.trace

    # ---- Accesses ----

    def read(self, offset):
        value = self.chip.sim("read", offset)
        is_root = offset == R.REG_DATA_OUT and value in self.root_words
        self.other_words += offset == R.REG_DATA_OUT and value != 0
        self.trace.append((offset, f"PK.root[{self.root_words[value]}]" if is_root else value))
        return value

    def write(self, register, value):
        self.chip.write(register, value)
        self.trace.append((register, self.chip.sim("interrupts")))

    def poll(self, mask, tries=400):
        """Whether the status shows any of these bits before the engine stops or patience ends."""
        for attempt in range(tries):
            status = self.read(R.REG_STATUS)
            if status & mask or not status & R.STATUS_BUSY_MASK:
                return bool(status & mask)
            self.chip.sim("run", min(attempt, 100))
        return False

    def push(self, data, last=False):
        whole = len(data) - len(data) % 4
        for word in words(data[:whole]):
            if not self.poll(R.STATUS_IN_ROOM_MASK, 150):
                return
            self.write("DATA_IN", int.from_bytes(word, "little"))
        if (last or data[whole:]) and self.poll(R.STATUS_IN_ROOM_MASK, 150):
            self.write("DATA_TAIL", int.from_bytes(data[whole:], "little") | len(data) % 4 << 24 | last << 31)

    def drain(self, count, tries=60):
        for _ in range(count):
            if not self.poll(R.STATUS_OUT_LEVEL_MASK, tries):
                return
            self.read(R.REG_DATA_OUT)

    def start(self, code):
        """Aborts what is running, at whatever point it has reached."""
        self.write("COMMAND", R.COMMAND_ABORT)
        self.poll(0)
        self.write("PORTS", 0)
        self.write("COMMAND", code)

    def mangled(self, data):
        """Mostly as it is, or else cut short or too long."""
        rng = self.rng
        return rng.choice(
            [data, data, data, data[: rng.randint(0, len(data))], data + rng.randbytes(rng.randrange(40))]
        )

    def choose_set(self):
        params = self.rng.choice([self.params, *PUBLIC_SETS[: 3 if self.masked else None]])
        self.write("PARAMS", params_word(params, in_shares=self.rng.random() < 0.1))
        return params

    # ---- Episodes ----

    def install_key(self):
        """Sideloads that are aborted come first, and other work may look at what they leave."""
        chip, rng = self.chip, self.rng
        shares = share(self.key[: 2 * self.params.n], rng) if self.masked and rng.random() < 0.5 else None
        chip.sim("entropy", Entropy.ON, rng.getrandbits(64))
        chip.hold(self.params, self.key, shares)
        for _ in range(2):
            self.start(R.COMMAND_SIDELOAD)
            chip.sim("run", rng.randrange(rng.choice([150, 1500])))
            rng.choice([self.unit, self.hash, self.verify, self.command])()
        self.start(R.COMMAND_ZEROIZE)
        self.poll(0)
        if self.seal and rng.random() < 0.5:
            self.start(R.COMMAND_SIDELOAD)
            self.drain(self.params.n // 2, 2000)
            self.poll(0)
        else:
            chip.load(self.params, self.key, shares)
            if self.seal:
                chip.run_command(R.COMMAND_SEAL)
        assert chip.key_state() == (1, self.seal, params_word(self.params))

    def sign(self):
        """Ends anywhere. From the second pass's end on the timing follows R, which is public and differs."""
        chip, rng = self.chip, self.rng
        if not self.seal:
            return
        assert chip.key_state() == (1, 1, params_word(self.params))
        self.start(R.COMMAND_SIGN_ENTROPY)
        first = rng.randbytes(rng.randrange(200))
        second = rng.choice([first, rng.randbytes(rng.randrange(200))])
        for data, last in ((first, True), (second, False)):
            self.push(data, last)
            self.meddle()
            if rng.random() < 0.1:
                self.write("COMMAND", R.COMMAND_ABORT)
                return
        self.poll(R.STATUS_IN_ROOM_MASK)
        chip.write("DATA_TAIL", R.DATA_TAIL_LAST_MASK)

        total, output = outside.signature_bytes(self.params) // 4, b""
        wanted = rng.choice([0, rng.randrange(total // 4), rng.randrange(total), total])
        while len(output) < 4 * wanted:
            status = chip.read("STATUS")
            assert status & (R.STATUS_BUSY_MASK | R.STATUS_OUT_LEVEL_MASK)
            if status & R.STATUS_OUT_LEVEL_MASK:
                output += chip.read("DATA_OUT").to_bytes(4, "little")
            else:
                chip.sim("run", 30)
        chip.sim("run", rng.randrange(2000))
        chip.write("COMMAND", R.COMMAND_ABORT)
        if wanted >= self.params.n // 4:
            expected = outside.sign_with_randomizer(self.params, self.key, second, output[: self.params.n])
            assert expected.startswith(output)
            self.signature_words += wanted
        chip.wait()
        chip.write("COMMAND", R.COMMAND_ABORT)  # Clears ERROR, which says whether the signature had ended.
        chip.write("INTERRUPT_STATE", 3)

    def meddle(self):
        """All that cannot end an operation or add to its input."""
        rng = self.rng
        for _ in range(rng.randrange(12)):
            self.write(rng.choice(CONTROL), rng.getrandbits(32))
            self.read(rng.choice(REGISTERS))
        self.write(
            "COMMAND", rng.choice([code for code in range(17) if code not in (R.COMMAND_ABORT, R.COMMAND_ZEROIZE)])
        )

    def any_code(self):
        return self.rng.choice([code for code in range(17) if code not in (R.COMMAND_ZEROIZE, R.COMMAND_SIGN_ENTROPY)])

    def command(self):
        """Any command, but mostly one that uses or replaces the key, with about the input that it takes."""
        rng, n, own_n = self.rng, self.choose_set().n, self.params.n
        sizes = {R.COMMAND_LOAD_KEY: 4 * n, R.COMMAND_KEYGEN: 3 * n, R.COMMAND_SIDELOAD: 0, R.COMMAND_SIGN: own_n}
        sizes |= {R.COMMAND_SIGN_DETERMINISTIC: 0, R.COMMAND_SIGN_DIGEST: own_n + 64}
        code = rng.choice([*sizes, self.any_code(), self.any_code()])
        self.start(code)
        self.push(self.mangled(rng.randbytes(sizes.get(code, n))))
        for _ in range(rng.choice([1, 2, 2, 2])):
            self.push(rng.randbytes(rng.randrange(9)), last=True)
        self.drain(rng.randrange(40), 300)

    def unit(self):
        """Random jobs, and reads of the slots."""
        rng, n = self.rng, self.choose_set().n
        code = rng.choice([R.COMMAND_OPEN_UNIT_PUBLIC] * 3 + [R.COMMAND_OPEN_UNIT])
        self.start(code)
        if code == R.COMMAND_OPEN_UNIT_PUBLIC:
            self.push(self.mangled(rng.randbytes(n)))
        result = 0
        for _ in range(rng.randrange(60)):
            if not self.poll(R.STATUS_JOB_READY_MASK, 60):
                return
            operation = rng.choice([R.UNIT_READ] * 4 + [R.UNIT_CHAIN] * 2 + [R.UNIT_PAIR, R.UNIT_LIST, R.UNIT_WRITE, 7])
            first = rng.choice([result, rng.choice(SLOTS)])
            second = rng.choice([0, 1, 3] if operation == R.UNIT_CHAIN else [first + 3 & 255, rng.choice(SLOTS)])
            result = rng.choice(SLOTS) if operation != R.UNIT_READ else result
            self.write(rng.choice(CONTROL[5:]), rng.choice([0, 1, rng.getrandbits(32)]))
            self.write(
                "JOB",
                operation | rng.choice([0, 5, 6, rng.randrange(8)]) << 4 | first << 8 | second << 16 | result << 24,
            )
            if operation == R.UNIT_WRITE:
                self.push(rng.randbytes(n))
            if operation == R.UNIT_READ:
                self.drain(n // 4, 20)

    def hash(self):
        rng = self.rng
        algorithm, rate = rng.choice([0] * 8 + [1, 2, 3] + [1, 2] * (not self.masked)), rng.randrange(27)
        rounds, count = rng.choice([2, 12, 24, 24, rng.randrange(32)]), rng.choice([25, 25, rng.randrange(32)])
        in_shares = rng.random() < (0.5 if self.masked else 0.1)
        self.write("HASH", algorithm | rounds << 8 | rate << 16 | count << 24 | in_shares << 31)
        self.start(R.COMMAND_HASH)
        state, block = (32 * algorithm, 64 * algorithm) if algorithm else (600 if in_shares else 200, 8 * rate)
        data = rng.randbytes(state + block * rng.randrange(3))
        self.push(rng.choice([data, data, b"", self.mangled(data)]), last=True)
        self.drain(rng.randrange(200), 20)

    def verify(self):
        """The computed root is output whether it is right or not."""
        rng, params = self.rng, self.choose_set()
        code = rng.choice([R.COMMAND_VERIFY, R.COMMAND_VERIFY_DIGEST])
        self.start(code)
        self.push(self.mangled(rng.randbytes(3 * params.n if code == R.COMMAND_VERIFY else 2 * params.n + 64)))
        if code == R.COMMAND_VERIFY:
            self.push(MESSAGE, last=True)
        self.push(self.mangled(rng.randbytes(outside.signature_bytes(params) - params.n)), last=True)
        self.drain(params.n // 4, 200)
        self.read(R.REG_VERDICT)

    def noise(self):
        """Accesses with no plan, into whatever the last episode left running."""
        rng = self.rng
        for _ in range(rng.randrange(300)):
            match rng.choice(["read", "read", "control", "data", "tail", "command", "wait"]):
                case "read":
                    self.read(rng.choice([R.REG_DATA_OUT, *REGISTERS, 4 * rng.randrange(1024)]))
                case "control":
                    self.write(rng.choice([*CONTROL, "PORTS"]), rng.getrandbits(32))
                case "data":
                    self.write("DATA_IN", rng.getrandbits(32))
                case "tail":
                    self.write("DATA_TAIL", rng.getrandbits(32))
                case "command":
                    self.choose_set()
                    self.write("COMMAND", self.any_code())
                case _:
                    self.chip.sim("run", rng.randrange(100))
