"""Frama-C's Eva on the C core, and libFuzzer on the host build."""

import re

import pytest

from crypto_kem.saber.tests.exchanges import each_set
from crypto_kem.saber.tools.sets import SETS
from mupq.catalogue import variants
from mupq.library import Build, run_tool
from tests.support.machines import TESTS, quick_and_whole, without_randomisation
from tests.support.programs import on_host

pytestmark = pytest.mark.evidence

PROVED = ("bytes.c", "pack.c", "sample.c", "secret_key.c", "message.c", "sponge.c", "_portable.c")


def eva(params, missing_bytes=0):
    """The number of alarms, and the log."""
    ref = variants()["ref"]
    sources = [
        s for s in ref.words("LIB_SOURCES") + ref.words("LIB_SET_SOURCES") if s.endswith(PROVED)
    ]
    assert len(sources) == len(PROVED)
    flags = [f"-I{folder}" for folder in ref.words("LIB_INCLUDES")]
    flags += [f"-DSABER_RANK={params.rank}", f"-DMISSING_BYTES={missing_bytes}"]
    command = ["frama-c", "-machdep", "gcc_x86_32", f"-cpp-extra-args={' '.join(flags)}"]
    command += ["-warn-invalid-pointer", "-eva", "-eva-no-show-progress", "-eva-no-results"]
    command += [
        "-eva-min-loop-unroll",
        "2000",
        "-eva-slevel",
        "10",
        "-metrics",
        "-metrics-eva-cover",
    ]
    log = run_tool([*command, TESTS / "probes" / "eva_core.c", *sources])
    return int(re.search(r"(\d+) alarms? generated", log)[1]), log


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.whole] * (n != "lightsaber")) for n in SETS]
)
def test_eva_finds_no_undefined_behaviour(name):
    alarms, log = eva(SETS[name])
    assert alarms == 0, log
    assert "NON TERMINATING" not in log and "[kernel] Warning" not in log, log
    assert re.search(r"(\d+) statements reached \(out of \1\)", log), log
    assert not re.search(r"<\S+\.c>:", log), "a function of a .c file is not reached:\n" + log


def test_eva_catches_a_buffer_that_is_a_byte_short():
    alarms, log = eva(SETS["saber"], missing_bytes=1)
    assert alarms > 0 and "out of bounds read" in log


@each_set
@quick_and_whole("runs", 300, 10_000)
def test_the_fuzzer_finds_no_difference_to_a_schoolbook_multiplier(params, runs, tmp_path):
    checks = "-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all"
    # libFuzzer reads the peak resident size, which it inherits from pytest: cap malloc instead.
    memory = ["-rss_limit_mb=0", "-malloc_limit_mb=256"]
    options = [f"-runs={runs}", "-seed=1", "-len_control=0", f"-artifact_prefix={tmp_path}/"]
    log = on_host(
        TESTS / "probes" / "host_fuzz.c",
        Build("ref", "clang", core="host", cflags=checks),
        params,
        under=without_randomisation(),
        more=["-fsanitize=fuzzer"],
        arguments=options + memory,
    )
    assert f"Done {runs} runs" in log
