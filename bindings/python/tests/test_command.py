"""The command on raw keys, ciphertexts and signatures, as people save them."""

import re
from pathlib import Path

import pytest

from crypto_kem.saber.tests.exchanges import exchange
from crypto_kem.saber.tools.sets import SETS
from mupq.library import run_tool

SABER = exchange(SETS["saber"])
RELEASED = Path(__file__).with_name("fixtures") / "1.1.0"


@pytest.mark.parametrize(
    "stem", ["lightsaber-binary", "lightsaber-c", "saber-hex", "firesaber-binary"]
)
def test_the_files_of_a_release_still_open(command, tmp_path, stem):
    pk, sk, ct, ss = (RELEASED / f"{stem}.{kind}" for kind in ("pk", "sk", "ct", "ss"))
    assert command("decaps", sk, ct, "-") == ss.read_text()
    assert command("check", sk, pk).endswith("the public key is its own.\n")
    command("encaps", pk, "ct", "ss.hex")
    assert command("decaps", sk, "ct", "-") == (tmp_path / "ss.hex").read_text()


@pytest.mark.parametrize(
    ("suffix", "name"),
    [("bin", "mlkem1024"), ("hex", "lightsaber"), ("c", "saber"), ("der", "ML-KEM-512")],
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
    "the length of a binary key": f"# é{' ' * 283}\n{HEX}".encode(),
    "a comment that looks like PEM": f"// -----BEGIN PRIVATE KEY-----\n{HEX}".encode(),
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
    "it has 0 bytes; a Light": b"/* " * 21_000,
    "it has 100 bytes": bytes(100),
    "for a seed, see convert --from-seed": bytes(range(128, 192)),
    "as an ML-DSA-44 secret key has": bytes(2560),
    "is over 64 KB": bytes(70_000),
}


@pytest.mark.parametrize("cause", BAD_KEYS)
def test_a_bad_key_is_refused_with_its_cause(command, tmp_path, cause):
    (tmp_path / "sk").write_bytes(BAD_KEYS[cause])
    assert cause in command("decaps", "sk", "-", "ss", input=SABER.ct.hex(), status=1)
    assert not (tmp_path / "ss").exists()


def test_a_blank_or_a_foreign_public_key_is_refused(command, tmp_path):
    (tmp_path / "erased").write_bytes(SABER.pk[:500] + b"\xff" * 492)
    assert "wiped, erased" in command("encaps", "erased", "ct", "ss", status=1)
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


def test_where_two_keys_have_one_length_sabers_is_meant(command, tmp_path):
    command("keygen", "--set", "mlkem1024", "kem.pk", "kem.sk")
    said = "is an ML-KEM-1024 public key, not a LightSaber secret key: add --set mlkem1024"
    assert said in command("check", "kem.pk", status=1)
    assert command("check", "kem.pk", "--set", "mlkem1024").startswith("An ML-KEM-1024 public key")
    light = RELEASED / "lightsaber-binary.sk"
    assert "is a LightSaber secret key, not an" in command("encaps", light, "a", "b", status=1)

    command("keygen", "--set", "mldsa44", "dsa.pk", "dsa.sk")
    said = command("check", "dsa.pk")
    assert said.startswith("A FireSaber public key") and "ML-DSA-44" in said and "--set" in said
    assert "--set" in command("convert", "dsa.pk", "dsa.pem", status=1)
    assert command("convert", "dsa.pk", "dsa.pem", "--set", "mldsa44") == ""
    assert "the public key is its own" in command("check", "dsa.sk", "dsa.pem")


def test_saber_has_no_pem_but_takes_any_name(command, tmp_path):
    assert "sk.der: is raw binary" in command("keygen", "pk.pem", "sk.der")
    assert [(tmp_path / one).stat().st_size for one in ("pk.pem", "sk.der")] == [992, 2304]
    assert "no standard puts a Saber key" in command("keygen", "a", "b", "--format=pem", status=1)


def test_signing_and_verifying(command, tmp_path):
    (tmp_path / "m").write_bytes(b"abcd\r\n")  # which is never read as hex
    command("keygen", "--set", "mldsa44", "pk", "sk")
    command("sign", "sk", "m", "sig.hex", "--context", "boot")
    good = "The ML-DSA-44 signature is good.\n"
    assert command("verify", "pk", "m", "sig.hex", "--hex-context", "626f6f74") == good
    bad = "sig.hex: the signature is not good"
    assert bad in command("verify", "pk", "m", "sig.hex", status=1)
    assert bad in command("verify", "pk", "-", "sig.hex", "--context=boot", input="abcd", status=1)
    assert "an ML-DSA-44 signature has 2420" in command("verify", "pk", "m", "sk", status=1)
    assert "named twice" in command("sign", "sk", "m", "m", "--force", status=1)
    key = (tmp_path / "sk").read_bytes().hex()
    assert "named twice" in command("sign", "-", "/dev/stdin", "sig", input=key, status=1)
    assert "at most 255" in command("sign", "sk", "m", "sig", "--context", "x" * 256, status=2)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["m", "pk", "sig.hex", "sk"]


def test_a_seed_goes_to_a_c_array_and_back(command, tmp_path):
    command("keygen", "--set", "mlkem768", "pk.pem", "sk.pem")
    command("convert", "sk.pem", "seed.c", "--form", "seed", "--name", "device")
    assert "const uint8_t device_seed[64]" in (tmp_path / "seed.c").read_text()
    command("convert", "--from-seed", "--set", "mlkem768", "seed.c", "back.pem")
    assert (tmp_path / "back.pem").read_text() == (tmp_path / "sk.pem").read_text()
    assert {(tmp_path / one).stat().st_mode & 0o777 for one in ("seed.c", "back.pem")} == {0o600}
    erased = "convert", "--from-seed", "--set", "mlkem768", "-", "x"
    assert "wiped, erased" in command(*erased, input="ff" * 64, status=1)
    assert "only PEM and DER hold" in command("convert", "sk.pem", "x", "--form=both", status=1)
    assert "convert --public gives that" in command("encaps", "sk.pem", "x", "y", status=1)
    assert "this takes a key of ML-DSA-44" in command("sign", "sk.pem", "pk.pem", "x", status=1)
