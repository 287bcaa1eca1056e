"""ML-DSA's cases in each kind of vector file, through the runner. The oracle makes them."""

import hashlib

import pytest

from crypto_sign.mldsa.tools import oracle
from crypto_sign.mldsa.tools.samples import out_of_range, signed
from crypto_sign.mldsa.tools.sets import SETS
from mupq.errors import WrongCall
from mupq.kat import selection
from mupq.kat.drbg import Drbg
from tests.support.runner import check_file, entries, projection, saved, wycheproof

PARAMS = SETS["mldsa44"]
ONE = signed(PARAMS, 1)
MU = oracle.mu(ONE.pk, ONE.m, ONE.ctx)
FORMATTED = bytes([0, len(ONE.ctx)]) + ONE.ctx + ONE.m
PREHASHED = bytes.fromhex("0100 0609608648016503040201") + hashlib.sha256(ONE.m).digest()
PURE = {"signatureInterface": "external", "preHash": "pure", "message": ONE.m, "context": ONE.ctx}
HASHED = PURE | {"preHash": "preHash", "hashAlg": "SHA2-256", "context": b""}
INTERNAL = {"signatureInterface": "internal", "externalMu": False, "message": FORMATTED}
SIGNING = {"parameterSet": "ML-DSA-44", "mode": "sigGen", "deterministic": False, "rnd": ONE.rnd}


def check(path, *flags, status):
    return check_file(path, *flags, variant="m4fspeed", status=status)


def entry(m, sig, **more):
    keys = {"count": 0, "xi": ONE.seed, "seed": bytes(48), "pk": ONE.pk, "sk": ONE.sk}
    return keys | {"msg": m, "mlen": len(m), "sm": sig + m, "smlen": len(sig + m)} | more


def test_every_interface_and_key_format_of_acvp(tmp_path):
    verifying, signing = SIGNING | {"mode": "sigVer", "pk": ONE.pk}, SIGNING | {"sk": ONE.sk}
    hashed = oracle.sign_formatted(PARAMS, ONE.sk, PREHASHED, bytes(32))
    cases = [
        (SIGNING | {"mode": "keyGen", "seed": ONE.seed}, {"pk": ONE.pk, "sk": ONE.sk}),
        (SIGNING | PURE | {"keyFormat": "seed", "seed": ONE.seed}, {"signature": ONE.sig}),
        (signing | HASHED | {"deterministic": True}, {"signature": hashed}),
        (verifying | HASHED | {"signature": hashed}, {"testPassed": True}),
        (verifying | HASHED | {"hashAlg": "MD5"}, {}),
    ]
    for message in (PURE, INTERNAL, INTERNAL | {"externalMu": True, "mu": MU}):
        cases.append((signing | message, {"signature": ONE.sig}))
        cases.append((verifying | message | {"signature": ONE.sig}, {"testPassed": True}))
        cases.append((verifying | message | {"signature": ONE.sig[1:]}, {"testPassed": False}))
    path = projection(tmp_path, "ML-DSA", cases)
    assert f"13 cases of {path}, 1 skipped: the runner has no hash MD5" in check(path, status=0)


def forgery():
    """With t1 = 1023 everywhere, z = 0 and no hints, w1 is 0."""
    pk, z = bytes(range(32)) + b"\xff" * 1280, sum(1 << 17 << 18 * i for i in range(1024))
    commitment = hashlib.shake_256(oracle.mu(pk, ONE.m, ONE.ctx) + bytes(768)).digest(32)
    return {"publicKey": pk, "sig": commitment + z.to_bytes(2304, "little") + bytes(84)}


def test_wycheproofs_verdicts_count_both_ways(tmp_path):
    good = {"msg": ONE.m, "ctx": ONE.ctx, "rnd": ONE.rnd, "sig": ONE.sig, "result": "valid"}
    good["publicKey"] = ONE.pk
    signing, verifying = good | {"type": "MlDsaSign"}, good | {"type": "MlDsaVerify"}
    cases = [
        signing | {"privateSeed": ONE.seed},
        signing | {"privateKey": ONE.sk, "msg": None, "mu": MU},
        signing | {"privateKey": out_of_range(PARAMS, ONE.sk, 0), "result": "invalid"},
        verifying,
        verifying | {"ctx": bytes(256), "result": "invalid"},
        verifying | {"result": "invalid"},
        verifying | {"msg": b""},
        signing | {"privateKey": ONE.sk, "rnd": None},
        verifying | forgery(),
        verifying | forgery() | {"msg": b"", "result": "invalid"},
    ]
    output = check(wycheproof(tmp_path, "ML-DSA-44", cases), status=1)
    assert "3 fail among 10 cases" in output
    assert "; 1 valid with a blank key" in output and "; 1 invalid with a blank key" in output
    assert "tcId 6: the device accepts it" in output
    assert "tcId 7: verify returns -4, though the case is valid" in output
    assert "tcId 8: sig differs" in output


def test_rsp_files_in_each_form(tmp_path):
    hedged = entry(ONE.m, ONE.sig, rng=ONE.rnd, ctx=ONE.ctx)
    hashed = oracle.sign_formatted(PARAMS, ONE.sk, PREHASHED, bytes(32))
    text = entries(
        hedged,
        hedged | entry(FORMATTED, ONE.sig),
        hedged | entry(ONE.m, hashed, ctx=b""),
        hedged | {"count": 3, "rng": bytes(range(32))},
        hedged | {"count": 4, "ctx": b"other"},
    )
    draw = Drbg(bytes(48)).draw
    pk, sk = oracle.keypair(PARAMS, draw(32))
    sig = oracle.sign_formatted(PARAMS, sk, b"\0\0", draw(32))
    nist = {"count": 0, "seed": bytes(48), "mlen": 0, "msg": b"\0", "pk": pk, "sk": sk, "sm": sig}
    more = saved(tmp_path, f"# ML-DSA-44\n\n{entries(nist)}", "PQCsignKAT_2560.rsp")
    output = check(saved(tmp_path, text), "--kat-file", more, status=1)
    assert "2 fail among 5 cases" in output and output.count("): sm differs") == 2
    forms = "1 hedged and pure; 1 hedged and internal; 1 deterministic and pre-hashed with SHA2-256"
    assert forms in output
    assert f"PASS qemu-f407 m4fspeed mldsa44: 1 cases of {more}, 0 skipped; 1 hedged" in output


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"rnd": bytes(33)}, "tcId 1: rnd has 33 bytes in place of 32"),
        ({"deterministic": "no"}, "tcId 1: deterministic is 'no'"),
        ({"context": bytes(256)}, "tcId 1: context has 256 bytes"),
        ({"mode": "sigGen "}, "tcId 1: the runner knows no mode 'sigGen '"),
        ({"keyFormat": "seed"}, "tcId 1: seed is missing"),
        ({"parameterSet": None}, "tcId 1: parameterSet is missing"),
    ],
)
def test_a_damaged_prompt_is_refused_before_anything_runs(tmp_path, change, message):
    case = SIGNING | HASHED | {"sk": ONE.sk} | change
    with pytest.raises(WrongCall, match=message):
        selection.read(projection(tmp_path, "ML-DSA", [(case, {})]))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"sm": b"", "smlen": 0}, "sm is empty, so there is nothing to check"),
        ({"sm": b"", "smlen": ""}, "smlen is cut short"),
        ({"sk": ONE.sk[32:]}, "they are cut short, or not for ML-DSA"),
        ({"mlen": 1}, r"line 1 \(count = 0\): msg has \d+ bytes in place of 1"),
        ({"sm": ONE.sig}, "sm has 2420 bytes in place of"),
    ],
)
def test_a_damaged_rsp_file_is_refused_before_anything_runs(tmp_path, change, message):
    with pytest.raises(WrongCall, match=message):
        selection.read(saved(tmp_path, entries(entry(ONE.m, ONE.sig) | change)))
