"""The configurations of the library that the tests share, as each one takes seconds to build."""

from dataclasses import replace

import pytest

from mupq.catalogue import DEFAULT_SCHEME, cores, schemes, variants
from mupq.library import TOOLCHAINS, Build
from tests.support.tiers import in_one_set

COMPILERS = ("gcc", "clang")
each_compiler = pytest.mark.parametrize("compiler", COMPILERS)

# The cores whose code the cycle model runs.
MODELLED = [core.name for core in cores().values() if core.modelled]
WITH_SHA3 = "-march=armv8.2-a+sha3"
# What the tests of the AArch64 checks themselves build on, and the flags for their assembly.
REF_ON_A72 = Build("ref", core="a72", only="lightsaber")
AARCH64_FLAGS = ("-Icommon/arch/aarch64",)


def modelled_variants():
    """The variants of every scheme whose own core the model runs."""
    every = (variant for scheme in schemes() for variant in variants(scheme).values())
    return [variant for variant in every if variant.modelled]


def aarch64_variants():
    return [one for one in modelled_variants() if "neon" in cores()[one.default_core].features]


def label(variant):
    return variant.name if variant.scheme == DEFAULT_SCHEME else f"{variant.scheme}-{variant.name}"


def default_build(variant):
    return Build(variant.name, scheme=variant.scheme)


def each_default_call():
    """Parameters `build`, `api` and `name`: the default build of each variant, in each set."""
    cases = [
        pytest.param(default_build(variant), api, name, id=f"{variant.name}-{api}-{name}")
        for variant in modelled_variants()
        for api in variant.apis
        for name in variant.sets
    ]
    return pytest.mark.parametrize(("build", "api", "name"), cases)


def other_builds(variant):
    """Every other toolchain, soft float, and portable code on every other modelled core."""
    default = default_build(variant)
    builds = [Build(variant.name, *one, scheme=variant.scheme) for one in TOOLCHAINS]
    if cores()[variant.default_core].text("CORE_FPU") and "mve" not in variant.words("LIB_NEEDS"):
        builds += [replace(default, compiler=one, float_abi="soft") for one in COMPILERS]
    if not variant.on_cortex_m:
        builds += [replace(default, compiler=one, cflags=WITH_SHA3) for one in COMPILERS]
    if variant.core == "any":
        others = [core for core in MODELLED if core != variant.default_core]
        builds += [replace(default, compiler=cc, core=core) for cc in COMPILERS for core in others]
    return [in_one_set(build) for build in builds if build != default]


def quick_build(variant, *settings, scheme=DEFAULT_SCHEME):
    """That build as other tests have it anyway: the default in all sets, another in any one."""
    wanted = Build(variant, *settings, scheme=scheme)
    return wanted if wanted == Build(variant, scheme=scheme) else in_one_set(wanted)
