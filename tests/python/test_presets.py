"""Every preset against OpenSSL, and every command on the presets that lack something."""

import functools
import json
from pathlib import Path

import pytest

import gibbon
from gibbon import PARAMETER_SETS, Config, Engine, InputError, UnsupportedSetError
from gibbon.boot import build_rom, example_payload, sign_image
from gibbon.boot.rom import run_rom
from gibbon.config import PRESETS
from gibbon.soc import Soc

MESSAGE, CONTEXT = b"a message that is no whole number of words", b"presets"
SHAKE_SETS = [name for name in PARAMETER_SETS if "SHAKE" in name]
SHA2_SETS = [name for name in PARAMETER_SETS if "SHA2" in name]
SUPPORTED = {
    "default": SHAKE_SETS + SHA2_SETS,
    "unit": SHAKE_SETS + SHA2_SETS,
    "boot": ["SLH-DSA-SHA2-128s", "SLH-DSA-SHA2-128f"],
    "shake": SHAKE_SETS,
    "sha2": SHA2_SETS,
    "fast": SHAKE_SETS,
    "masked": SHAKE_SETS,
    "hardened": SHAKE_SETS,
}
SLOW_TO_RUN = ["unit", "masked", "hardened"]
SIGNING = [preset for preset in SUPPORTED if preset != "boot"]
TINY = "SHA2:n=16,h=4,d=2,a=6,k=3,lg_w=4"


@pytest.fixture(scope="session")
def signed(openssl, make_key):
    """A set's key, with OpenSSL's deterministic signature of MESSAGE."""

    @functools.cache
    def sign(name):
        key = make_key(name)
        return key, openssl.sign(name, key.data, MESSAGE, context=CONTEXT, deterministic=True)

    return sign


@pytest.fixture
def refusal(cold_cli, tmp_path):
    """The line with which a command is refused, which must come before any tool is fetched."""

    def refuse(*arguments):
        line = cold_cli.refuses(*arguments, env={"GIBBON_CACHE": "cache"})
        assert not (tmp_path / "cache").exists()
        return line

    return refuse


def test_every_preset_is_listed_here():
    assert SUPPORTED.keys() == PRESETS.keys()


@pytest.mark.parametrize("name", PARAMETER_SETS)
def test_each_preset_verifies_openssls_signature_or_refuses_the_set_by_name(signed, name):
    key, signature = signed(name)
    damaged = signature[:-1] + bytes([signature[-1] ^ 1])
    for preset, names in SUPPORTED.items():
        with Engine(Config.preset(preset)) as engine:
            if name in names:
                verdicts = [engine.verify(key, MESSAGE, each, context=CONTEXT) for each in (signature, damaged)]
                assert verdicts == [True, False], preset
            else:
                with pytest.raises(UnsupportedSetError, match=name):
                    engine.verify(key, MESSAGE, signature, context=CONTEXT)


@pytest.mark.parametrize(
    ("preset", "name"),
    [
        pytest.param(
            preset, name, marks=[pytest.mark.slow] * (not name.endswith("128f" if preset in SLOW_TO_RUN else "f"))
        )
        for preset in SIGNING
        for name in SUPPORTED[preset]
    ],
)
def test_keys_and_signatures_equal_openssls(signed, preset, name):
    key, signature = signed(name)
    with Engine(Config.preset(preset)) as engine:
        assert engine.keygen(name, seed=key.data[: 3 * key.params.n]) == key
        assert engine.sign(key, MESSAGE, context=CONTEXT, deterministic=True) == signature


@pytest.mark.parametrize(("preset", "name"), [("shake", TINY.replace("SHA2", "SHAKE")), ("sha2", TINY), ("boot", TINY)])
def test_a_prehash_needs_no_plain_hash_level(preset, name):
    with Engine(Config.preset(preset)) as engine, Engine(on="host") as host:
        key = host.keygen(name)
        for prehash in ("SHA2-256", "SHAKE-128"):
            signature = host.sign(key, MESSAGE, prehash=prehash, deterministic=True)
            assert engine.verify(key, MESSAGE, signature, prehash=prehash)
            assert not engine.verify(key, MESSAGE, signature)
            if preset in SIGNING:
                assert engine.sign(key, MESSAGE, prehash=prehash, deterministic=True) == signature


def test_what_boot_lacks_is_refused_by_name_before_any_tool_runs(refusal, make_key):
    gibbon.save_key(make_key("SHA2-128f"), "sha2.pem")
    gibbon.save_key(make_key("SHAKE-128f"), "shake.pem")
    Path("file").write_bytes(b"data")
    test = {"tcId": 1} | dict.fromkeys(("skSeed", "skPrf", "pkSeed"), "00" * 16)
    group = {"tgId": 1, "parameterSet": "SLH-DSA-SHA2-128f", "tests": [test]}
    Path("acvp.json").write_text(json.dumps({"algorithm": "SLH-DSA", "mode": "keyGen", "testGroups": [group]}))
    for command, cause in [
        ("keygen --set SHA2-128f --out new", "keygen: it has signing = false"),
        ("acvp acvp.json", "keygen: it has signing = false"),
        ("counts --op keygen", "keygen: it has signing = false"),
        ("sign --key sha2.pem --in file --out new", "sign: it has signing = false"),
        ("image --key sha2.pem --in file --out new", "sign: it has signing = false"),
        ("bench --op sign", "sign: it has signing = false"),
        ("bench --set SHA2-128s --set SHA2-192s", "SLH-DSA-SHA2-192s: it has max_n = 16"),
        ("bench --set SHA2-128-24", "SLH-DSA-SHA2-128-24 (draft): it has any_lg_w = false"),
        ("bench --only-set SHA2-128s --set SHA2-128f", "SLH-DSA-SHA2-128f: it has only_set = SLH-DSA-SHA2-128s"),
        ("verify --key shake.pem --in file --sig file", "SLH-DSA-SHAKE-128f: it has keccak_lanes = 0"),
        ("boot --key shake.pem --in file", "SLH-DSA-SHAKE-128f: it has keccak_lanes = 0"),
    ]:
        assert f"lacks {cause}" in refusal(*command.split(), "--preset", "boot"), command
    assert not Path("new").exists()


def test_the_python_api_refuses_to_sign_on_boot(make_key):
    with Engine(Config.preset("boot")) as engine, pytest.raises(InputError, match="signing = false"):
        engine.sign_digest(make_key("SHA2-128f"), bytes(16), bytes(34))


def test_on_boot_the_measuring_commands_only_verify(cold_cli):
    demo = cold_cli.json("demo", "--preset", "boot")
    assert [(each["set"], list(each["cycles"])) for each in demo["sets"]] == [("SLH-DSA-SHA2-128f", ["verify"])]
    bench = cold_cli.json("bench", "--preset", "boot", "--signatures", 1)
    counts = cold_cli.json("counts", "--preset", "boot", "--signatures", 1)
    for rows in (bench["cells"], counts["rows"]):
        assert [(row["set"], row["operation"]) for row in rows] == [(name, "verify") for name in SUPPORTED["boot"]]
    assert list(bench["peers"]) == ["sloth_measured", "root_of_trust_published"]


@pytest.mark.parametrize(
    "cut",
    [pytest.param([], id="whole"), pytest.param(["--only-set", "SHA2-128f"], id="one set", marks=pytest.mark.slow)],
)
def test_boot_hardware_passes_the_roms_self_test_and_boots(cold_cli, make_key, cut):
    gibbon.save_key(make_key("SHA2-128f"), "key.pem")
    cold_cli("image", "--preset", "boot", "--on", "host", "--key", "key.pem", "--example", "--out", "fw.img")
    boot = ("boot", "--preset", "boot", *cut, "--key", "key.pem", "--in", "fw.img")
    assert cold_cli(*boot).stdout.endswith(b"Hello from signed firmware\n")
    image = Path("fw.img").read_bytes()
    Path("fw.img").write_bytes(image[:40] + bytes([image[40] ^ 1]) + image[41:])
    assert cold_cli.json(*boot, status=1)["refusal"] == "the signature does not verify"


def test_the_roms_known_answer_for_one_set_passes_the_self_test():
    with Engine(on="host") as host:
        key = host.keygen(TINY)
        image = sign_image(host, key, example_payload())
    rom = build_rom(key, one_set=True)
    assert rom != build_rom(key)
    with Soc(Config.preset(), rom, image) as soc:
        assert run_rom(soc).booted


@pytest.mark.parametrize("on", ["host", pytest.param("engine", marks=pytest.mark.slow)])
def test_a_build_for_one_set_runs_that_set_by_default(cold_cli, on):
    hardware = ("--preset", "sha2", "--only-set", TINY, "--on", on)
    assert [each["set"] for each in cold_cli.json("demo", *hardware)["sets"]] == [TINY]
    assert [cell["set"] for cell in cold_cli.json("bench", *hardware)["cells"]] == [TINY] * 3


def test_a_demo_does_not_start_on_a_draft_set(refusal):
    assert "too long for a demo" in refusal("demo", "--only-set", "SHAKE-128-24")
