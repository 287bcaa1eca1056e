"""The package and its command, installed by pip from the source package, away from the checkout."""

import json
import os
import re
import subprocess
import sys
import tarfile

import pytest

from crypto_kem.saber.tests.exchanges import each_set, exchange
from crypto_kem.saber.tools.sets import SETS
from mupq.catalogue import ROOT
from mupq.library import run_tool

SABER = exchange(SETS["saber"])
PIP = [sys.executable, "-m", "pip", "install", "-q", "--no-build-isolation", "--no-index"]


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    run_tool(["make", "-s", "dist", f"BUILD={folder}"])
    return next((folder / "dist").iterdir())


@pytest.fixture(scope="module")
def site(package):
    run_tool([*PIP, "--target", package.with_name("site"), package])
    return package.with_name("site")


def python(site, *arguments, **options):
    environment = os.environ | {"PYTHONPATH": str(site)}
    options = {"cwd": site.parent, "text": True} | options
    return subprocess.run(
        [sys.executable, *arguments], env=environment, capture_output=True, **options
    )


@pytest.fixture
def command(site, tmp_path):
    def run(*arguments, status=0, **options):
        done = python(site, site / "bin" / "saber-kem", *arguments, cwd=tmp_path, **options)
        assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
        return done.stderr if status else done.stdout

    return run


@each_set
def test_the_package_gives_the_oracles_answers(site, params):
    known = exchange(params)
    script = f"""
import json
from saber_kem import {params.name} as kem
kem.self_test()
pk, sk = kem.keypair({known.keypair_coins})
ct, ss = kem.encaps(bytearray(pk), {known.encaps_coins})
assert kem.keypair() != kem.keypair() and kem.encaps(pk) != kem.encaps(pk)
print(json.dumps([one.hex() for one in (kem.public_key(sk), sk, ct, ss, kem.decaps(ct, sk))]))
"""
    wanted = [one.hex() for one in (known.pk, known.sk, known.ct, known.ss, known.ss)]
    assert json.loads(python(site, "-c", script).stdout) == wanted
    assert (site / "saber_kem" / "py.typed").exists()


@pytest.mark.parametrize(
    ("call", "error"),
    [
        ("encaps(bytes(991))", "LengthError: a Saber public key has 992 bytes, not 991"),
        ("decaps(bytes(2304), bytes(1088))", "LengthError: a Saber ciphertext has 1088 bytes"),
        ("decaps(bytes(1088), bytes(2304))", "CorruptKeyError: the Saber key is corrupt"),
        ("encaps(992)", "TypeError"),
        ("encaps('a' * 992)", "TypeError"),
    ],
)
def test_the_package_names_what_is_wrong(site, call, error):
    assert error in python(site, "-c", f"from saber_kem import saber; saber.{call}").stderr


@pytest.mark.parametrize(
    ("suffix", "name"), [("bin", "saber"), ("hex", "lightsaber"), ("c", "firesaber")]
)
def test_an_exchange_through_files(command, tmp_path, suffix, name):
    pk, sk, ct, sent, got = (f"{stem}.{suffix}" for stem in ("pk", "sk", "ct", "sent", "got"))
    command("keygen", pk, sk, "--set", name)
    assert "the public key is its own" in command("check", sk, pk)
    command("encaps", pk, ct, sent)
    command("decaps", sk, ct, got)
    assert (tmp_path / sent).read_bytes() == (tmp_path / got).read_bytes()
    assert {(tmp_path / one).stat().st_mode & 0o777 for one in (sk, sent, got)} == {0o600}
    if suffix == "c":
        run_tool(["cc", "-Wall", "-Werror", "-fsyntax-only", tmp_path / sk])


HEX = SABER.sk.hex()
ARRAY = ", ".join(map(str, SABER.sk))
SAVED_AS = {
    "upper case, wrapped, CRLF": re.sub("(.{64})", "\\1\r\n", HEX.upper()).encode(),
    "a byte-order mark": HEX.encode("utf-8-sig"),
    "UTF-16": f"{HEX}\r\n".encode("utf-16"),
    "colons and a comment": f"# clé du capteur\n{SABER.sk.hex(':')}".encode("cp1252"),
    "0x in front": f"0x{HEX}".encode(),
    "a decimal array": f'#include "a.h"\nuint8_t k[] = {{ /* 1 */ {ARRAY} }}; // 2'.encode(),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_key_as_people_save_it(command, tmp_path, form):
    (tmp_path / "sk").write_bytes(SAVED_AS[form])
    assert command("decaps", "sk", "-", "-", input=SABER.ct.hex()) == f"{SABER.ss.hex()}\n"


BAD_KEYS = {
    "it has 2303 bytes; a LightSaber secret key has 1568": SABER.sk[:-1],
    "it has 0 bytes": b"",
    "it has 992 bytes, as a Saber public key has": SABER.pk,
    "it has 784 bytes": HEX[:1568].encode(),
    "the Saber key is corrupt": SABER.sk[:2000] + b"\1\2\3\4" + SABER.sk[2004:],
    "key is corrupt: wiped": bytes(2304),
    "an odd number of hex digits": HEX[1:].encode(),
    "neither hex nor a C array: 'g' after 4 digits": f"abcdg{HEX}".encode(),
    "its C array is cut short": f"k[] = {{{ARRAY}".encode(),
    "item 2 of its C array is not a byte": f"k[] = {{1, 256, {ARRAY}}}".encode(),
    "is over 64 KB": bytes(70_000),
}


@pytest.mark.parametrize("cause", BAD_KEYS)
def test_a_bad_key_is_refused_with_its_cause(command, tmp_path, cause):
    (tmp_path / "sk").write_bytes(BAD_KEYS[cause])
    assert cause in command("decaps", "sk", "-", "ss", input=SABER.ct.hex(), status=1)
    assert not (tmp_path / "ss").exists()


def test_a_blank_or_a_foreign_public_key_is_refused(command, tmp_path):
    (tmp_path / "erased").write_bytes(SABER.pk[:500] + b"\xff" * 492)
    assert "wiped or erased" in command("encaps", "erased", "ct", "ss", status=1)
    (tmp_path / "other").write_bytes(SABER.pk)
    command("keygen", "pk", "sk")
    assert "is not the public key of" in command("check", "sk", "other", status=1)


def test_nothing_is_overwritten_unasked_and_nothing_is_half_written(command, tmp_path):
    (tmp_path / "sk").write_text("precious")
    assert "sk: exists" in command("keygen", "pk", "sk", status=1)
    assert "No such file" in command("keygen", "pk", "nowhere/sk", status=1)
    assert "No such file" in command("keygen", "sk", "nowhere/sk", "--force", status=1)
    assert "named twice" in command("keygen", "sk", "./sk", "--force", status=1)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]
    command("keygen", "pk", "sk", "--force")
    assert (tmp_path / "sk").stat().st_mode & 0o777 == 0o600
    assert "named twice" in command("encaps", "pk", "pk", "ss", "--force", status=1)


def test_the_python_gateway_agrees_with_the_device(site, tmp_path):
    example = ROOT / "examples" / "key_exchange"
    settings = [f"OUT={tmp_path}", f"PYTHON=env PYTHONPATH={site} {sys.executable}"]
    said = run_tool(["make", "-s", "-C", example, "run-python", *settings])
    assert "proved that it holds the same session key" in said


@pytest.mark.whole
def test_pip_installs_from_a_folder_a_git_url_and_a_wheel(package, tmp_path):
    with tarfile.open(package) as archive:
        archive.extractall(tmp_path / "with spaces", filter="tar")
    (clone,) = (tmp_path / "with spaces").iterdir()
    git = ["git", "-C", clone, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for arguments in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Import"]):
        run_tool([*git, *arguments])
    run_tool([*PIP[:3], "wheel", *PIP[4:], "-w", tmp_path, clone])
    for n, source in enumerate([clone, f"git+{clone.as_uri()}", *tmp_path.glob("*.whl")]):
        run_tool([*PIP, "--target", tmp_path / f"site{n}", source])
        done = python(tmp_path / f"site{n}", "-c", "import saber_kem; saber_kem.saber.self_test()")
        assert (done.returncode, done.stderr) == (0, "")
    assert n == 2
