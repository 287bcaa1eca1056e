"""examples/mbedtls: Mbed TLS pads, bigmod computes, and `cryptography` is the other end."""

import hashlib
import subprocess

import pytest
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa

from mupq.catalogue import ROOT
from mupq.library import Build, run_tool

SHA256 = hashes.SHA256()
PSS = padding.PSS(padding.MGF1(SHA256), 32)
OAEP = padding.OAEP(padding.MGF1(SHA256), SHA256, None)
DIGEST = hashlib.sha256(b"image").digest()
REFUSING = "int bigmod2048_rsa_public() { return -2; } int bigmod2048_rsa_private() { return -2; }"


@pytest.fixture(scope="module")
def key():
    return rsa.generate_private_key(65537, 2048)


def tool(folder, key, library):
    forms = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    (folder / "key.pem").write_bytes(key.private_bytes(*forms, serialization.NoEncryption()))
    sources = sorted((ROOT / "examples/mbedtls").glob("*.c"))
    flags = "-Wall", "-Werror", f"-I{ROOT / 'crypto_core'}"
    run_tool(["cc", *flags, *sources, library, "-lmbedcrypto", "-o", folder / "rsa_tool"])

    def run(action, data):
        command = [folder / "rsa_tool", folder / "key.pem", action]
        done = subprocess.run(command, input=data, capture_output=True, check=False)
        return None if done.returncode else done.stdout

    return run


def test_pss_and_oaep_both_ways(tmp_path, key):
    run = tool(tmp_path, key, Build("ref", core="host", scheme="bigmod").library())
    key.public_key().verify(run("sign", DIGEST), b"image", PSS, SHA256)
    assert run("verify", DIGEST + key.sign(b"image", PSS, SHA256)) == b""
    assert run("verify", DIGEST + key.sign(b"other", PSS, SHA256)) is None
    assert key.decrypt(run("encrypt", b"secret"), OAEP) == b"secret"
    assert run("decrypt", key.public_key().encrypt(b"secret", OAEP)) == b"secret"


def test_it_is_bigmod_that_computes(tmp_path, key):
    (tmp_path / "refusing.c").write_text(REFUSING)
    run = tool(tmp_path, key, tmp_path / "refusing.c")
    assert run("sign", DIGEST) is run("encrypt", b"secret") is None
