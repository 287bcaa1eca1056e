"""Reads tests/tiers.toml, and marks as `whole` the cases that it leaves to `make verify`."""

import tomllib
from dataclasses import replace

import pytest

from mupq.catalogue import ROOT, schemes, variants
from mupq.library import NEWEST_CLANG, TOOLCHAINS

TABLE = tomllib.loads((ROOT / "tests" / "tiers.toml").read_text())


def _row(scheme, variant):
    return TABLE["check"].get(scheme, {}).get(variant, {})


def checked_sets(scheme, variant):
    return _row(scheme, variant).get("sets") or variants(scheme)[variant].sets[:1]


def checked_builds(scheme, variant):
    return _row(scheme, variant).get("builds", [])


def is_main(scheme, variant):
    return _row(scheme, variant).get("main", False)


def difference(build):
    """The table's name for a build: empty for the default."""
    compiler = {"gcc": "", "clang": "clang", NEWEST_CLANG: "newest-clang"}
    words = [compiler.get(build.compiler, build.compiler), build.level * (build.level != "-O2")]
    words += ["lto" * build.lto, build.core, build.float_abi, build.keccak, "rtos" * build.rtos]
    return " ".join(filter(None, [*words, build.cflags]))


def is_checked(build):
    return difference(build) in ("", *checked_builds(build.scheme, build.variant))


def in_one_set(build):
    """The sets share all their code but constants, so each further build is made in one of them:
    the row's for a build that the table names, and else the next for each next toolchain."""
    scheme, toolchain = schemes()[build.scheme], (build.compiler, build.level, build.lto)
    names = scheme.words("SCHEME_CHECKED_SETS") or variants(scheme.name)[build.variant].sets
    first = checked_sets(scheme.name, build.variant)[0]
    turn = names.index(first) if first in names else 0
    if toolchain in TOOLCHAINS and not is_checked(build):
        turn += TOOLCHAINS.index(toolchain)
    return replace(build, only=names[turn % len(names)])


def case(*values, checked, id=None):
    """A parameter that `make verify` runs, and `make check` too if `checked`."""
    return pytest.param(*values, id=id, marks=[pytest.mark.whole] * (not checked))


def build_case(build, *more):
    """A parameter for a build, in the tier that the table gives it."""
    return case(build, *more, checked=is_checked(build), id=str(build))


def each_build(builds):
    return pytest.mark.parametrize("build", [build_case(build) for build in builds])
