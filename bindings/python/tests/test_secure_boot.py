"""examples/secure_boot: the command signs, and a bootloader in QEMU verifies."""

import re
import subprocess
import sys

import pytest
from cryptography.hazmat.primitives.asymmetric.mldsa import MLDSA44PrivateKey, MLDSA65PrivateKey
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    load_pem_private_key,
)

from mupq import elf
from mupq.catalogue import ROOT
from tests.support.machines import flipped
from tests.support.package import needs_openssl

FOLDER = ROOT / "examples" / "secure_boot"
RAM_BYTES, HEADER_BYTES = 192 * 1024, 4096
BOOTED = 0, "bootloader: the signature is good\napplication: running\n"


def run(*command):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    done = subprocess.run(command, text=True, timeout=600, **streams)
    return done.returncode, done.stdout


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return tmp_path_factory.mktemp("boot")


@pytest.fixture(scope="module")
def boot(out, site):
    def boot(*settings):
        command = f"SABER_KEM=PYTHONPATH={site} {sys.executable} -m saber_kem"
        return run("make", "-s", "-C", FOLDER, "run", f"OUT={out}", command, *settings)

    assert boot() == BOOTED
    return boot


def assert_refused(boot, out, image, reason):
    (out / "other").write_bytes(image)
    status, output = boot(f"IMAGE={out / 'other'}")
    assert status != 0 and f"bootloader: {reason}" in output and "running" not in output


def signed(key, application):
    """An image as a vendor's own tool lays it out."""
    header = len(application).to_bytes(4, "little") + key.sign(application, b"boot")
    return header.ljust(HEADER_BYTES, b"\xff") + application


def test_the_last_bit_of_an_image_beyond_ram_counts(boot, out):
    image = (out / "application.signed").read_bytes()
    assert len(image) > RAM_BYTES
    assert_refused(boot, out, flipped(image, 8 * len(image) - 1), "the signature is bad")


def test_the_bootloader_links_the_verifier_alone(boot, out):
    names = {one.name for one in elf.symbols(out / "bootloader.elf") if one.is_function}
    assert "mldsa65_verify_mu_twice" in names
    assert [name for name in names if re.search(r"_sign(_|$)|secret", name)] == []
    assert "vendor_public_key[1952]" in (out / "vendor_key.c").read_text()


def test_an_image_that_cryptography_signed_boots(boot, out):
    key = load_pem_private_key((out / "vendor.pem").read_bytes(), None)
    (out / "theirs").write_bytes(signed(key, (out / "application.bin").read_bytes()))
    assert boot(f"IMAGE={out / 'theirs'}") == BOOTED


@needs_openssl
def test_from_openssls_key_to_the_application(boot, out):
    assert run("openssl", "genpkey", "-algorithm", "ML-DSA-65", "-out", out / "theirs.pem")[0] == 0
    assert boot(f"KEY={out / 'theirs.pem'}") == BOOTED


@pytest.mark.whole
def test_an_erased_slot_a_cut_image_and_another_vendor_are_refused(boot, out):
    assert_refused(boot, out, b"\xff" * HEADER_BYTES, "the slot holds no image")
    image = signed(MLDSA65PrivateKey.generate(), (out / "application.bin").read_bytes())
    assert_refused(boot, out, image[:HEADER_BYTES], "the signature is bad")
    assert_refused(boot, out, image, "the signature is bad")


@pytest.mark.whole
def test_a_wrong_key_or_application_is_named(boot, out):
    key = MLDSA44PrivateKey.generate()
    (out / "44.der").write_bytes(
        key.private_bytes(Encoding.DER, PrivateFormat.PKCS8, NoEncryption())
    )
    assert "is an ML-DSA-44 secret key" in boot(f"KEY={out / '44.der'}")[1]
    for size in (0, 380 * 1024 + 1):
        (out / "odd").write_bytes(bytes(size))
        status, output = boot(f"BINARY={out / 'odd'}")
        assert status != 0 and "have at most 380 KB" in output


def test_the_example_needs_nothing_installed(tmp_path):
    settings = f"OUT={tmp_path}", f"PYTHON={sys.executable}"
    assert run("make", "-s", "-C", FOLDER, "run", *settings) == BOOTED
