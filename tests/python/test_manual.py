"""The manual's examples and links. CONTRIBUTING.md explains the words that may follow a block's language."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from oracle import OPENSSL

from gibbon import Config, sources
from gibbon.toolchain import SIMULATION

PAGES = {path.name: path for path in (*sources.ROOT.glob("*.md"), *sources.ROOT.glob("docs/*.md"))}

# What the fragments of C take for granted.
C_SURROUNDINGS = """#include "gibbon.h"
_Noreturn void halt(void);
bool draw_random(void *user, uint8_t *out, size_t len);
extern gibbon_device device;
extern uint8_t key[32], image[], report[], signature[7856];
extern size_t image_len, report_len;
void example(void) {"""


def blocks(page):
    """Each one's language, word and text."""
    return re.findall(r"^```(sh|python|c|toml) ?(\S*)\n(.*?)^```", PAGES[page].read_text(), re.MULTILINE | re.DOTALL)


def cases():
    for page in sorted(PAGES):
        words = {word for _, word, _ in blocks(page)}
        if words - {"slow", "by-hand"}:
            yield pytest.param(page, False, id=page)
        if "slow" in words:
            yield pytest.param(page, True, id=f"{page}-all", marks=pytest.mark.slow)


def run_shell(text, folder):
    tools = (Path(sys.executable).parent, OPENSSL.path("openssl").parent, os.environ["PATH"])
    # Verilator's makefiles need the compiler that came with it.
    path = os.pathsep.join(map(str, (*tools[:2], *[SIMULATION.path("gcc").parent] * ("verilator" in text), tools[2])))
    script = re.sub(r"(?m)^(.*?) +#.*exits with 1$", r"status=0; \1 || status=$?; test $status = 1", text)
    subprocess.run(["sh", "-ec", script], cwd=folder, env=os.environ | {"PATH": path}, check=True)


@pytest.mark.parametrize(("page", "with_slow"), list(cases()))
def test_the_examples_run(page, with_slow, tmp_path):
    for name in ("README.md", "firmware.bin", "fw.bin"):
        (tmp_path / name).write_bytes(bytes(range(200)))
    for language, word, text in blocks(page):
        if word == "by-hand" or (word == "slow" and not with_slow):
            continue
        if word == "checkout":
            if not shutil.which("cmake"):
                pytest.skip("cmake is absent")
            shutil.copytree(sources.ROOT / "lib", tmp_path / "lib")
        if "." in word:
            (tmp_path / word).write_text(text)
        elif language == "sh":
            run_shell(text, tmp_path)
        elif language == "python":
            subprocess.run([sys.executable, "-c", text], cwd=tmp_path, check=True)
        elif language == "toml":
            (tmp_path / "example.toml").write_text(text)
            assert Config.load(tmp_path / "example.toml") != Config.preset()
        else:
            (tmp_path / "example.c").write_text(f"{C_SURROUNDINGS}\n{text}}}\n")
            SIMULATION.run(
                "gcc", "-Werror", "-fsyntax-only", f"-I{sources.ROOT}/lib/include", "example.c", cwd=tmp_path
            )


def anchors(path):
    titles = re.findall(r"(?m)^#+ (.*)", path.read_text())
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", sorted(PAGES))
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page].read_text()):
        path = PAGES[page].parent / target if target else PAGES[page]
        assert path.exists(), target
        assert not anchor or anchor in anchors(path), (target, anchor)
