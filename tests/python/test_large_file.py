import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

import gibbon

# A child's peak starts at its parent's size, so a small parent stands between pytest and the command.
PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def cycles_and_kib(*arguments):
    command = [sys.executable, "-c", PEAK_MEMORY, sys.executable, "-m", "gibbon", *arguments, "--json"]
    report, peak = subprocess.check_output(command).splitlines()
    return json.loads(report)["cycles"], int(peak)


@pytest.mark.parametrize(
    ("name", "mebibytes", "cycles_per_byte"),
    [
        ("SHAKE-128f", 12, 0.4),
        pytest.param("SHAKE-128f", 64, 0.4, marks=pytest.mark.slow),
        pytest.param("SHA2-128f", 64, 1.1, marks=pytest.mark.slow),
        pytest.param("SHA2-192f", 64, 0.85, marks=pytest.mark.slow),
    ],
)
def test_a_large_file_takes_constant_memory(cli, make_key, openssl, name, mebibytes, cycles_per_byte):
    key, message = make_key(name), random.Random(name).randbytes(mebibytes << 20)
    gibbon.save_key(key, "key")
    Path("small").write_bytes(message[:32])
    Path("large").write_bytes(message)
    for command, flag, passes in (("sign", "--out", 2), ("verify", "--sig", 1)):
        small, large = (
            cycles_and_kib(command, "--key", "key", "--in", f, flag, f"{f}.sig") for f in ("small", "large")
        )
        assert (large[0] - small[0]) / passes / len(message) <= cycles_per_byte
        assert large[1] - small[1] < 4096
    assert openssl.verify(name, key.public_key.data, message, Path("large.sig").read_bytes())
