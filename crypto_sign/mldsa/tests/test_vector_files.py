"""ACVP and Wycheproof files through the runner. The oracle makes small ones, in their shapes."""

import hashlib
import json

import pytest

from crypto_sign.mldsa.tools import oracle
from crypto_sign.mldsa.tools.samples import out_of_range, signed
from crypto_sign.mldsa.tools.sets import SETS
from mupq.errors import WrongCall
from mupq.kat import selection
from tests.runner_support import run, saved

PARAMS = SETS["mldsa44"]
ONE = signed(PARAMS, 1)
MU = oracle.mu(ONE.pk, ONE.m, ONE.ctx)
SHA256_OID = bytes.fromhex("0609608648016503040201")
PREHASHED = bytes([1, 0]) + SHA256_OID + hashlib.sha256(ONE.m).digest()
PURE = {"signatureInterface": "external", "preHash": "pure", "message": ONE.m, "context": ONE.ctx}
INTERNAL = {"signatureInterface": "internal", "externalMu": False}
MESSAGES = [
    PURE,
    INTERNAL | {"message": bytes([0, len(ONE.ctx)]) + ONE.ctx + ONE.m},
    INTERNAL | {"externalMu": True, "mu": MU},
]


def text(document):
    return json.dumps(document, default=lambda data: data.hex().upper())


def acvp_cases():
    """Mode, inputs and answers."""
    yield "keyGen", {"seed": ONE.seed}, {"pk": ONE.pk, "sk": ONE.sk}
    hedged, public = {"deterministic": False, "rnd": ONE.rnd, "sk": ONE.sk}, {"pk": ONE.pk}
    for message in MESSAGES:
        yield "sigGen", message | hedged, {"signature": ONE.sig}
        yield "sigVer", message | public | {"signature": ONE.sig}, {"testPassed": True}
        yield "sigVer", message | public | {"signature": ONE.sig[1:]}, {"testPassed": False}
    hashed = PURE | {"preHash": "preHash", "hashAlg": "SHA2-256", "context": b""}
    sig = oracle.sign_formatted(PARAMS, ONE.sk, PREHASHED, bytes(32))
    yield "sigGen", hashed | {"deterministic": True, "sk": ONE.sk}, {"signature": sig}
    yield "sigVer", hashed | {"hashAlg": "MD5"} | public, {}


def acvp():
    prompt, results, head = [], [], {"vsId": 7, "algorithm": "ML-DSA", "revision": "FIPS204"}
    for n, (mode, inputs, answers) in enumerate(acvp_cases(), 1):
        group = {"tgId": n, "parameterSet": "ML-DSA-44", "mode": mode}
        prompt.append(group | {"tests": [{"tcId": n} | inputs]})
        results.append({"tgId": n, "tests": [{"tcId": n} | answers]})
    return text(head | {"testGroups": prompt}), text(head | {"testGroups": results})


def check(path, status=0):
    return run("test.py", "--variant", "m4fspeed", "--kat-file", path, status=status)


def test_every_interface_of_acvp(tmp_path):
    prompt, results = acvp()
    saved(tmp_path, results, "expectedResults.json")
    path = saved(tmp_path, prompt, "prompt.json")
    assert f"11 cases of {path}, 1 skipped: this Python has no hash MD5" in check(path)


def test_wycheproofs_verdicts_count_both_ways(tmp_path):
    good = {"msg": ONE.m, "ctx": ONE.ctx, "rnd": ONE.rnd, "sig": ONE.sig, "result": "valid"}
    signing, verifying = {"type": "MlDsaSign"}, {"type": "MlDsaVerify", "publicKey": ONE.pk}
    cases = [
        (signing | {"privateSeed": ONE.seed}, good),
        (signing | {"privateKey": ONE.sk}, good | {"msg": None, "mu": MU}),
        (signing | {"privateKey": out_of_range(PARAMS, ONE.sk, 0)}, good | {"result": "invalid"}),
        (verifying, good),
        (verifying, good | {"ctx": bytes(256), "result": "invalid"}),
        (verifying, good | {"result": "invalid"}),
        (verifying, good | {"msg": b""}),
        (signing | {"privateKey": ONE.sk}, good | {"rnd": None}),
    ]
    groups = [group | {"tests": [{"tcId": n} | one]} for n, (group, one) in enumerate(cases, 1)]
    document = text({"algorithm": "ML-DSA-44", "testGroups": groups})
    output = check(saved(tmp_path, document, "any name"), status=1)
    assert "3 fail among 8 cases" in output
    assert "tcId 6: the device accepts it" in output
    assert "tcId 7: verify returns -4, though the case is valid" in output
    assert "tcId 8: sig differs" in output


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"rnd": "', '"rnd": "00', "tcId 2: rnd has 33 bytes in place of 32"),
        ('"deterministic": false', '"deterministic": "no"', "tcId 2: deterministic is 'no'"),
        ('"context": ""', f'"context": "{"00" * 256}"', "tcId 11: context has 256 bytes"),
    ],
    ids=["rnd", "deterministic", "context"],
)
def test_a_damaged_prompt_is_refused_before_anything_runs(tmp_path, old, new, message):
    with pytest.raises(WrongCall, match=message):
        selection.read(saved(tmp_path, acvp()[0].replace(old, new), "prompt.json"))
