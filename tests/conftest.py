import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings
from oracle import OpenSSL

import gibbon
from gibbon.config import Config
from gibbon.simulator import load_simulator

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The optional folder of outside material beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip("../shared is absent")
    return SHARED


@pytest.fixture(scope="session")
def vectors(shared):
    """The folder of public test files."""
    return shared / "vectors"


@pytest.fixture(scope="session")
def openssl():
    return OpenSSL()


@pytest.fixture(scope="session")
def library():
    """The default preset's simulator, as the raw functions of gibbon.h and gibbon_sim.h."""
    return load_simulator(Config.preset())


@dataclass
class Command:
    """Runs `gibbon` as a user does, in the test's own folder."""

    environment: dict

    def start(self, *arguments, env=None, **streams):
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
        command = [sys.executable, "-m", "gibbon", *map(str, arguments)]
        return subprocess.Popen(command, env=self.environment | (env or {}), **streams)

    def __call__(self, *arguments, status=0, stdin=b"", env=None):
        with self.start(*arguments, env=env) as process:
            out, err = process.communicate(stdin)
        assert process.returncode == status, err.decode()
        return subprocess.CompletedProcess(arguments, status, out, err.decode())

    def json(self, *arguments, **keywords):
        return json.loads(self(*arguments, "--json", **keywords).stdout)

    def refuses(self, *arguments, **keywords):
        """The one line with which the command ends in status 2."""
        result = self(*arguments, status=2, **keywords)
        assert result.stdout == b""
        [line] = result.stderr.splitlines()
        assert line.startswith("gibbon: error: ")
        return line


@pytest.fixture
def cold_cli(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Command(dict(os.environ))


@pytest.fixture
def cli(cold_cli, library):
    """With the default simulator already built, so that no note about that is printed."""
    return cold_cli


@pytest.fixture
def engine():
    with gibbon.Engine() as engine:
        yield engine


@pytest.fixture(scope="session")
def make_key(openssl):
    """A key of a standard set from OpenSSL, the same each time."""

    def make(name):
        params = gibbon.parameter_set(name)
        return gibbon.PrivateKey(params, openssl.keygen(params, bytes(range(3 * params.n)))[0])

    return make


@pytest.fixture(scope="session")
def key(make_key):
    return make_key("SHAKE-128f")
