import gzip
import json
from pathlib import Path

import pytest

import gibbon
from gibbon import acvp

SET = "SLH-DSA-SHAKE-128f"
ANSWERED = {
    "acvp-keyGen.json.gz": 120,
    "acvp-sigGen-external-subset.json.gz": 49,
    "acvp-sigVer-pure-subset.json.gz": 36,
    "acvp2024-sigVer-internal.json.gz": 108,
}


def vector_set(mode, tests, **group):
    tests = [{"tcId": number, **test} for number, test in enumerate(tests, 1)]
    groups = [{"tgId": 7, "parameterSet": SET, **group, "tests": tests}]
    return {"vsId": 42, "algorithm": "SLH-DSA", "mode": mode, "revision": "FIPS205", "testGroups": groups}


def key_vectors(key, **answers):
    seeds = {name: key.data[16 * i : 16 * i + 16].hex() for i, name in enumerate(["skSeed", "skPrf", "pkSeed"])}
    return vector_set("keyGen", [seeds | answers])


def save(value):
    Path("vectors.json").write_text(json.dumps(value))
    return "vectors.json"


def assert_all_pass(cases):
    outcomes = acvp.run_cases(gibbon.Config.preset(), cases)
    assert outcomes
    assert [(outcome.case.case_id, outcome.failure) for outcome in outcomes if not outcome.passed] == []


@pytest.mark.slow
@pytest.mark.parametrize(("name", "count"), ANSWERED.items())
def test_every_answered_case(cli, vectors, name, count):
    assert cli.json("acvp", vectors / "slh-dsa" / name) == {"passed": count, "failed": 0, "answered": 0, "skipped": 0}


@pytest.mark.parametrize("name", [name for name in ANSWERED if "sigVer" in name])
def test_every_verification_case(cli, vectors, name):
    report = cli.json("acvp", vectors / "slh-dsa" / name)
    assert (report["passed"], report["failed"]) == (ANSWERED[name], 0)


def test_a_key_generation_case_of_each_set(vectors):
    cases = {case.params: case for case in acvp.load_vectors(vectors / "slh-dsa/acvp-keyGen.json.gz").cases}
    assert len(cases) == 12
    assert_all_pass(list(cases.values()))


def test_a_signing_case_of_each_f_set_and_each_mode(vectors):
    cases = acvp.load_vectors(vectors / "slh-dsa/acvp-sigGen-external-subset.json.gz").cases
    by_set = {}
    for case in cases:
        by_set.setdefault(case.params.name, []).append(case)
    others = [group for name, group in by_set.items() if name.endswith("f") and name != SET]
    assert_all_pass(by_set[SET] + [group[index % len(group)] for index, group in enumerate(others)])


def test_answers_to_nists_internal_prompts_equal_openssls(cli, vectors, openssl):
    prompt = json.loads(gzip.decompress((vectors / "slh-dsa/acvp-sigGen-prompt.json.gz").read_bytes()))
    groups = [g for g in prompt["testGroups"] if g["parameterSet"] == SET and g["signatureInterface"] == "internal"]
    groups = [group | {"tests": group["tests"][:2]} for group in groups]

    def answer(test):
        sk, message, addrnd = (bytes.fromhex(test.get(name, "")) for name in ("sk", "message", "additionalRandomness"))
        signature = openssl.sign(SET, sk, message, internal=True, deterministic=not addrnd, addrnd=addrnd)
        return {"tcId": test["tcId"], "signature": signature.hex().upper()}

    report = cli.json("acvp", save(prompt | {"testGroups": groups}), "--out", "response.json")
    assert (report["passed"], report["answered"]) == (0, 4)
    expected = [{"tgId": group["tgId"], "tests": list(map(answer, group["tests"]))} for group in groups]
    assert json.loads(Path("response.json").read_text()) == prompt | {"testGroups": expected}


def test_a_response_is_printed_in_the_prompts_envelope(cli, key):
    response = json.loads(cli("acvp", save([{"acvVersion": "1.0"}, key_vectors(key)])).stdout)
    tests = [{"tcId": 1, "pk": key.public_key.data.hex().upper(), "sk": key.data.hex().upper()}]
    assert response == [{"acvVersion": "1.0"}, key_vectors(key) | {"testGroups": [{"tgId": 7, "tests": tests}]}]


def test_wrong_answers_fail(cli, key, openssl):
    signed = {"message": "616263", "signature": openssl.sign(SET, key.data, b"abc", internal=True).hex()}
    verdicts = [signed | {"pk": key.public_key.data.hex(), "testPassed": verdict} for verdict in (True, False)]
    keys = [signed | {"sk": data.hex()} for data in (key.data, bytes(64))]
    for vectors, counts in [
        (key_vectors(key, pk="00" * 32, sk=key.data.hex()), (0, 1)),
        (vector_set("sigVer", verdicts), (1, 1)),
        (vector_set("sigGen", keys, deterministic=True), (0, 2)),
    ]:
        report = cli.json("acvp", save(vectors), status=1)
        assert (report["passed"], report["failed"]) == counts


def test_set_selects_cases_and_must_find_some(cli, key):
    vectors = key_vectors(key, sk=key.data.hex())
    vectors["testGroups"].append(vectors["testGroups"][0] | {"tgId": 8, "parameterSet": "SLH-DSA-SHA2-128f"})
    assert cli.json("acvp", save(vectors), "--set", SET) == {"passed": 1, "failed": 0, "answered": 0, "skipped": 1}
    assert "no cases of SLH-DSA-SHA2-256s" in cli.refuses("acvp", "vectors.json", "--set", "SHA2-256s")
    assert "same file" in cli.refuses("acvp", "vectors.json", "--out", "vectors.json", "--force")


VERIFICATION = {"pk": "00" * 32, "message": "00", "signature": ""}
EXTERNAL = {"signatureInterface": "external", "preHash": "preHash"}
BAD_FILES = {
    "not JSON": b"Count = 1",
    "not JSON: maximum recursion": b"[" * 100_000,
    "damaged gzip": gzip.compress(b"{}")[:-6],
    "limit of 128 MiB": gzip.compress(b" " * (1 << 20)) * 129,
    "not an ACVP vector set": [1],
    "'ML-DSA', not SLH-DSA": {"algorithm": "ML-DSA"},
    "mode must be one of": vector_set("encap", []),
    "no test cases": vector_set("keyGen", []),
    "tcId 1: the ACVP field skSeed is missing": vector_set("keyGen", [{}]),
    "skSeed must have 16 bytes": vector_set("keyGen", [{"skSeed": "00"}]),
    "additionalRandomness is missing": vector_set("sigGen", [{}], deterministic=False),
    "pk is not hexadecimal": vector_set("sigVer", [{"pk": "xy"}]),
    "testPassed must be of type bool": vector_set("sigVer", [VERIFICATION | {"testPassed": "false"}]),
    "messageLength": vector_set("sigVer", [VERIFICATION | {"messageLength": 7}]),
    "unknown pre-hash": vector_set("sigVer", [VERIFICATION | {"hashAlg": "MD5"}], **EXTERNAL),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_the_cause(cold_cli, cause):
    content = BAD_FILES[cause]
    Path("vectors").write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    assert cause in cold_cli.refuses("acvp", "vectors")
