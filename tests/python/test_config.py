import dataclasses
import json
import random
import re
from collections import Counter

import pytest

from gibbon import (
    DRAFT_SETS,
    PARAMETER_SETS,
    Config,
    Family,
    InputError,
    ParameterSet,
    UnsupportedSetError,
    parameter_set,
    sources,
)
from gibbon.exporting.design import CONFIG_PACKAGE, exported_files
from gibbon.simulator.binding import Params

# What the first version's files relied on: the values of fields that they left out, and what they could not set.
FIRST_DEFAULT = {"keccak_lanes": 1, "keccak_rounds": 3, "sha2_lanes": 2, "max_n": 32}
FIRST_DEFAULT |= dict.fromkeys(("engine", "hash_unit", "plain_hash"), True)
FIRST_HARDWARE = {"sha2_rounds": 1, "in_fifo_words": 8, "out_fifo_words": 4, "only_set": None, "xof": "shake256"}
FIRST_HARDWARE |= dict.fromkeys(("signing", "any_lg_w", "chain_loop"), True)
FIRST_HARDWARE |= dict.fromkeys(("masked", "redundant", "shuffle"), False)


def load(tmp_path, data):
    (tmp_path / "chip.toml").write_bytes(data)
    return Config.load(tmp_path / "chip.toml")


def test_the_checked_in_package_is_the_default_preset():
    assert exported_files(Config.preset())[CONFIG_PACKAGE] == (sources.ROOT / CONFIG_PACKAGE).read_bytes()


def test_the_package_has_no_parameter_that_a_config_cannot_set():
    members = re.findall(
        r"^    (?:int unsigned|bit) +(\w+);", (sources.ROOT / CONFIG_PACKAGE).read_text(), re.MULTILINE
    )
    # `shadow` marks the second copy of a redundant build, and the RTL sets it.
    assert set(members) - {"shadow"} == {field.name for field in dataclasses.fields(Config)}


@pytest.mark.parametrize(
    "data",
    [b"max_n = 24\n", b"max_n=24", b"\xef\xbb\xbfmax_n = 24\r\n", b"# caf\xe9\n\n\tmax_n = 24  # enough\n"],
    ids=["clean", "terse", "windows", "comments"],
)
def test_missing_fields_have_fixed_values(tmp_path, data):
    assert load(tmp_path, data).as_fields() == FIRST_DEFAULT | FIRST_HARDWARE | {"max_n": 24}


def test_a_file_of_the_first_seven_fields_keeps_its_hardware(tmp_path):
    fields = FIRST_DEFAULT | {"keccak_lanes": 2, "keccak_rounds": 1, "sha2_lanes": 4, "hash_unit": False}
    text = "".join(f"{name} = {json.dumps(value)}\n" for name, value in fields.items())
    assert load(tmp_path, text.encode()).as_fields() == fields | FIRST_HARDWARE


def test_names_can_be_typed_as_their_standards_spell_them(tmp_path):
    typed = load(tmp_path, b'preset = "SHAKE"\nxof = "TurboSHAKE256"')
    assert typed == dataclasses.replace(Config.preset("shake"), xof="turboshake256")


def test_a_file_can_start_from_a_preset(tmp_path):
    assert load(tmp_path, b'preset = "sha2"\nmax_n = 16') == dataclasses.replace(Config.preset("sha2"), max_n=16)
    assert load(tmp_path, b'preset = "default"') == Config.preset()


@pytest.mark.parametrize(
    ("preset", "name", "following"),
    [
        ("default", "SHA2-128s", {"keccak_lanes": 0, "max_n": 16, "any_lg_w": False}),
        ("default", "SHAKE-192f", {"sha2_lanes": 0, "max_n": 24, "any_lg_w": False}),
        ("shake", "SHAKE-128-24", {"max_n": 16, "any_lg_w": True}),
    ],
)
def test_fields_follow_from_the_one_set(tmp_path, preset, name, following):
    expected = dataclasses.replace(Config.preset(preset), only_set=parameter_set(name), **following)
    assert Config.preset(preset, only_set=name) == expected
    assert load(tmp_path, f'preset = "{preset}"\nonly_set = "{name}"'.encode()) == expected
    assert [params for params in (PARAMETER_SETS | DRAFT_SETS).values() if expected.supports(params)] == [
        expected.only_set
    ]


def test_given_fields_outrank_the_one_set_and_the_option_outranks_the_files_set(cold_cli, tmp_path):
    (tmp_path / "chip.toml").write_text('only_set = "SHAKE-256s"\nmax_n = 32')
    config = cold_cli.json("export", "--config", "chip.toml", "--only-set", "sha2-128f", "--out", "ip")["config"]
    assert (config["only_set"], config["max_n"], config["keccak_lanes"]) == ("SLH-DSA-SHA2-128f", 32, 0)
    line = cold_cli.refuses("export", "--preset", "boot", "--only-set", "SHAKE-128s", "--out", "ip")
    assert "only_set = SLH-DSA-SHAKE-128s cannot run with keccak_lanes = 0" in line


def test_the_range_of_the_one_set_is_the_librarys(library):
    generator = random.Random(4)
    verdicts = Counter()
    for _ in range(20_000):
        d, height = generator.choice([1, 2, 3, 8, 17, 32, 33]), generator.choice([1, 2, 4, 5, 9, 25, 26])
        n, lg_w = generator.choice([8, 16, 20, 24, 32, 40]), generator.randint(1, 5)
        h, a, k = min(d * height + (generator.random() < 0.1), 255), generator.randint(1, 26), generator.randint(1, 36)
        params = ParameterSet(Family.SHA2, n, h, d, a, k, lg_w)
        assert params.in_range == bool(library.gibbon_signature_bytes(Params.of(params))), params
        verdicts[params.in_range] += 1
    assert min(verdicts[True], verdicts[False]) > 1000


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
        (b"sha2_rounds = 3", "sha2_rounds must be one of 1, 2"),
        (b'signing = "no"', "signing must be"),
        (b"chain_loop = false", "chain_loop = false needs"),
        (b"out_fifo_words = 3", "out_fifo_words must be"),
        (b"in_fifo_words = 4", "hash_unit needs in_fifo_words"),
        (b'preset = "tiny"', "unknown preset 'tiny'"),
        (b'preset = ["boot"]', "unknown preset"),
        (b'preset = "boot"\nmax_n = 32', "sha2_lanes = 1 needs max_n = 16"),
        (b'only_set = "SHAKE-512s"', "only_set: unknown parameter set"),
        (b'only_set = ["SHAKE-128s"]', "only_set must be one parameter set"),
        (b"only_set = false", "only_set must be one parameter set"),
        (b'only_set = "SHAKE:n=16,h=5,d=2,a=3,k=4,lg_w=4"', "is out of range"),
        (b'only_set = "SHAKE-256s"\nmax_n = 16', "cannot run with max_n = 16"),
        (b'only_set = "SHAKE-128-24"\nany_lg_w = false', "cannot run with any_lg_w = false"),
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
