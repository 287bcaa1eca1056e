"""RSA's cases in ACVP's and Wycheproof's files, through the runner. `cryptography` makes them."""

import hashlib
import json
from functools import cache

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import padding, rsa

from crypto_core.bigmod.tools.keys import Key, seeded_key
from mupq.errors import WrongCall
from mupq.kat import selection
from tests.support.runner import acvp, check_file, projection, saved, wycheproof

KEY = seeded_key(2048)
WIDE = Key(KEY.p, KEY.q, 2**61 - 1)  # NIST's server draws exponents of up to 64 bits
SHA256, V15 = hashes.SHA256(), padding.PKCS1v15()
PSS = padding.PSS(padding.MGF1(SHA256), 32)
OAEP = padding.OAEP(padding.MGF1(SHA256), SHA256, b"label")
SIGNING = {"modulo": 2048, "hashAlg": "SHA2-256", "saltLen": 32, "message": "ab"}


def check(path, status=0):
    return check_file(path, variant="m4fast", status=status)


@cache
def theirs(key=KEY):
    crt = key.d % (key.p - 1), key.d % (key.q - 1), pow(key.q, -1, key.p)
    numbers = rsa.RSAPrivateNumbers(key.p, key.q, key.d, *crt, rsa.RSAPublicNumbers(key.e, key.n))
    return numbers.private_key(unsafe_skip_rsa_key_validation=True)


def numbers(key, *names):
    return {name: f"{getattr(key, name):X}" for name in ("n", "e", *names)}


def wycheproof_cases(right, wrong):
    public = {"modulus": f"00{KEY.n:x}", "publicExponent": "010001"}
    case = {"keySize": 2048, "sha": "SHA-256", "mgfSha": "SHA-256", "sLen": 32, "msg": right}
    case |= {"publicKey": public, "privateKey": public | {"privateExponent": f"{KEY.d:x}"}}
    case |= {"label": b"label", "result": "valid"}
    for kind, how in (("RsassaPssVerify", PSS), ("RsassaPkcs1Verify", V15)):
        case |= {"type": kind, "sig": theirs().sign(b"\xab", how, SHA256)}
        yield from (dict(case), case | {"msg": wrong, "result": "invalid"})
    yield case | {"type": "RsassaPkcs1Generate"}
    for kind, how in (("RsaesPkcs1Decrypt", V15), ("RsaesOaepDecrypt", OAEP)):
        case |= {"type": kind, "ct": theirs().public_key().encrypt(b"\xab", how)}
        yield dict(case)
    yield case | {"label": b"label" if wrong == "ab" else b"", "result": "invalid"}


def test_wycheproofs_verdicts_count_both_ways(tmp_path):
    assert "8 cases" in check(wycheproof(tmp_path, "RSA", wycheproof_cases("ab", "ac")))
    output = check(wycheproof(tmp_path, "RSA", wycheproof_cases("ac", "ab")), status=1)
    assert "8 fail among 8 cases" in output and "tcId 2: the device accepts it" in output


def test_acvps_verification_and_primitives(tmp_path):
    cases = []
    for key, kind, how, name, function in (
        (KEY, "pkcs1v1.5", V15, "SHA2-256", SHA256),
        (KEY, "pkcs1v1.5", V15, "SHA-1", hashes.SHA1()),
        (WIDE, "pkcs1v1.5", V15, "SHA3-384", hashes.SHA3_384()),
        (WIDE, "pss", PSS, "SHA2-256", SHA256),
    ):
        given = SIGNING | numbers(key) | {"mode": "sigVer", "sigType": kind, "hashAlg": name}
        given["signature"] = theirs(key).sign(b"\xab", how, function)
        cases += [(given, {"testPassed": True}), (given | {"message": ""}, {"testPassed": False})]
    cases.append((given | {"sigType": "ansx9.31"}, {}))
    signing = numbers(KEY, "p", "q") | {"mode": "signaturePrimitive"}
    decrypting = numbers(WIDE, "d") | {"mode": "DecryptionPrimitive"}
    cases += [
        (signing | {"message": f"{pow(5, KEY.e, KEY.n):x}"}, {"signature": "05"}),
        (signing | {"message": f"{KEY.n:x}"}, {"testPassed": False}),
        (decrypting | {"ct": f"{pow(7, WIDE.e, KEY.n):x}"}, {"testPassed": True, "pt": "0007"}),
        (decrypting | {"ct": f"{KEY.n - 1:x}"}, {"testPassed": False}),
        (SIGNING | {"mode": "keyGen"}, {}),
        (signing | {"message": "01"}, {"testPassed": True, "signature": "02"}),
    ]
    output = check(projection(tmp_path, "RSA", cases), status=1)
    assert "1 fail among 13 cases" in output and "tcId 15: signature differs" in output
    assert "withdrew (1); the library makes no RSA keys (1); 5 powers by" in output


def test_acvps_signing_is_answered_with_a_new_key_and_a_files_signatures_are_verified(tmp_path):
    case = SIGNING | {"mode": "sigGen", "sigType": "pss"}
    shake = case | {"hashAlg": "SHAKE-128", "maskFunction": "shake-128", "saltLen": 0}
    prompt = saved(tmp_path, acvp("RSA", [(case, {}), (shake, {})])["prompt.json"], "prompt.json")
    assert "PASS" not in check(prompt)
    results = tmp_path / "expectedResults.json"
    groups = json.loads(results.read_text())["testGroups"]
    n, e = (int(groups[0][name], 16) for name in "ne")
    first, second = (bytes.fromhex(group["tests"][0]["signature"]) for group in groups)
    rsa.RSAPublicNumbers(e, n).public_key().verify(first, b"\xab", PSS, SHA256)
    seed = hashlib.shake_128(bytes(8) + hashlib.shake_128(b"\xab").digest(32)).digest(32)
    masked = int.from_bytes(hashlib.shake_128(seed).digest(223)) % 2**1783 ^ 1
    assert pow(int.from_bytes(second), e, n).to_bytes(256) == masked.to_bytes(223) + seed + b"\xbc"
    results.write_text(results.read_text().replace(first.hex().upper(), second.hex()))
    output = check(prompt, status=1)
    assert "1 fail among 2" in output and "tcId 1: the device's result is no encoding" in output


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"n": "1" + "f" * 512}, "the modulus has 2049 bits"),
        ({"message": "a"}, "message is not hex"),
        ({"e": "0"}, "the public exponent is zero"),
        ({"mode": "signaturePrimitive", "d": "3"}, "this is no RSA key"),
        ({"mode": "sigGen", "saltLen": 300}, "do not fit below the modulus"),
        ({"modulo": 8192}, "the library has no RSA of 8192 bits"),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, change, cause):
    case = SIGNING | numbers(KEY) | {"mode": "sigVer", "sigType": "pss", "signature": "00"}
    with pytest.raises(WrongCall, match=cause):
        selection.read(projection(tmp_path, "RSA", [(case | change, {"testPassed": False})]))
