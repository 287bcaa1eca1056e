"""Long multiplies and divisions stand only in the routines that a variant lists as public.

Cortex-M3 ends them early, and Cortex-M0 calls helpers that branch. This reads all the code of a
build, whether or not a test reaches it. That the listed routines get no secret is for
test_hygiene.py to show, which compares their operands between runs.
"""

import itertools

import pytest

from crypto_kem.saber.tools.sets import SETS
from mupq.catalogue import variants
from mupq.library import Build, run_tool
from tests.support.builds import COMPILERS, each_compiler
from tests.support.disassembly import machine_code, variable_time_uses
from tests.support.machines import TESTS

CORES = ("m3", "m0")
PROBE = TESTS / "probes" / "variable_time_probe.c"
LEAKY_PROBES = {
    "probe_wide_product",
    "probe_wide_sum",
    "probe_quotient",
    "probe_remainder",
    "probe_wide_quotient",
    "probe_constant_divisor",
}


def each_build(*levels):
    builds = [
        Build(name, compiler, level, lto, core="" if core == variant.default_core else core)
        for name, variant in variants().items()
        for core, compiler, (level, lto) in itertools.product(CORES, COMPILERS, levels)
        if variant.runs_on(core)
    ]
    return pytest.mark.parametrize("build", builds, ids=str)


def offenders(uses, public=()):
    return {routine: found for routine, found in uses.items() if found and routine not in public}


def check_build(build):
    uses = variable_time_uses(machine_code(build))
    public = variants()[build.variant].words("LIB_PUBLIC_ROUTINES")
    assert {f"{name}_decaps" for name in SETS} <= uses.keys()
    assert any("keccak" in name or "sponge" in name for name in uses), "no hashing was read"
    assert offenders(uses, public) == {}
    assert [routine for routine in public if not uses.get(routine)] == [], "listed without need"


@each_build(("-O2", False))
def test_only_public_routines_take_variable_time(build):
    check_build(build)


@pytest.mark.whole
@each_build(("-O0", False), ("-Os", False), ("-O3", False), ("-O2", True))
def test_the_same_at_every_level(build):
    check_build(build)


def test_the_public_transform_is_reported_unless_listed():
    uses = variable_time_uses(Build("m3_32bit").library())
    assert offenders(uses) == {"saber_m3_32_ntt_leak": {"smull"}}


@pytest.mark.parametrize("core", CORES)
@each_compiler
def test_what_a_compiler_emits_is_reported(compiler, core, tmp_path):
    build = Build("ref", compiler, core=core)
    run_tool([*build.compile_command(), "-c", PROBE, "-o", tmp_path / "probe.o"])
    image = build.link([*sorted(LEAKY_PROBES), "probe_harmless"], [PROBE])
    for binary in (tmp_path / "probe.o", image):
        uses = variable_time_uses(binary)
        assert offenders(uses).keys() >= LEAKY_PROBES
        assert uses["probe_harmless"] == set()
