"""`ref` on the host: all values of its rounding, and under Eva, libFuzzer and valgrind."""

from pathlib import Path

import pytest

from crypto_sign.mldsa.tests.cases import build_of, each_set
from crypto_sign.mldsa.tools.sets import SETS
from mupq.catalogue import variants
from tests.support import analysers
from tests.support.machines import without_randomisation
from tests.support.programs import ProgramFailed, on_host

pytestmark = pytest.mark.evidence

PROBES = Path(__file__).parent / "probes"
PROVED = ("mldsa_ref.c", "mldsa_unpack.c", "mldsa_round.c", "mldsa_hint.c", "mldsa_key_check.c")
WHOLE = pytest.mark.whole


def host_build(name, compiler="gcc", level="-O2", cflags=""):
    return build_of("ref", compiler, level, core="host", cflags=cflags, rank=SETS[name].level)


@pytest.mark.parametrize("name", ["mldsa44", "mldsa65", pytest.param("mldsa87", marks=WHOLE)])
def test_rounding_is_the_standards_for_every_value(name):
    assert on_host(PROBES / "mldsa_rounding.c", host_build(name), name) == "ok\n"


def eva(name, missing_bytes):
    """Without `volatile`, Eva sees through the barriers that are meant for compilers."""
    flags = [f"-DMLDSA_LEVEL={SETS[name].level}", f"-DMISSING_BYTES={missing_bytes}"]
    flags += ["-DMLDSA_BY_ROWS=0", "-Dvolatile="]
    return analysers.eva(variants("mldsa")["ref"], PROVED, PROBES / "mldsa_eva.c", flags)


@WHOLE
@each_set
def test_eva_finds_no_undefined_behaviour(name):
    analysers.assert_clean_and_whole(*eva(name, 0))


@WHOLE
def test_eva_catches_a_buffer_that_is_a_byte_short():
    alarms, log = eva("mldsa44", 1)
    assert alarms > 0 and "out of bounds read" in log


@pytest.mark.parametrize(
    ("name", "runs"), [("mldsa44", 150), *(pytest.param(one, 5000, marks=WHOLE) for one in SETS)]
)
def test_the_fuzzer_finds_nothing(name, runs, tmp_path):
    log = on_host(
        PROBES / "mldsa_fuzz.c",
        host_build(name, "clang", cflags=analysers.FUZZING),
        name,
        under=without_randomisation(),
        more=["-fsanitize=fuzzer"],
        arguments=[*analysers.fuzzer_arguments(runs, tmp_path), "-max_len=41"],
    )
    assert f"Done {runs} runs" in log


@WHOLE
@pytest.mark.parametrize(
    ("compiler", "level", "name"),
    [
        ("clang", "-O2", "mldsa65"),
        ("clang", "-Os", "mldsa44"),
        ("clang", "-O3", "mldsa87"),
        ("gcc", "-O0", "mldsa65"),
        ("gcc", "-Os", "mldsa87"),
        ("gcc", "-O3", "mldsa44"),
    ],
)
def test_valgrind_sees_no_branch_or_address_on_a_secret(compiler, level, name):
    def run(*arguments):
        build = host_build(name, compiler, level, "-DSABER_VALGRIND")
        valgrind = ["valgrind", "-q", "--error-exitcode=1"]
        return on_host(PROBES / "mldsa_secrets.c", build, name, under=valgrind, arguments=arguments)

    assert run() == "ok\n"
    with pytest.raises(ProgramFailed, match="depends on uninitialised value"):
        run("branch")
