"""`ref` under Frama-C's Eva, libFuzzer with the sanitizers, and valgrind."""

from pathlib import Path

import pytest

from crypto_kem.mlkem.tests.cases import build_of
from crypto_kem.mlkem.tools.sets import SETS
from mupq.catalogue import schemes, variants
from tests.support import analysers
from tests.support.machines import without_randomisation
from tests.support.programs import ProgramFailed, on_host

pytestmark = pytest.mark.evidence

PROBES = Path(__file__).parent / "probes"
PROVED = ("mlkem_ref_ntt.c", "mlkem_ref_coding.c", "mlkem_noise.c")
WHOLE = pytest.mark.whole


def eva(missing_bytes):
    flags = [f"-DMISSING_BYTES={missing_bytes}"]
    return analysers.eva(variants("mlkem")["ref"], PROVED, PROBES / "mlkem_eva.c", flags)


@WHOLE
def test_eva_finds_no_undefined_behaviour():
    analysers.assert_clean_and_whole(*eva(0))


@WHOLE
def test_eva_catches_a_buffer_that_is_a_byte_short():
    alarms, log = eva(1)
    assert alarms > 0 and "invalid pointer creation" in log


def host_build(compiler, level, cflags, name):
    rank = schemes()["mlkem"].sets[name]
    return build_of("ref", compiler, level, core="host", cflags=cflags, rank=rank)


@pytest.mark.parametrize(
    ("name", "runs"), [("mlkem512", 100), *(pytest.param(one, 1500, marks=WHOLE) for one in SETS)]
)
def test_the_fuzzer_finds_nothing(name, runs, tmp_path):
    log = on_host(
        PROBES / "mlkem_fuzz.c",
        host_build("clang", "-O2", analysers.FUZZING, name),
        name,
        under=without_randomisation(),
        more=["-fsanitize=fuzzer"],
        arguments=analysers.fuzzer_arguments(runs, tmp_path),
    )
    assert f"Done {runs} runs" in log


@pytest.mark.parametrize(
    ("compiler", "level", "name"),
    [
        ("clang", "-O2", "mlkem768"),
        pytest.param("clang", "-Os", "mlkem512", marks=WHOLE),
        pytest.param("clang", "-O3", "mlkem1024", marks=WHOLE),
        pytest.param("gcc", "-O0", "mlkem768", marks=WHOLE),
        pytest.param("gcc", "-Os", "mlkem1024", marks=WHOLE),
        pytest.param("gcc", "-O3", "mlkem512", marks=WHOLE),
    ],
)
def test_valgrind_sees_no_branch_or_address_on_a_secret(compiler, level, name):
    def run(*arguments):
        build = host_build(compiler, level, "-DSABER_VALGRIND", name)
        valgrind = ["valgrind", "-q", "--error-exitcode=1"]
        return on_host(PROBES / "mlkem_secrets.c", build, name, under=valgrind, arguments=arguments)

    assert run() == "ok\n"
    with pytest.raises(ProgramFailed, match="depends on uninitialised value"):
        run("branch")
