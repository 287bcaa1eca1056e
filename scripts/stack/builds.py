"""The builds that stand behind each column of a scheme's stack.csv."""

from __future__ import annotations

from dataclasses import replace

from mupq.catalogue import Variant, cores, schemes, variants
from mupq.library import NEWEST_CLANG, Build


def on_cortex_m(scheme: str) -> list[Variant]:
    return [one for one in variants(scheme).values() if one.on_cortex_m]


def further_cores(variant: Variant) -> list[str]:
    """The cores without a model in this process that this variant is a natural choice for."""
    scheme = schemes()[variant.scheme]

    def suits(core: str) -> bool:
        default = variants(scheme.name)[scheme.default_variant(core)]
        return variant.runs_on(core) and variant.core in ("any", default.core)

    unmodelled = [one for one in cores().values() if "thumb1" in one.features and not one.modelled]
    return [one.name for one in unmodelled if one.name != variant.default_core and suits(one.name)]


def column_of(build: Build) -> str:
    if build.level in ("-O0", "-Og"):
        return "debug"
    plain = build.compiler in ("gcc", "clang") and build.level != "-O1" and not build.core
    return "optimised" if plain else "other"


def outer_sets(variant: Variant) -> list[str]:
    """The first and the last in which further builds are checked. Unrolled loops make a frame grow
    with the set."""
    names = schemes()[variant.scheme].words("SCHEME_CHECKED_SETS") or variant.sets
    return list(dict.fromkeys([names[0], names[-1]]))


def vectorised(variant: Variant) -> Build:
    """Clang at -O3, with Helium if it can be had. That makes frames larger, and the wipe deeper."""
    away = max(further_cores(variant), key=lambda one: "mve" in cores()[one].features, default="")
    return Build(variant.name, "clang", "-O3", core=away, scheme=variant.scheme)


def deepest_builds(variant: Variant) -> list[Build]:
    """Those of each column that tend to need most. `make verify` holds all to the bounds."""
    home, away = Build(variant.name, scheme=variant.scheme), vectorised(variant)
    return [
        replace(home, level="-O3"),
        replace(home, compiler="clang", level="-O3"),
        replace(home, compiler="clang", lto=True),
        replace(home, level="-O1"),
        away,
        replace(home, level="-O0", cflags="-fstack-protector-all", core=away.core),
        replace(home, compiler="clang", level="-O0"),
        replace(home, compiler=NEWEST_CLANG, level="-Og"),
    ]
