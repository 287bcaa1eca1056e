"""No single skipped instruction makes rsa_verify_sha256_twice accept."""

import hashlib

import pytest

from crypto_core.bigmod.tools.keys import DIGEST, encoded, seeded_key
from mupq.library import Build
from scripts.skips.campaign import Campaign
from scripts.skips.core import Input
from tests.support.machines import flipped
from tests.support.skips import OTHER, each_case, extra_stack, wins

pytestmark = pytest.mark.evidence


def rsa(suffix, *toolchain):
    key, other = seeded_key(2048), hashlib.sha256(OTHER).digest()
    signature = key.signature(DIGEST, 256).to_bytes(256)
    entry = f"bigmod2048_rsa_verify_sha256{suffix}"

    def given(signature, digest):
        return Input((signature, len(signature), digest, key.n.to_bytes(256), key.e))

    elf = Build("m4fast", *toolchain, scheme="bigmod").link([entry])
    return (
        Campaign(elf, entry, given(signature, DIGEST)),
        {
            "other message": given(signature, other),
            "keyless": given(encoded(other, 1, 256), other),  # valid if the power dropped out
            "other signature": given(flipped(signature, 1000), DIGEST),
            "above n": given(b"\xff" * 256, other),
            "short": given(signature[:-1], DIGEST),
        },
    )


@each_case(rsa)
def test_no_skip_gets_past_two_runs(subject, toolchain, short):
    assert list(wins(subject, "_twice", toolchain, short)) == []


@each_case(rsa)
def test_some_skip_gets_past_one_run(subject, toolchain, short):
    assert next(wins(subject, "", toolchain, short), None)


def test_a_second_run_takes_the_stack_that_the_manual_says():
    assert extra_stack(Build("m4fast", scheme="bigmod"), "bigmod2048_rsa_verify_sha256") == 32
