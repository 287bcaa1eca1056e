"""ACVP and Wycheproof files through the runner. The oracle makes small ones, in their shapes."""

import copy
import gzip
import hashlib
import io
import json

import pytest

from crypto_kem.mlkem.tools import oracle, vectors
from crypto_kem.mlkem.tools.sets import SETS
from mupq.errors import WrongCall
from mupq.kat import selection
from tests.runner_support import run, saved

SMALL = SETS["mlkem512"]
COINS, M = bytes(range(64)), bytes(range(32))
EK, DK = oracle.keypair(SMALL, COINS)
C, K = oracle.encaps(SMALL, EK, M)
BEYOND_Q = b"\xff\x0f" + EK[2:]
WRONG_HASH = DK[:-64] + bytes([DK[-64] ^ 1]) + DK[-63:]
HEAD = {"vsId": 7, "algorithm": "ML-KEM", "mode": "encapDecap", "revision": "FIPS203"}
CASES = [  # function, inputs, answers
    ("encapsulation", {"ek": EK, "m": M}, {"c": C, "k": K}),
    ("decapsulation", {"dk": DK, "c": C}, {"k": K}),
    ("encapsulationKeyCheck", {"ek": EK}, {"testPassed": True}),
    ("encapsulationKeyCheck", {"ek": BEYOND_Q}, {"testPassed": False}),
    ("decapsulationKeyCheck", {"dk": DK}, {"testPassed": True}),
    ("decapsulationKeyCheck", {"dk": WRONG_HASH}, {"testPassed": False}),
    ("keyGen", {"d": COINS[:32], "z": COINS[32:]}, {"ek": EK, "dk": DK}),
]


def text(document):
    return json.dumps(document, default=lambda data: data.hex().upper())


def acvp():
    prompt, results = [], []
    for n, (function, inputs, answers) in enumerate(CASES, 1):
        group = {"tgId": n, "parameterSet": "ML-KEM-512", "function": function}
        prompt.append(group | {"tests": [{"tcId": n} | inputs]})
        results.append({"tgId": n, "tests": [{"tcId": n} | answers]})
    return HEAD | {"testGroups": prompt}, HEAD | {"testGroups": results}


def wycheproof():
    tests = {
        "MLKEMEncapsTest": [
            {"ek": EK, "m": M, "c": C, "K": K, "result": "valid"},
            {"ek": BEYOND_Q, "m": M, "c": "", "K": "", "result": "invalid"},
            {"ek": EK[1:], "m": M, "c": "", "K": "", "result": "invalid"},
        ],
        "MLKEMTest": [{"seed": COINS, "ek": EK, "c": C, "K": K, "result": "valid"}],
        "MLKEMDecapsValidationTest": [{"dk": WRONG_HASH, "c": C, "result": "invalid"}],
        "MLKEMKeyGen": [{"seed": COINS, "ek": EK, "dk": DK, "result": "valid"}],
    }
    numbers = iter(range(1, 99))
    groups = [
        {"type": kind, "parameterSet": "ML-KEM-512", "tests": some}
        for kind, some in copy.deepcopy(tests).items()
    ]
    groups.append({"parameterSet": "ML-KEM-256", "tests": [{"result": "valid"}]})
    for test in (test for group in groups for test in group["tests"]):
        test["tcId"] = next(numbers)
    return {"algorithm": "ML-KEM", "testGroups": groups}


def check(path, *flags, status=0):
    return run("test.py", "--variant", "ref", "--kat-file", path, *flags, status=status)


@pytest.mark.parametrize("platform", ["qemu-f407", "model-f407"])  # the model takes all by UART
def test_a_prompt_passes_with_its_results_beside_it(tmp_path, platform):
    prompt, results = acvp()
    saved(tmp_path, gzip.compress(text(results).encode()), "expectedResults.json.gz")
    path = saved(tmp_path, gzip.compress(text(prompt).encode("utf-16")), "prompt.json.gz")
    assert f"ref mlkem512: 7 cases of {path}, 0 skipped" in check(path, "-p", platform)


def test_a_prompt_alone_gets_its_results_written_in_its_envelope(tmp_path):
    prompt, results = ([{"acvVersion": "1.0"}, part] for part in acvp())
    assert "answers to 7 of 7 cases" in check(saved(tmp_path, text(prompt), "prompt.json"))
    written = json.loads((tmp_path / "expectedResults.json").read_text())
    assert written == json.loads(text(results))


def test_answers_to_some_of_the_sets_do_not_pass_for_the_whole(tmp_path):
    prompt, _ = acvp()
    prompt["testGroups"][-1]["parameterSet"] = "ML-KEM-768"
    output = check(saved(tmp_path, text(prompt), "prompt.json"), "mlkem512")
    assert "1 skipped: mlkem768 was not chosen (1)" in output
    assert [path.name for path in tmp_path.glob("exp*")] == ["expectedResults.partial.json"]


def test_each_failing_acvp_case_is_named(tmp_path):
    prompt, results = acvp()
    results["testGroups"][1]["tests"][0]["k"] = K[:5] + bytes([K[5] ^ 1]) + K[6:]
    results["testGroups"][3]["tests"][0]["testPassed"] = True
    saved(tmp_path, text(results), "expectedResults.json")
    output = check(saved(tmp_path, text(prompt), "prompt.json"), status=1)
    assert "2 fail among 7 cases" in output
    assert "tcId 2: k differs from byte 5 on" in output
    assert "tcId 4: testPassed is False on the device, and True in the file" in output


def test_wycheproofs_verdicts_count_both_ways(tmp_path):
    document = wycheproof()
    output = check(saved(tmp_path, text(document), "any name"))
    assert "5 cases of" in output
    assert "1 skipped: ek has a length that the library's array cannot have (1)" in output
    assert "1 skipped: the library has no ML-KEM-256 (1)" in output
    good, bad, _ = document["testGroups"][0]["tests"]
    good |= {"result": "invalid", "comment": "a \x1b[2J remark"}
    bad["result"] = "valid"
    output = check(saved(tmp_path, text(document), "any name"), status=1)
    assert r"tcId 1 (a \x1b[2J remark): the device accepts it" in output
    assert "tcId 2: encaps_derand returns -2, though the case is valid" in output


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("prompt", "]}]}", "", "prompt.json is cut short"),
        ("prompt", '"vsId": 7', '"vsId" 7', "prompt.json is not valid JSON: .* line 1"),
        ("prompt", '{"vsId"', '// mine\n{"vsId"', "prompt.json is not valid JSON: .* line 1"),
        ("prompt", '"m": "00', '"m": "0G', "tcId 1: m is not hex"),
        ("prompt", '"m": "00', '"m": "', "tcId 1: m has 31 bytes in place of 32"),
        ("prompt", '"m":', '"n":', "tcId 1: m is missing"),
        ("prompt", '"tcId": 2', '"tcId": 1', "two cases with tcId 1"),
        ("prompt", '"tcId": 2', '"tcId": "2"', "case 2: tcId is '2', not a whole number"),
        ("prompt", '"tests": [', '"tests": [1, ', "tests is not a list of objects"),
        ("prompt", "testGroups", "groups", "no ACVP or Wycheproof file"),
        ("prompt", "ML-KEM-512", "SLH-DSA", "no case that can run: .* no SLH-DSA"),
        ("expectedResults", '"vsId": 7', '"vsId": 8', "answers another prompt: its vsId is 8"),
        ("expectedResults", '"tcId": 3', '"tcId": 33', "tcId 3: the expected results .* lack"),
        ("expectedResults", '"k": "', '"k": "X', "expectedResults.json, tcId 1: k is not hex"),
    ],
)
def test_a_damaged_file_is_refused_before_anything_runs(tmp_path, name, old, new, message):
    for stem, document in zip(("prompt", "expectedResults"), acvp(), strict=True):
        content = text(document).replace(old, new) if stem == name else text(document)
        saved(tmp_path, content, f"{stem}.json")
    with pytest.raises(WrongCall, match=message):
        selection.read(tmp_path / "prompt.json")


@pytest.mark.whole
@pytest.mark.parametrize("name", SETS)
def test_the_oracle_gives_the_digests_of_the_known_answers(name):
    params, outputs = SETS[name], hashlib.shake_128()
    draw = io.BytesIO(hashlib.shake_128().digest(200_000)).read
    for _ in range(100):
        ek, dk = oracle.keypair(params, draw(64))
        c, key = oracle.encaps(params, ek, draw(32))
        outputs.update(ek + c + key + oracle.decaps(params, dk, draw(params.ct_bytes)))
    assert outputs.hexdigest(32) == vectors.ACCUMULATED_DIGESTS[name][1]
