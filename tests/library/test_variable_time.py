"""Long multiplies and divisions stand only in the routines that a variant lists as public.

Cortex-M3 ends them early, and Cortex-M0 calls helpers that branch. This reads all the code of a
build, whether or not a test reaches it. That the listed routines get no secret is for
test_hygiene.py to show, which compares their operands between runs.
"""

import itertools
from dataclasses import replace

import pytest

from mupq.catalogue import schemes, variants
from mupq.library import Build, run_tool
from tests.support.builds import COMPILERS, default_build, each_compiler, in_one_set
from tests.support.disassembly import machine_code, variable_time_uses
from tests.support.machines import TESTS
from tests.support.tiers import each_build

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


def builds():
    """Each variant on those of the two cores that run it."""
    levels = [("-O2", False), ("-O0", False), ("-Os", False), ("-O3", False), ("-O2", True)]
    for variant in (one for scheme in schemes() for one in variants(scheme).values()):
        default = default_build(variant)
        for core, compiler, (level, lto) in itertools.product(CORES, COMPILERS, levels):
            if variant.runs_on(core):
                other = "" if core == variant.default_core else core
                build = replace(default, compiler=compiler, level=level, lto=lto, core=other)
                yield build if build == default else in_one_set(build)


def offenders(uses, public=()):
    return {routine: found for routine, found in uses.items() if found and routine not in public}


@pytest.mark.evidence
@each_build(builds())
def test_only_public_routines_take_variable_time(build):
    uses, scheme = variable_time_uses(machine_code(build)), schemes()[build.scheme]
    public = variants(build.scheme)[build.variant].words("LIB_PUBLIC_ROUTINES")
    names = [build.only] if build.only else scheme.sets
    assert {f"{name}_{call}" for name in names for call in scheme.entries["plain"]} <= uses.keys()
    assert scheme.kind == "core" or any("keccak" in one or "sponge" in one for one in uses)
    assert offenders(uses, public) == {}
    assert [routine for routine in public if not uses.get(routine)] == [], "listed without need"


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
