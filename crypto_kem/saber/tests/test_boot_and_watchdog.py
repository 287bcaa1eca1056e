"""The self test, the version's number, and the hook for a watchdog."""

import itertools
import re

import pytest
from unicorn.unicorn_const import UC_HOOK_BLOCK

from crypto_kem.saber.tests.exchanges import each_set, each_variant
from crypto_kem.saber.tools import checks
from crypto_kem.saber.tools.sets import SETS
from mupq.calls import Calls
from mupq.catalogue import ROOT
from mupq.library import Build
from mupq.measure import measure
from tests.support.hygiene import findings, traced

ERR_SELF_TEST = -3
# What docs/api.md says that the self test takes beyond a secret key, a ciphertext and any call.
SELF_TEST_BYTES = 192


def check_self_test(variant, params):
    run = Calls(Build(variant), params.name, ["self_test"]).call("self_test")
    assert run.result == 0
    return run


@each_variant
def test_the_self_test_passes(variant):
    check_self_test(variant, SETS["lightsaber"])


@each_set
def test_the_self_test_in_each_set_and_its_stack(params):
    deepest = measure(Build("m4fspeed"), params.name).figures["stack"]
    buffers = params.sk_bytes + params.ct_bytes
    assert check_self_test("m4fspeed", params).stack <= deepest + buffers + SELF_TEST_BYTES


@pytest.mark.parametrize("routine", ["saber_copy_if", "saber_keccak_permute", "saber_small_to_key"])
def test_the_self_test_finds_a_routine_that_does_nothing(routine):
    calls = Calls(Build("m4fspeed"), "saber", ["self_test"])
    calls.machine.uc.mem_write(calls.machine.symbols[routine], b"\x70\x47")  # bx lr
    assert calls.call("self_test").result == ERR_SELF_TEST


def test_the_version_and_its_number_agree():
    header = (ROOT / "crypto_kem" / "saber.h").read_text()
    major, minor, patch = map(int, re.search(r'SABER_VERSION "(.*)"', header)[1].split("."))
    assert f"SABER_VERSION_NUMBER {10000 * major + 100 * minor + patch} " in header


FEEDER = """
void feed(void);
void feed(void) { /* saves every register of the library's, some way down */
    volatile char deep[96];
    deep[0] = 0;
    __asm__ volatile("push {r0-r7}\\npop {r0-r7}" : : "r"(deep) : "r4", "r5", "r6", "memory");
}
"""


@pytest.mark.parametrize(
    ("variant", "api", "longest_wait"),
    [
        ("m0", "plain", 480_000),
        pytest.param("m4fspeed-masked", "masked", 200_000, marks=pytest.mark.whole),
    ],
)
def test_the_watchdog_is_fed_often_and_its_frame_is_wiped(variant, api, longest_wait, tmp_path):
    """The waits are those of docs/api.md, in modelled cycles."""
    build = Build(variant, rank=3, cflags="-DSABER_WATCHDOG=feed")
    (tmp_path / "feed.c").write_text(FEEDER)

    class Fed:
        model_core = build.model_core

        def link(self, entries):
            return build.link(entries, [tmp_path / "feed.c"])

    calls, times = checks.calls_of(Fed(), "saber", api), []
    machine, feed = calls.machine, calls.machine.symbols["feed"]
    machine.uc.hook_add(
        UC_HOOK_BLOCK, lambda *_: times.append(machine.cpu.state.cycles), None, feed, feed
    )
    checks.exercise(calls)
    waits = [b - a if b > a else b for a, b in itertools.pairwise([0, *times])]
    assert len(waits) > 30 and max(waits) <= longest_wait
    assert findings(traced(calls), checks.look_alikes(calls, 2)) == []
