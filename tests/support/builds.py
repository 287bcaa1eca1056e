"""The configurations of the library that the tests share, as each one takes seconds to build."""

import itertools
from dataclasses import replace

import pytest

from crypto_kem.saber.tools.sets import SETS
from mupq.catalogue import variants
from mupq.library import TOOLCHAINS, Build

COMPILERS = ("gcc", "clang")
each_compiler = pytest.mark.parametrize("compiler", COMPILERS)

QUICK = [
    ("gcc", "-O0", False),
    ("gcc", "-Os", False),
    ("gcc", "-O2", True),
    ("clang", "-O2", False),
]


def quick_builds():
    sets = itertools.cycle(SETS.values())
    for name, variant in variants().items():
        for toolchain in QUICK:
            params = next(sets)
            yield Build(name, *toolchain, rank=params.rank), params
        if variant.default_core == "m4":
            params = next(sets)
            yield Build(name, float_abi="soft", rank=params.rank), params
    yield Build("ref", core="m3", rank=3), SETS["saber"]
    yield Build("ref", core="m0", rank=2), SETS["lightsaber"]


def all_builds():
    for name, variant in variants().items():
        builds = [Build(name, *toolchain) for toolchain in TOOLCHAINS]
        if variant.default_core == "m4":
            builds += [Build(name, float_abi="soft"), Build(name, "clang", float_abi="soft")]
        if variant.core == "any":
            builds += [Build(name, cc, core=core) for cc in COMPILERS for core in ("m3", "m0")]
        yield from itertools.product(builds, SETS.values())


def quick_build(variant, *settings):
    """That build as `make check` has it anyway: the default in all sets, another in any one."""
    wanted = Build(variant, *settings)
    if wanted == Build(variant):
        return wanted
    (build,) = (one for one, _ in quick_builds() if replace(one, rank=0) == wanted)
    return build
