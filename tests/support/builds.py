"""The configurations of the library that the tests share, as each one takes seconds to build."""

import zlib
from dataclasses import replace

import pytest

from mupq.catalogue import DEFAULT_SCHEME, cores, schemes, variants
from mupq.library import TOOLCHAINS, Build

COMPILERS = ("gcc", "clang")
each_compiler = pytest.mark.parametrize("compiler", COMPILERS)

# The cores whose code the cycle model runs.
MODELLED = [core.name for core in cores().values() if core.modelled]
WITH_SHA3 = "-march=armv8.2-a+sha3"
# What the tests of the AArch64 checks themselves build on, and the flags for their assembly.
REF_ON_A72 = Build("ref", core="a72", rank=2)
AARCH64_FLAGS = ("-Icommon/arch/aarch64",)
QUICK = [
    ("gcc", "-O0", False),
    ("clang", "-O2", False),
    ("gcc", "-Os", False),
    ("gcc", "-O2", True),
]


def modelled_variants():
    """The variants of every scheme whose own core the model runs."""
    every = (variant for scheme in schemes() for variant in variants(scheme).values())
    return [variant for variant in every if variant.modelled]


def aarch64_variants():
    return [variant for variant in modelled_variants() if not variant.on_cortex_m]


def turn_of(build):
    """The place of its variant among the scheme's. Those for Cortex-M come first."""
    every = variants(build.scheme)
    return sorted(every, key=lambda name: not every[name].on_cortex_m).index(build.variant)


def label(variant):
    return variant.name if variant.scheme == DEFAULT_SCHEME else f"{variant.scheme}-{variant.name}"


def default_build(variant):
    return Build(variant.name, scheme=variant.scheme)


def is_slow(scheme):
    return bool(schemes()[scheme].text("SCHEME_SLOW"))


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


def in_one_set(build):
    """The sets share all their code but constants, so each further build is made in one of them.

    The choice turns with the variant and the settings: a variant meets every set, and so does a
    toolchain.
    """
    scheme = schemes()[build.scheme]
    names = scheme.words("SCHEME_CHECKED_SETS") or variants(build.scheme)[build.variant].sets
    values = [scheme.sets[name] for name in names]
    turn = turn_of(build)
    turn += zlib.crc32(str(replace(build, variant="")).encode())
    return replace(build, rank=values[turn % len(values)])


def set_of(build):
    """The name of the one set that a build holds."""
    return next(name for name, value in schemes()[build.scheme].sets.items() if value == build.rank)


def is_quick(build):
    """`make check` gives each variant one of QUICK in turn, and GCC's other cores and the
    default variant's soft float."""
    turn = turn_of(build)
    if build.model_core == "a72":  # where `neon` and its default build stand for all
        return False
    if is_slow(build.scheme):  # the core with variable-time instructions stands for all
        return (build.core, build.compiler) == ("m3", "gcc")
    if build.core or build.float_abi:
        natural = ("ref", schemes()[build.scheme].default_variant(build.model_core))
        return build.compiler == "gcc" and build.variant in natural[not build.core :]
    return (build.compiler, build.level, build.lto) == QUICK[turn % len(QUICK)]


def quick_build(variant, *settings, scheme=DEFAULT_SCHEME):
    """That build as other tests have it anyway: the default in all sets, another in any one."""
    wanted = Build(variant, *settings, scheme=scheme)
    return wanted if wanted == Build(variant, scheme=scheme) else in_one_set(wanted)
