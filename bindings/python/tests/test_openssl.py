"""The command trades keys, secrets and signatures with OpenSSL, both ways."""

import subprocess

import pytest

from tests.support.package import needs_openssl
from tests.support.tiers import case

pytestmark = needs_openssl
FORMS = {"seed": "seed-only", "expanded": "priv-only", "both": "seed-priv"}
TITLES = ["ML-KEM-512", "ML-DSA-44", "ML-KEM-768", "ML-DSA-65", "ML-KEM-1024", "ML-DSA-87"]
each_case = pytest.mark.parametrize(
    ("title", "form", "encoding"),
    [
        case(title, form, encoding, checked=(m, k) == (n % 3, n // 3))
        for n, title in enumerate(TITLES)
        for m, form in enumerate(FORMS)
        for k, encoding in enumerate(("pem", "der"))
    ],
)


@each_case
def test_both_ways(command, tmp_path, title, form, encoding):
    def openssl(line):
        return subprocess.check_output(["openssl", *line.split()], cwd=tmp_path, text=True)

    def same(one, other):
        return (tmp_path / one).read_bytes() == (tmp_path / other).read_bytes()

    how = f"-outform {encoding} -provparam {title[:6].lower()}.output_formats={FORMS[form]}"
    sk, pk, our_sk, our_pk = (f"{one}.{encoding}" for one in ("sk", "pk", "our_sk", "our_pk"))
    command("keygen", "--set", title, "--form", form, our_pk, our_sk)
    openssl(f"pkey -in {our_sk} -out again {how}")
    assert same("again", our_sk)
    openssl(f"pkey -in {our_sk} -pubout -outform {encoding} -out again")
    assert same("again", our_pk)

    openssl(f"genpkey -algorithm {title} -out {sk} {how}")
    openssl(f"pkey -in {sk} -pubout -outform {encoding} -out {pk}")
    if "KEM" in title:
        command("encaps", pk, "ct", "sent")
        openssl(f"pkeyutl -decap -inkey {sk} -in ct -secret got")
        assert same("sent", "got")
        openssl(f"pkeyutl -encap -pubin -inkey {pk} -out ct -secret sent")
        command("decaps", sk, "ct", "got", "--force")
        assert same("sent", "got")
    else:
        given = "-rawin -in again -pkeyopt context-string:boot"
        command("sign", sk, "again", "sig", "--context", "boot")
        assert "Success" in openssl(f"pkeyutl -verify -pubin -inkey {pk} -sigfile sig {given}")
        openssl(f"pkeyutl -sign -inkey {sk} -out sig {given}")
        assert "is good" in command("verify", pk, "again", "sig", "--context", "boot")
