"""Files in Wycheproof's formats, made with `cryptography`, through test.py in QEMU."""

import json
from functools import cache

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import padding, rsa

from crypto_core.bigmod.tools.keys import E, seeded_key
from tests.runner_support import run

PSS = padding.PSS(padding.MGF1(hashes.SHA256()), 32)
KEY = seeded_key(2048)
NUMBERS = {"modulus": f"00{KEY.n:x}", "publicExponent": "010001"}


@cache
def signature(scheme="v1.5"):
    crt = KEY.d % (KEY.p - 1), KEY.d % (KEY.q - 1), pow(KEY.q, -1, KEY.p)
    theirs = rsa.RSAPrivateNumbers(KEY.p, KEY.q, KEY.d, *crt, rsa.RSAPublicNumbers(E, KEY.n))
    how = PSS if scheme == "pss" else padding.PKCS1v15()
    return theirs.private_key().sign(b"\xab", how, hashes.SHA256()).hex()


def write(path, *tests):
    """Each test is a type, a message, a signature and a verdict."""
    common = {"keySize": 2048, "sha": "SHA-256", "mgfSha": "SHA-256", "sLen": 32}
    common |= {"publicKey": NUMBERS, "privateKey": NUMBERS | {"privateExponent": f"{KEY.d:0512x}"}}
    groups = [
        common | {"type": kind, "tests": [{"tcId": n, "msg": msg, "sig": sig, "result": verdict}]}
        for n, (kind, msg, sig, verdict) in enumerate(tests, 1)
    ]
    path.write_text(json.dumps({"algorithm": "RSASSA", "testGroups": groups}))
    return "test.py", "--variant", "m4fast", "--kat-file", path


def cases(right, wrong):
    for kind, sig in (("RsassaPkcs1Verify", signature()), ("RsassaPssVerify", signature("pss"))):
        yield kind, right, sig, "valid"
        yield kind, wrong, sig, "invalid"
    yield "RsassaPkcs1Generate", right, signature(), "valid"


def test_right_cases_pass_and_others_are_counted(tmp_path):
    more = ("RsassaPkcs1Verify", "ab", "", "invalid"), ("RsaesOaepDecrypt", "", "", "valid")
    output = run(*write(tmp_path / "rsa.json", *cases("ab", "ac"), *more))
    assert "bigmod2048: 6 cases" in output
    assert "1 skipped: the padding of RsaesOaepDecrypt" in output


def test_every_wrong_case_is_named(tmp_path):
    output = run(*write(tmp_path / "rsa.json", *cases("ac", "ab")), status=1)
    assert "5 fail among 5 cases" in output
    assert "tcId 2: the device accepts it" in output


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [('"00', '"01', "the modulus has 2049 bits"), ('"ab"', '"a"', "msg is not hex")],
)
def test_a_damaged_file_is_refused(tmp_path, old, new, cause):
    command = write(file := tmp_path / "rsa.json", *cases("ab", "ac"))
    file.write_text(file.read_text().replace(old, new))
    assert cause in run(*command, status=2)
