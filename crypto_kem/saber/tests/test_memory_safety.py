"""Frama-C's Eva on the C core, and libFuzzer on the host build."""

import pytest

from crypto_kem.saber.tests.exchanges import each_set
from crypto_kem.saber.tools.sets import SETS
from mupq.catalogue import variants
from mupq.library import Build
from tests.support import analysers
from tests.support.machines import TESTS, quick_and_whole, without_randomisation
from tests.support.programs import on_host

pytestmark = pytest.mark.evidence

PROVED = ("bytes.c", "pack.c", "sample.c", "secret_key.c", "message.c", "sponge.c", "_portable.c")


def eva(params, missing_bytes=0):
    flags = [f"-DSABER_RANK={params.rank}", f"-DMISSING_BYTES={missing_bytes}"]
    return analysers.eva(variants()["ref"], PROVED, TESTS / "probes" / "eva_core.c", flags)


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.whole] * (n != "lightsaber")) for n in SETS]
)
def test_eva_finds_no_undefined_behaviour(name):
    analysers.assert_clean_and_whole(*eva(SETS[name]))


def test_eva_catches_a_buffer_that_is_a_byte_short():
    alarms, log = eva(SETS["saber"], missing_bytes=1)
    assert alarms > 0 and "out of bounds read" in log


@each_set
@quick_and_whole("runs", 300, 10_000)
def test_the_fuzzer_finds_no_difference_to_a_schoolbook_multiplier(params, runs, tmp_path):
    log = on_host(
        TESTS / "probes" / "host_fuzz.c",
        Build("ref", "clang", core="host", cflags=analysers.FUZZING),
        params,
        under=without_randomisation(),
        more=["-fsanitize=fuzzer"],
        arguments=analysers.fuzzer_arguments(runs, tmp_path),
    )
    assert f"Done {runs} runs" in log
