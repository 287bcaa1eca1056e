"""What docs/use/mldsa.md and the security page show and say, beyond the calls' own tests."""

import re

import pytest

from crypto_sign.mldsa.tests.cases import build_of
from crypto_sign.mldsa.tools import oracle
from crypto_sign.mldsa.tools.calls import OK, RND
from crypto_sign.mldsa.tools.sets import SETS
from mupq.catalogue import ROOT, schemes
from mupq.model.machine import RNG, Machine

PAGE = (ROOT / "docs/use/mldsa.md").read_text()


def test_the_code_signs_and_verifies(tmp_path):
    source, params = tmp_path / "manual.c", SETS["mldsa65"]
    source.write_text("".join(re.findall(r"```c\n(.*?)```", PAGE, re.S)))
    image = build_of("m4fspeed").link(["round_trip"], [source], ["-Wno-missing-prototypes"])
    machine = Machine(image, "m4")
    machine.rng, sig = lambda _: RND, machine.put(bytes(params.sig_bytes))
    assert machine.call("round_trip", RNG | 1, sig, machine.put(b"m"), 1).result == OK
    wanted = oracle.sign(params, oracle.keypair(params, RND)[1], b"m", b"log", RND)
    assert machine.get(sig, params.sig_bytes) == wanted


@pytest.mark.parametrize("size", ["pk_bytes", "sk_bytes", "sig_bytes"])
def test_the_table_of_sizes(size):
    assert " | ".join(f"{getattr(params, size):,}" for params in SETS.values()) in PAGE


def test_every_call_that_the_page_names_is_declared():
    declared = re.findall(r"mldsa65_(\w+)\(", (ROOT / "crypto_sign/mldsa.h").read_text())
    named = set(re.findall(r"`((?:mu|sign|verify|keypair)_\w+)`", PAGE))
    assert named and named <= set(declared)


def test_the_security_page_names_all_that_the_code_declassifies():
    sources = (one for one in schemes()["mldsa"].folder.glob("*/*.[ch]"))
    text = "".join(one.read_text() for one in sources if one.name != "mldsa_declassify.h")
    page = (
        (ROOT / "docs/security/promises.md").read_text().partition("## What ML-DSA makes public")[2]
    )
    listed = re.findall(r"^\| `(\w+)`", page.partition("\n## ")[0], re.M)
    assert set(re.findall(r"\bdeclassify_(\w+)\(", text)) == set(listed)
    assert "publish_sign" not in text and "VALGRIND" not in text
