"""A simulated board behind a pseudo-terminal, on a line that can lose and change bytes."""

import contextlib
import os
import random
import threading
import tty


class Board(contextlib.ExitStack):
    """`soc` has write_uart, run and read_uart, and may be replaced, as by a reset."""

    def __init__(self, soc, *, noise=0.0):
        super().__init__()
        self.soc, self.noise = soc, noise
        self.damaged = 0
        self.filter = lambda data: data  # Of what the board sends.
        self._rng, self._stopping = random.Random(205), threading.Event()

    def __enter__(self):
        self._near, far = os.openpty()
        tty.setraw(far)
        os.set_blocking(self._near, False)
        self.on = f"serial:{os.ttyname(far)}"
        thread = threading.Thread(target=self._serve)
        for step in (lambda: os.close(far), lambda: os.close(self._near), thread.join, self._stopping.set):
            self.callback(step)
        thread.start()
        return self

    def _serve(self):
        while not self._stopping.is_set():
            with contextlib.suppress(BlockingIOError):
                self.soc.write_uart(self._noisy(os.read(self._near, 4096)))
            self.soc.run(2000)
            with contextlib.suppress(BlockingIOError):
                os.write(self._near, self.filter(self._noisy(self.soc.read_uart())))

    def _noisy(self, data):
        result = bytearray()
        for byte in data:
            if self._rng.random() >= self.noise:
                result.append(byte)
                continue
            self.damaged += 1
            result += self._rng.choice([b"", b"", bytes([byte ^ 1 << self._rng.randrange(8)]), bytes([byte, 0xC0])])
        return bytes(result)
