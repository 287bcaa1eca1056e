"""The package's calls, against the oracles and `cryptography`, and the ways to install it."""

import io
import os
import re
import shutil
import sys
import tracemalloc

import pytest
from cryptography.hazmat.primitives.asymmetric import mldsa

from crypto_kem.mlkem.tools import oracle as mlkem_oracle
from crypto_kem.mlkem.tools.sets import SETS as MLKEM
from crypto_kem.saber.tools import oracle as saber_oracle
from crypto_kem.saber.tools.sets import SETS as SABER
from crypto_sign.mldsa.tools import oracle as mldsa_oracle
from crypto_sign.mldsa.tools.sets import SETS as MLDSA
from mupq.catalogue import ROOT
from mupq.library import run_tool
from tests.support.machines import flipped
from tests.support.package import PIP, python

COINS = bytes(range(96))


@pytest.mark.parametrize("title", [*SABER, *MLKEM])
def test_a_kem_gives_the_oracles_answers(saber_kem, title):
    oracle, params = (
        (saber_oracle, SABER[title]) if title in SABER else (mlkem_oracle, MLKEM[title])
    )
    kem = getattr(saber_kem, title)
    kem.self_test()
    pk, sk = oracle.keypair(params, COINS[: kem.seed_bytes])
    ct, ss = oracle.encaps(params, pk, COINS[:32])
    assert kem.keypair(COINS[: kem.seed_bytes]) == (pk, sk) and kem.public_key(sk) == pk
    for key in (bytearray(pk), kem.expand_public(pk)):
        assert kem.encaps(key, COINS[:32]) == (ct, ss) and kem.encaps(key) != kem.encaps(key)
    with kem.expand_secret(sk) as key:
        assert kem.decaps(ct, key) == kem.decaps(memoryview(ct), sk) == ss
    with pytest.raises(saber_kem.CorruptKeyError):
        kem.decaps(ct, key)
    assert kem.keypair() != kem.keypair()


@pytest.mark.parametrize("title", MLDSA)
def test_signatures_agree_with_the_oracle_and_with_cryptography(saber_kem, title):
    dsa, message, context = getattr(saber_kem, title), COINS * 1500, b"boot"
    dsa.self_test()
    theirs = getattr(mldsa, f"{title.upper()}PrivateKey").from_seed_bytes(COINS[:32])
    pk, sk = dsa.keypair(COINS[:32])
    assert pk == dsa.public_key(sk) == theirs.public_key().public_bytes_raw()
    fixed = mldsa_oracle.sign_formatted(MLDSA[title], sk, b"\0\4boot" + message, bytes(32))
    for sign in (
        lambda **how: dsa.sign(message, sk, context, **how),
        lambda **how: dsa.sign(message, dsa.expand_secret(sk), context=context, **how),
        lambda **how: dsa.sign_file(io.BytesIO(message), sk, context, **how),
    ):
        assert sign(deterministic=True) == fixed and sign() != sign()
        theirs.public_key().verify(sign(), message, context)
    good = theirs.sign(message, context)
    for verify in (
        lambda sig, m, ctx: dsa.verify(sig, m, pk, context=ctx),
        lambda sig, m, ctx: dsa.verify(sig, m, dsa.expand_public(pk), ctx),
        lambda sig, m, ctx: dsa.verify_file(sig, io.BytesIO(m), pk, ctx),
    ):
        verify(good, message, context)
        for bad in (flipped(good, 9), good[:-1], good + b"\0", b""):
            with pytest.raises(saber_kem.SignatureError):
                verify(bad, message, context)
        for other in ((message[:-1], context), (message, b"")):
            with pytest.raises(saber_kem.SignatureError):
                verify(good, *other)
    theirs.public_key().verify(dsa.sign(b"", sk), b"")


def test_a_file_is_signed_and_verified_in_constant_memory(saber_kem, tmp_path):
    dsa = saber_kem.mldsa44
    pk, sk = dsa.keypair()
    with (tmp_path / "large").open("w+b") as file:
        file.truncate(1 << 23)
        tracemalloc.start()
        signature = dsa.sign_file(file, sk)
        file.seek(0)
        dsa.verify_file(signature, file, pk)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert peak < 1 << 19
    dsa.verify(signature, bytes(1 << 23), pk)


def test_a_stream_that_does_not_wait_is_not_taken_to_have_ended(saber_kem):
    read_end, write_end = os.pipe()
    os.set_blocking(read_end, False)
    os.write(write_end, b"the first half")
    with open(read_end, "rb") as file, open(write_end), pytest.raises(BlockingIOError):
        saber_kem.mldsa44.sign_file(file, saber_kem.mldsa44.keypair()[1])


@pytest.mark.parametrize(
    ("call", "error"),
    [
        ("saber.encaps(bytes(991))", "LengthError: a Saber public key has 992 bytes, not 991"),
        ("saber.decaps(bytes(2304), bytes(1088))", "LengthError: a Saber ciphertext has 1088"),
        ("saber.decaps(bytes(1088), bytes(2304))", "CorruptKeyError: the Saber key is corrupt"),
        ("saber.encaps(b'1234' * 248, bytes(32))", "CorruptKeyError"),
        ("saber.encaps(992)", "TypeError"),
        ("saber.encaps('a' * 992)", "TypeError"),
        ("mlkem768.encaps(bytes(1184))", "CorruptKeyError: the ML-KEM-768 key is corrupt"),
        ("mlkem768.expand_public(bytes(1184))", "CorruptKeyError"),
        ("mlkem768.keypair(bytes(32))", "LengthError: an ML-KEM-768 seed has 64 bytes, not 32"),
        ("mlkem768.encaps(saber.expand_public(saber.keypair()[0]))", "is no ML-KEM-768 key"),
        ("saber.encaps(saber.expand_secret(saber.keypair()[1]))", "TypeError"),
        ("mldsa44.sign(b'', bytes(2560))", "CorruptKeyError"),
        ("mldsa44.sign('text', mldsa44.keypair()[1])", "TypeError"),
        ("mldsa44.sign(b'', mldsa44.keypair()[1], bytes(256))", "LengthError: a context has at"),
        ("mldsa44.verify(bytes(2420), b'', bytes(1312))", "CorruptKeyError"),
    ],
)
def test_the_package_names_what_is_wrong(saber_kem, call, error):
    with pytest.raises((saber_kem.SaberError, TypeError)) as raised:
        eval(call, dict(vars(saber_kem)))
    assert error in raised.exconly()


def test_the_manuals_code_and_commands(site, command, tmp_path):
    page = (ROOT / "docs/use/gateway.md").read_text()
    done = python(site, "-c", re.search(r"```python\n(.*?)```", page, re.S)[1])
    assert (done.returncode, done.stderr) == (0, "")
    said = [command(*line.split()) for line in re.findall(r"^    saber-kem ([^#\n]*)", page, re.M)]
    assert (tmp_path / "sent.hex").read_text() == (tmp_path / "received.hex").read_text()
    assert said[-1] == "The ML-DSA-65 signature is good.\n"


def test_the_package_is_typed_and_asks_for_what_it_imports(site):
    assert (site / "saber_kem" / "py.typed").exists()
    assert "Requires-Dist: pyasn1" in next(site.glob("*.dist-info/METADATA")).read_text()


def test_the_python_gateway_agrees_with_the_device(site, tmp_path):
    example = ROOT / "examples" / "key_exchange"
    settings = [f"OUT={tmp_path}", f"PYTHON=env PYTHONPATH={site} {sys.executable}"]
    said = run_tool(["make", "-s", "-C", example, "run-python", *settings])
    assert "proved that it holds the same session key" in said


@pytest.mark.whole
@pytest.mark.parametrize("way", ["git", "folder", "wheel"])
def test_pip_installs_it(package, tmp_path, way):
    shutil.unpack_archive(package, tmp_path / "with spaces")
    (clone,) = (tmp_path / "with spaces").iterdir()
    git = ["git", "-C", clone, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for arguments in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Import"]):
        run_tool([*git, *arguments])
    source = f"git+{clone.as_uri()}" if way == "git" else clone
    if way == "wheel":
        run_tool([*PIP[:3], "wheel", *PIP[4:], "-w", tmp_path, clone])
        (source,) = tmp_path.glob("*.whl")
    run_tool([*PIP, "--target", tmp_path / "site", source])
    script = "from saber_kem.keys import SETS; [one.self_test() for one in SETS.values()]"
    done = python(tmp_path / "site", "-c", script)
    assert (done.returncode, done.stderr) == (0, "")
