"""libFuzzer, with the address and undefined-behaviour sanitizers. GIBBON_FUZZ_SECONDS sets each target's time."""

import os
import re
import struct

import pytest

from gibbon import sources
from gibbon.files import write_tree
from gibbon.toolchain import ToolGroup

CLANG = ToolGroup(
    "fuzzing", ("clangxx=22.1.0", "compiler-rt=22.1.0"), {"clang++": "clang++", "env": "/usr/bin/env"}, "1.5 GB"
)
SET = bytes([0, 16, 1, 1, 1, 1, 4])
IMAGE = b"GIBBONFW" + struct.pack("<III", 1, 0xFFFFFF00, 8) + SET + bytes(1 + 8 + 624) + b"GEND"


def requests(*calls):
    bodies = [
        bytes([code]) + b"".join(struct.pack("<H", len(field)) + field for field in fields) for code, *fields in calls
    ]
    return b"".join(struct.pack("<BH", 3 + number, len(body)) + body for number, body in enumerate(bodies))


SESSIONS = [
    requests(
        (1, SET),
        (2, SET, bytes(48)),
        (3, SET, bytes(64)),
        (4, b"\0c", b""),
        (5, b"m"),
        (6,),
        (5, b"m"),
        (7, b"\0\2\0\0"),
        (8,),
        (14,),
    ),
    requests(
        (10, SET, bytes(32), b"\0", bytes(16)),
        (5, b"m"),
        (11, bytes(608)),
        (12,),
        (9, SET, bytes(32), b"\0", b"m", b"s"),
        (13,),
    ),
]

# Sources beside the library, options, and inputs to start from.
TARGETS = {
    "verifier": ([], [], [bytes([number, 0, 9]) for number in range(3)]),
    "image": (["firmware/boot/rom/image.c"], ["-iquote", "firmware/boot/rom"], [IMAGE]),
    "link": (
        ["firmware/link/frames.c", "firmware/link/requests.c"],
        ["-iquote", "firmware/link", "-Wl,--wrap=link_serve"],
        SESSIONS,
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("target", TARGETS)
def test_the_fuzzer_finds_nothing(target, tmp_path):
    others, options, seeds = TARGETS[target]
    files = (
        sources.read_folder("lib") | sources.read_folder("firmware") | sources.read_folder("tests/fuzz", nested=False)
    )
    write_tree(tmp_path, files | {f"corpus/{number}": seed for number, seed in enumerate(seeds)})
    names = [f"tests/fuzz/{target}.c", *others, *(name for name in files if re.fullmatch(r"lib/src/.*\.c", name))]
    flags = (
        "-O2",
        "-g",
        "-Wall",
        "-Wextra",
        "-Werror",
        "-fsanitize=fuzzer,address,undefined",
        "-fno-sanitize-recover=all",
    )
    CLANG.run(
        "clang++", *flags, "-Ilib/include", "-Ilib/src", *options, "-x", "c", *names, "-o", "fuzzer", cwd=tmp_path
    )
    seconds = os.environ.get("GIBBON_FUZZ_SECONDS", "60")
    log = CLANG.run(
        "env",
        "./fuzzer",
        "-seed=205",
        f"-max_total_time={seconds}",
        "-max_len=2500",
        "-timeout=20",
        "corpus",
        cwd=tmp_path,
    )
    [(runs, edges)] = re.findall(r"#(\d+)\s+DONE +cov: (\d+)", log)
    print(f"\n{target}: {int(runs):,} inputs in {seconds} s, reaching {edges} edges")
    assert int(runs) > 100
