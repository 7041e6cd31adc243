import dataclasses
import re

import pytest

from gibbon import PARAMETER_SETS, Config, InputError, UnsupportedSetError, parameter_set, sources
from gibbon.exporting import CONFIG_PACKAGE, exported_files


def load(tmp_path, data):
    (tmp_path / "chip.toml").write_bytes(data)
    return Config.load(tmp_path / "chip.toml")


def test_the_checked_in_package_is_the_default_preset():
    assert exported_files(Config.preset())[CONFIG_PACKAGE] == (sources.ROOT / CONFIG_PACKAGE).read_bytes()


def test_the_package_has_no_parameter_that_a_config_cannot_set():
    parameters = re.findall(r"localparam .* (\w+) =", (sources.ROOT / CONFIG_PACKAGE).read_text())
    assert len(parameters) == len(dataclasses.fields(Config))


@pytest.mark.parametrize(
    "data",
    [b"max_n = 24\n", b"max_n=24", b"\xef\xbb\xbfmax_n = 24\r\n", b"# caf\xe9\n\n\tmax_n = 24  # enough\n"],
    ids=["clean", "terse", "windows", "comments"],
)
def test_missing_fields_are_the_default_presets(tmp_path, data):
    assert load(tmp_path, data) == dataclasses.replace(Config.preset(), max_n=24)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"keccak_lanes = 9", "keccak_lanes must be"),
        (b"keccak_lanes = true", "keccak_lanes must be"),
        (b"keccak_rounds = 5", "keccak_rounds must be one of 1, 2, 3, 4, 6"),
        (b"sha2_lanes = -1", "sha2_lanes must be"),
        (b"sha2_lanes = 1", "sha2_lanes = 1 needs max_n = 16"),
        (b"max_n = 16.0", "max_n must be"),
        (b'max_n = "16; $finish"', "max_n must be"),
        (b"keccak_lanes = 0\nsha2_lanes = 0", "at least one lane"),
        (b"engine = 0", "engine must be one of true, false"),
        (b"plain_hash = false", "hash_unit needs plain_hash"),
        (b"engine = false\nhash_unit = false\nplain_hash = false", "at least one level"),
        (b"", "sets no field"),
        (b"lanes = 2", "unknown field 'lanes'"),
        (b"max_n: 16", "not TOML"),
        pytest.param(b"max_n = " + b"[" * 5000, "not TOML", id="deep"),
        pytest.param(b"#" * 70_000, "limit of 64 KiB", id="huge"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, data, cause):
    with pytest.raises(InputError, match=rf"chip\.toml: .*{re.escape(cause)}"):
        load(tmp_path, data)


def test_a_config_supports_the_sets_within_its_families_and_n():
    config = Config(keccak_lanes=0, keccak_rounds=1, sha2_lanes=1, max_n=16)
    supported = {name for name, params in PARAMETER_SETS.items() if config.supports(params)}
    assert supported == {"SLH-DSA-SHA2-128s", "SLH-DSA-SHA2-128f"}
    with pytest.raises(UnsupportedSetError, match=r"SLH-DSA-SHAKE-128f.*keccak_lanes = 0"):
        config.require(parameter_set("SHAKE-128f"))
    with pytest.raises(UnsupportedSetError, match=r"SLH-DSA-SHA2-192f.*max_n = 16"):
        config.require(parameter_set("SHA2-192f"))


@pytest.mark.parametrize("command", [["demo"], ["bench"], ["synth"], ["export", "--out", "out"]], ids=lambda c: c[0])
def test_a_config_is_checked_before_any_tool_is_fetched(cold_cli, tmp_path, command):
    (tmp_path / "chip.toml").write_text("keccak_rounds = 5")
    assert "keccak_rounds" in cold_cli.refuses(*command, "--config", "chip.toml", env={"GIBBON_CACHE": "cache"})
    assert [path.name for path in tmp_path.iterdir()] == ["chip.toml"]
