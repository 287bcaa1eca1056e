"""examples/secure_boot: `cryptography` signs, and a bootloader in QEMU verifies."""

import subprocess
import sys

import pytest

from mupq import elf
from mupq.catalogue import ROOT
from tests.support.machines import flipped

FOLDER = ROOT / "examples" / "secure_boot"
RAM_BYTES, HEADER_BYTES = 192 * 1024, 4096


def run(*command):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    done = subprocess.run(command, text=True, timeout=600, **streams)
    return done.returncode, done.stdout


def boot(out, *settings):
    return run(
        "make", "-s", "-C", FOLDER, "run", f"OUT={out}", f"PYTHON={sys.executable}", *settings
    )


def tool(*arguments):
    return run(sys.executable, FOLDER / "sign.py", *arguments)


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    out = tmp_path_factory.mktemp("boot")
    assert boot(out) == (0, "bootloader: the signature is good\napplication: running\n")
    return out


def assert_refused(out, image, reason):
    (out / "other").write_bytes(image)
    status, output = boot(out, f"IMAGE={out / 'other'}")
    assert status != 0 and f"bootloader: {reason}" in output and "running" not in output


def test_the_last_bit_of_an_image_beyond_ram_counts(out):
    image = (out / "application.signed").read_bytes()
    assert len(image) > RAM_BYTES
    assert_refused(out, flipped(image, 8 * len(image) - 1), "the signature is bad")


def test_the_bootloader_links_the_verifier_alone(out):
    names = {one.name for one in elf.symbols(out / "bootloader.elf") if one.is_function}
    assert "mldsa65_verify_mu" in names
    assert [name for name in names if "sign" in name or "secret" in name] == []


@pytest.mark.whole
def test_an_erased_slot_a_cut_image_and_another_vendor_are_refused(out):
    assert_refused(out, b"\xff" * HEADER_BYTES, "the slot holds no image")
    assert_refused(out, (out / "application.signed").read_bytes()[:HEADER_BYTES], "the signature")
    assert tool("keygen", out / "other.pem")[0] == 0
    assert tool("sign", out / "other.pem", out / "application.bin", out / "foreign")[0] == 0
    assert_refused(out, (out / "foreign").read_bytes(), "the signature is bad")


@pytest.mark.whole
def test_the_tool_keeps_the_key_and_names_what_is_wrong(out):
    key, image, empty = out / "vendor.pem", out / "application.bin", out / "empty"
    before = key.read_bytes()
    empty.touch()
    for arguments, message in [
        (("keygen", key), "File exists"),
        (("sign", key, image, key), "would be lost"),
        (("sign", image, key, empty), "is no private key"),
        (("sign", key, empty, out / "unwritten"), "has 0 bytes"),
    ]:
        status, output = tool(*arguments)
        assert status == 1 and message in output
    assert (key.read_bytes(), key.stat().st_mode & 0o777) == (before, 0o600)
    (out / "windows.pem").write_bytes(b"\xef\xbb\xbf" + before.replace(b"\n", b"\r\n"))
    assert tool("embed", out / "windows.pem", out / "key.c") == (0, "")
    assert (out / "key.c").read_text() == (out / "vendor_key.c").read_text()
