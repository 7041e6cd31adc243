"""The package as users get it, in a fresh environment outside the checkout."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parents[2]


@pytest.fixture(params=["wheel", "git"])
def requirement(request, tmp_path):
    if request.param == "git":
        if not (CHECKOUT / ".git").exists():
            pytest.skip("not a git checkout")
        return f"git+{CHECKOUT.as_uri()}"
    subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, CHECKOUT], check=True)
    [wheel] = tmp_path.glob("*.whl")
    return wheel


def test_the_demo_runs_from_an_installed_package(requirement, tmp_path):
    venv = tmp_path / "a venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    python = venv / "bin/python"
    subprocess.run([sys.executable, "-m", "pip", "--python", python, "install", "-q", requirement], check=True)
    root = subprocess.check_output([python, "-c", "import gibbon; print(gibbon.sources.ROOT)"], cwd=tmp_path, text=True)
    assert root.startswith(str(venv))
    subprocess.run([venv / "bin/gibbon", "export", "--out", "ip"], cwd=tmp_path, check=True)
    assert (tmp_path / "ip/LICENSE-gibbon").read_bytes() == (CHECKOUT / "LICENSE").read_bytes()
    assert json.loads(subprocess.check_output([venv / "bin/gibbon", "demo", "--json"], cwd=tmp_path))["ok"] is True
    for on in ("soc", "host"):
        command = [venv / "bin/gibbon", "keygen", "--set", "SHAKE-128f", "--out", on, "--on", on, "--json"]
        assert json.loads(subprocess.check_output(command, cwd=tmp_path))["on"] == on
    for shipped in ("firmware/boot", "firmware/link", "study/rtl", "../study/published.json"):
        assert Path(root.strip(), shipped).exists()
