"""No single skipped instruction makes a _twice call, or the example's bootloader, accept."""

import hashlib
import os
import re
import struct
from functools import cache

import pytest

from crypto_sign.mldsa.tools import oracle
from crypto_sign.mldsa.tools.sets import SETS
from mupq.catalogue import ROOT
from mupq.library import Build, run_tool
from scripts.skips.campaign import Campaign
from scripts.skips.core import SLOT, Input
from scripts.tables.c_source import braces
from tests.support.host import host_library
from tests.support.skips import OTHER, SIGNED, each_case, extra_stack, wins

pytestmark = pytest.mark.evidence

CONTEXT, EXAMPLES, HEADER_BYTES = b"boot", ROOT / "examples", 4096


def build_of(*toolchain):
    return Build("m4fstack", *toolchain, scheme="mldsa")


@cache
def mldsa_signatures():
    """The key, the good signature, and signatures with the messages for which they are bad."""
    params = SETS["mldsa44"]
    pk, sk = oracle.keypair(params, bytes(range(32)))
    signature = oracle.sign(params, sk, SIGNED, CONTEXT)
    # z = 0 and no hints needs no key, and would be valid if c t1 dropped out.
    commitment = hashlib.shake_256(oracle.mu(pk, OTHER, CONTEXT) + bytes(192 * params.rows))
    z = sum(params.gamma1 << params.z_bits * i for i in range(256 * params.columns))
    keyless = commitment.digest(params.z_at) + z.to_bytes(params.sig_bytes - params.z_at, "little")
    bad = {
        "other message": (signature, OTHER),
        "keyless": (keyless, OTHER),
        "no context": (oracle.sign(params, sk, SIGNED), SIGNED),
        "short": (signature[:-1], SIGNED),
    }
    return pk, (signature, SIGNED), bad


def mldsa_call(entry, toolchain, given):
    pk, good, bad = mldsa_signatures()
    elf = build_of(*toolchain).link([entry])
    inputs = {name: Input((sig, len(sig), *given(pk, m), pk)) for name, (sig, m) in bad.items()}
    return Campaign(elf, entry, Input((good[0], len(good[0]), *given(pk, good[1]), pk))), inputs


def mldsa(suffix, *toolchain):
    return mldsa_call(
        f"mldsa44_verify{suffix}", toolchain, lambda _, m: (m, len(m), CONTEXT, len(CONTEXT))
    )


def mldsa_mu(suffix, *toolchain):
    """All but its start is the code of `mldsa`, so it takes fewer inputs."""
    campaign, inputs = mldsa_call(
        f"mldsa44_verify_mu{suffix}", toolchain, lambda pk, m: (oracle.mu(pk, m, CONTEXT),)
    )
    return campaign, {name: inputs[name] for name in ("other message", "short")}


def bootloader(suffix, *toolchain):
    """Without the suffix, it is the control: it checks the slot once."""
    build, params = build_of(*toolchain), SETS["mldsa65"]
    pk, sk = oracle.keypair(params, bytes(range(32)))
    vectors = struct.pack("<II", 0x2001_0000, SLOT + HEADER_BYTES + 9)
    signed, other = vectors + SIGNED, vectors + OTHER
    signature = oracle.sign(params, sk, signed, CONTEXT)

    def slot(image, size=None):
        header = struct.pack("<I", size or len(image)) + signature
        return Input(slot=header.ljust(HEADER_BYTES, b"\xff") + image)

    text = (EXAMPLES / "secure_boot/bootloader.c").read_text()
    text = text if suffix else text.replace("    stop_unless_signed();\n", "", 1)
    build.library()
    source = build.folder / f"bootloader{suffix}.c"
    key = re.search(r"extern (const uint8_t \w+)", text)[1]
    source.write_text(f"{text}{key}[] = {braces(pk)};\n")
    firmware = EXAMPLES / "firmware"
    sources = [source, firmware / "semihosting.c", firmware / "startup.c"]
    found = run_tool(["arm-none-eabi-gcc", "-M", "-include", "string.h", "-xc", os.devnull])
    newlib = re.search(r"(\S+)/string\.h", found)[1]  # clang has no C library of its own
    flags = [f"-I{firmware}", f"-DSLOT={SLOT}", "-fhosted", f"-idirafter{newlib}"]
    elf = build.link(["reset"], sources, flags, firmware / "firmware.ld")
    return Campaign(elf, "reset", slot(signed)), {
        "other image": slot(other),
        "longer image": slot(signed + OTHER[:512]),
        "erased size": slot(other, 2**32 - 1),
    }


@each_case(mldsa, mldsa_mu, bootloader)
def test_no_skip_gets_past_two_runs(subject, toolchain, short):
    assert list(wins(subject, "_twice", toolchain, short)) == []


@each_case(mldsa, mldsa_mu, bootloader)
def test_some_skip_gets_past_one_run(subject, toolchain, short):
    assert next(wins(subject, "", toolchain, short), None)


@pytest.mark.parametrize(("entry", "more"), [("mldsa44_verify", 40), ("mldsa44_verify_mu", 24)])
def test_a_second_run_takes_the_stack_that_the_manual_says(entry, more):
    assert extra_stack(build_of(), entry) == more


def test_ml_dsa_verifies_twice_on_the_host():
    library, (pk, good, bad) = host_library("mldsa"), mldsa_signatures()
    for (sig, m), status in ((good, 0), *((one, -4) for one in bad.values())):
        assert library.mldsa44_verify_twice(sig, len(sig), m, len(m), CONTEXT, 4, pk) == status
        mu = oracle.mu(pk, m, CONTEXT)
        assert library.mldsa44_verify_mu_twice(sig, len(sig), mu, pk) == status
