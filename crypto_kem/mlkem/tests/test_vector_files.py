"""ML-KEM's cases in each kind of vector file, through the runner. The oracle makes them."""

import hashlib
import io

import pytest

from crypto_kem.mlkem.tools import oracle, vectors
from crypto_kem.mlkem.tools.sets import SETS
from mupq.cli.test import test as runner
from mupq.errors import WrongCall
from mupq.kat import selection
from tests.support.runner import check_file, entries, projection, saved, wycheproof

SMALL = SETS["mlkem512"]
SET = {"parameterSet": "ML-KEM-512"}
COINS, M = bytes(range(64)), bytes(range(32))
D_AND_Z = {"d": COINS[:32], "z": COINS[32:]}
EK, DK = oracle.keypair(SMALL, COINS)
C, K = oracle.encaps(SMALL, EK, M)
BEYOND_Q = b"\xff\x0f" + EK[2:]
BLANK = bytes(768) + EK[768:]
WRONG_HASH = DK[:-64] + bytes([DK[-64] ^ 1]) + DK[-63:]
RSP = {"count": 0, **D_AND_Z, "msg": M, "seed": bytes(48), "pk": EK, "sk": DK}
RSP |= {"ct_n": C[::-1], "ss_n": oracle.decaps(SMALL, DK, C[::-1]), "ct": C, "ss": K}


def test_every_function_and_key_format_of_acvp(tmp_path):
    seed, passed, failed = {"keyFormat": "seed"}, {"testPassed": True}, {"testPassed": False}
    cases = [
        ("keyGen", D_AND_Z, {"ek": EK, "dk": DK}),
        ("encapsulation", {"ek": EK, "m": M}, {"c": C, "k": K}),
        ("decapsulation", {"dk": DK, "c": C}, {"k": K}),
        ("decapsulation", seed | D_AND_Z | {"c": C}, {"k": K}),
        ("decapsulation", seed | {"seed": COINS, "dk": WRONG_HASH, "c": C}, {"k": K}),
        ("encapsulationKeyCheck", {"ek": EK}, passed),
        ("encapsulationKeyCheck", {"ek": BLANK}, passed),
        ("encapsulationKeyCheck", {"ek": BEYOND_Q}, failed),
        ("encapsulationKeyCheck", {"ek": EK + b"\0"}, failed),
        ("decapsulationKeyCheck", {"dk": DK}, passed),
        ("decapsulationKeyCheck", seed | D_AND_Z, passed),
        ("decapsulationKeyCheck", {"dk": WRONG_HASH}, failed),
        ("decapsulationKeyCheck", {"keyFormat": "none"}, failed),
        ("keyGen", D_AND_Z, {"ek": EK, "dk": WRONG_HASH}),
    ]
    cases = [(SET | {"function": name} | given, answers) for name, given, answers in cases]
    output = check_file(projection(tmp_path, "ML-KEM", cases), status=1)
    assert "1 fail among 13 cases" in output
    assert "1 skipped: the file gives no key to check (1); 1 with a blank key" in output
    assert "tcId 14: dk differs from byte 1568 on" in output


def test_wycheproofs_verdicts_count_both_ways(tmp_path):
    encaps = {"type": "MLKEMEncapsTest", "ek": EK, "m": M, "c": C, "K": K, "result": "valid"}
    blank = dict(zip(("ek", "c", "K"), (BLANK, *oracle.encaps(SMALL, BLANK, M)), strict=True))
    cases = [
        encaps,
        encaps | blank,
        encaps | {"ek": BEYOND_Q, "result": "invalid"},
        encaps | {"ek": EK[1:], "result": "invalid"},
        encaps | {"type": "MLKEMTest", "seed": COINS},
        encaps | {"type": "MLKEMKeyGen", "seed": COINS, "dk": DK},
        encaps | {"type": "MLKEMDecapsValidationTest", "dk": WRONG_HASH, "result": "invalid"},
        encaps | {"parameterSet": "ML-KEM-256"},
        encaps | {"result": "invalid", "comment": "a \x1b[2J remark"},
        encaps | {"ek": BEYOND_Q},
    ]
    output = check_file(wycheproof(tmp_path, "ML-KEM", [SET | one for one in cases]), status=1)
    assert "2 fail among 8 cases" in output
    assert "1 skipped: ek has a length that the library's array cannot have (1)" in output
    assert "1 valid with a blank key, refused and then run through the bare algorithm" in output
    assert "1 skipped: the library has no ML-KEM-256 (1)" in output
    assert r"tcId 9 (a \x1b[2J remark): the device accepts it" in output
    assert "tcId 10: encaps_derand returns -2, though the case is valid" in output


def test_a_device_that_accepts_a_blank_key_fails(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(vectors, "is_weak", lambda polynomials, seed: True)
    case = SET | {"function": "encapsulation", "ek": EK, "m": M}, {"c": C, "k": K}
    path = projection(tmp_path, "ML-KEM", [case])
    assert runner(["--variant", "ref", "--kat-file", str(path)]) == 1
    assert "tcId 1: encaps accepts a blank key" in capsys.readouterr().out


def test_answers_to_some_of_the_sets_do_not_pass_for_the_whole(tmp_path):
    sets = ("ML-KEM-512", "ML-KEM-768")
    cases = [(D_AND_Z | {"parameterSet": name, "mode": "keyGen"}, {}) for name in sets]
    output = check_file(projection(tmp_path, "ML-KEM", cases), "mlkem512")
    assert "1 skipped: mlkem768 was not chosen (1)" in output
    assert [path.name for path in tmp_path.glob("exp*")] == ["expectedResults.partial.json"]


def test_text_files(tmp_path):
    wrong = [RSP | {"count": n, name: bytes(32)} for n, name in enumerate(("ss", "ss_n", "z"), 1)]
    cctv = saved(tmp_path, entries({"dk": DK, "c": C, "K": K}), "strcmp.txt")
    keys = saved(tmp_path, f"{BEYOND_Q.hex()}\n{EK.hex()}\n", "modulus.txt")
    more = "--kat-file", cctv, "--kat-file", keys
    output = check_file(saved(tmp_path, entries(RSP, *wrong)), *more, status=1)
    assert "3 fail among 4 cases" in output
    for said in ("12 (count = 1): ss differs", "(count = 2): ss_n differs", "3): sk differs"):
        assert said in output
    assert f"PASS qemu-f407 ref mlkem512: 1 cases of {cctv}" in output
    assert f"1 fail among 2 cases of {keys}, 0 skipped\nline 2: the device accepts it" in output


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (entries(RSP, RSP).rpartition("ss =")[0], "line 21: the entry is cut short: it has no ss"),
        (entries(RSP)[:-3], "ss has 31 bytes in place of 32"),
        (entries({"dk": DK, "c": C}), "line 1: k is missing"),
        (entries(RSP | {"sk": DK[1:]}), "sk has 1631 bytes: it is cut short, or not for ML-KEM"),
        (entries(RSP | {"msg": M[1:]}), "msg has 31 bytes in place of 32"),
        (f"{EK.hex()}\n{EK.hex()[1:]}", "line 2: key has an odd number of digits"),
    ],
    ids=range(6),
)
def test_a_damaged_text_file_is_refused_before_anything_runs(tmp_path, text, message):
    with pytest.raises(WrongCall, match=message):
        selection.read(saved(tmp_path, text))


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
