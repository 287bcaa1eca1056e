"""ACVP's files whatever the algorithm, and those for SHA-3 and SHAKE, with answers from hashlib."""

import gzip
import hashlib
import json
import random

import pytest

from mupq.cli.test import test as runner
from mupq.errors import WrongCall
from mupq.kat import selection, sha3
from tests.support.runner import acvp, check_file, projection, saved


def digest(algorithm, message, size):
    name = algorithm.lower().replace("-", "_")
    return hashlib.new(name, message).digest(*[size] * name.startswith("shake"))


def case(algorithm, length, size=32):
    message = random.Random(length).randbytes(length)
    given = {"algorithm": algorithm, "testType": "AFT", "msg": message or b"\0", "len": 8 * length}
    return given | {"outLen": 8 * size}, {"md": digest(algorithm, message, size)}


CASES = [case("SHA3-256", 0), case("SHA3-256", 3)]
FILES = acvp("SHA3-256", CASES)
WRONG = acvp("SHA3-256", [CASES[0], (CASES[1][0], CASES[0][1])])


@pytest.mark.parametrize("platform", ["qemu-f407", "model-f407"])  # the model takes all by UART
def test_a_prompt_passes_with_its_results_beside_it(tmp_path, platform):
    results, prompt = FILES["expectedResults.json"].encode(), FILES["prompt.json"].encode("utf-16")
    saved(tmp_path, gzip.compress(results), "expectedResults.json.gz")
    path = saved(tmp_path, gzip.compress(prompt), "prompt.json.gz")
    said = f"2 cases of {path}, 0 skipped; compared with expectedResults.json.gz\n1 passed"
    assert said in check_file(path, "-p", platform)


@pytest.mark.parametrize(
    ("named", "wrong"),
    [("prompt.json", "expectedResults.json"), ("internalProjection.json",) * 2],
)
def test_a_wrong_answer_fails_whatever_lies_beside_it(tmp_path, named, wrong):
    for name, text in (FILES | {wrong: WRONG[wrong]}).items():
        saved(tmp_path, text, name)
    output = check_file(tmp_path / named, status=1)
    assert "1 fail among 2 cases" in output and "tcId 2: md differs from byte 0 on" in output


def test_a_prompt_alone_gets_its_results_in_its_envelope_and_no_pass(tmp_path):
    prompt, results, _ = (f'[{{"acvVersion": "1.0"}}, {text}]' for text in FILES.values())
    output = check_file(saved(tmp_path, prompt, "prompt.json"))
    assert "answers to 2 of 2 cases" in output and "1 answered but not compared" in output
    assert "pass" not in output.lower().replace(str(tmp_path), "")
    assert json.loads((tmp_path / "expectedResults.json").read_text()) == json.loads(results)


@pytest.mark.parametrize("platform", ["qemu-f407", "qemu-microbit"])
def test_every_function_in_one_call_and_in_pieces(tmp_path, platform):
    cases = [case(name, 200, 200) for name in sha3._CALLS]
    cases += [case("SHA3-512", 8191), case("SHAKE-128", 16, 8192), case("SHAKE-256", 5000, 4096)]
    large = {"content": "DE26AB", "contentLength": 24, "expansionTechnique": "repeating"}
    message = (b"\xde\x26\xab" * 10_000)[:25_000]
    for bits in (8 * len(message), 2**33):
        given = {"testType": "LDT", "largeMsg": large | {"fullLength": bits}}
        cases.append((given, {"md": digest("SHA3-256", message, 32)}))
    given, answer = case("SHAKE-128", 1)
    cases += [(given | {"len": 7}, answer), (given | {"testType": "VOT", "outLen": 255}, answer)]
    output = check_file(projection(tmp_path, "SHA3-256", cases), "-p", platform)
    assert "10 cases" in output and "3 skipped: the message is over 1 MB" in output
    assert "the message ends within a byte" in output and "the output ends within a" in output


def monte_carlo(algorithm, seed, version, chains):
    """After the pseudocode of ACVP's specification, for SHAKE from 9 to 1601 bits."""
    results, md, size, is_shake = [], seed, 200, algorithm.startswith("SHAKE")
    for _ in range(chains):
        for _ in range(1000):
            length = 16 if is_shake else len(seed if version == "alternate" else md)
            md = digest(algorithm, (md + bytes(length))[:length], size)
            size = 2 + int.from_bytes(md[-2:]) % 199
        results.append({"md": md} | ({"outLen": 8 * len(md)} if is_shake else {}))
    given = {"algorithm": algorithm, "testType": "MCT", "mctVersion": version, "msg": seed}
    return given | {"minOutLen": 9, "maxOutLen": 1601}, {"resultsArray": results}


def test_monte_carlo(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sha3, "CHAINS", 2)
    cases = [
        monte_carlo("SHA3-224", bytes(50), "standard", 2),
        monte_carlo("SHA3-384", bytes(20), "alternate", 2),
        monte_carlo("SHA3-256", bytes(100), "alternate", 2),
        monte_carlo("SHAKE-256", bytes(range(64)), "standard", 2),
        monte_carlo("SHAKE-128", bytes(8), "standard", 2),
        monte_carlo("SHA3-256", bytes(32), "standard", 3),
    ]
    cases[4][1]["resultsArray"][1]["outLen"] += 8
    path = projection(tmp_path, "SHA3-256", cases)
    assert runner(["--variant", "ref", "--kat-file", str(path)]) == 1
    output = capsys.readouterr().out
    assert "2 fail among 6 cases" in output and "tcId 5: resultsArray[1].outLen is" in output
    assert "tcId 6: resultsArray has 2 items on the device, and 3 in the file" in output


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("prompt", "]}]}", "", "prompt.json is cut short"),
        ("prompt", '"vsId": 7', '"vsId" 7', "prompt.json is not valid JSON: .* line 1"),
        ("prompt", '{"vsId"', '// mine\n{"vsId"', "prompt.json is not valid JSON: .* line 1"),
        ("prompt", '"msg": "00', '"msg": "0G', "tcId 1: msg is not hex"),
        ("prompt", '"len": 24', '"len": 16', "tcId 2: msg has 3 bytes, but len says 2"),
        ("prompt", '"len": 24', '"len": -8', "tcId 2: len is negative"),
        ("prompt", '"msg":', '"other":', "tcId 1: msg is missing"),
        ("prompt", '"tcId": 2', '"tcId": 1', "two cases with tcId 1"),
        ("prompt", '"tcId": 2', '"tcId": "2"', "case 2: tcId is '2', not a whole number"),
        ("prompt", '"tests": [', '"tests": [1, ', "tests is not a list of objects"),
        ("prompt", '"AFT", "msg": "00', '"AFT ", "msg": "00', "tcId 1: .* no testType 'AFT '"),
        ("prompt", '"len": 0', '"len": null', "tcId 1: len is missing"),
        ("prompt", "testGroups", "groups", "no ACVP or Wycheproof file"),
        ("prompt", "SHA3-256", "SLH-DSA", "no case that can run: .* no SLH-DSA"),
        ("prompt", '"len": 24', '"md": "00"', "prompt.json, tcId 1: its answer is missing: md"),
        ("expectedResults", '"vsId": 7', '"vsId": 8', "answers another prompt: its vsId is 8"),
        ("expectedResults", '"tcId": 2', '"tcId": 3', "tcId 2: the expected results .* lack"),
        ("expectedResults", '"md": "', '"md": "X', "expectedResults.json, tcId 1: md is not hex"),
        ("expectedResults", '"md"', '"digest"', "Results.json, tcId 1: its answer is missing"),
    ],
)
def test_a_damaged_file_is_refused_before_anything_runs(tmp_path, name, old, new, message):
    for file, text in FILES.items():
        saved(tmp_path, text.replace(old, new) if file == f"{name}.json" else text, file)
    with pytest.raises(WrongCall, match=message):
        selection.read(tmp_path / "prompt.json")
