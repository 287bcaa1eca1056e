"""The builds that stand behind each column of a scheme's stack.csv."""

from dataclasses import replace

from mupq.catalogue import cores, schemes, variants
from mupq.library import NEWEST_CLANG
from scripts.stack import bounds
from tests.support.builds import default_build, in_one_set, other_builds, turn_of

# Clang's vectorised frames are the largest, and the newest clang knows the newest cores.
IN_TURN = [("gcc", "-O2"), ("clang", "-O3"), (NEWEST_CLANG, "-Os")]


def on_cortex_m(scheme):
    return [one for one in variants(scheme).values() if one.on_cortex_m]


def further_cores(variant):
    """The cores without a cycle model that this variant is a natural choice for."""
    scheme = schemes()[variant.scheme]

    def suits(core):
        default = variants(scheme.name)[scheme.default_variant(core)]
        return variant.runs_on(core) and variant.core in ("any", default.core)

    unmodelled = [one for one in cores().values() if "thumb1" in one.features and not one.modelled]
    return [one.name for one in unmodelled if one.name != variant.default_core and suits(one.name)]


def builds_on(core, variant):
    """Every toolchain of IN_TURN and soft float for a core's default; else one of them."""
    base = replace(default_build(variant), core=core)
    builds = [replace(base, compiler=compiler, level=level) for compiler, level in IN_TURN]
    if variant.name != schemes()[variant.scheme].default_variant(core):
        turn = turn_of(base) + [name for name in cores() if name != "a72"].index(core)
        builds = [builds[turn % len(builds)]] if variant.core != "any" else builds[:2]
    elif cores()[core].text("CORE_FPU"):
        builds.append(replace(base, float_abi="soft"))
    return [in_one_set(build) for build in builds]


def column_of(build):
    if build.level in ("-O0", "-Og"):
        return "debug"
    plain = build.compiler in ("gcc", "clang") and build.level != "-O1" and not build.core
    return "optimised" if plain else "other"


def published(build, name):
    """The bound of each family of calls, for this build and the set `name`."""
    known, column = bounds.read(build.scheme), column_of(build)
    rows = [row for row in known if row[::2] == (build.variant, name) and column in known[row]]
    assert rows, f"run: python -m scripts.limits --scheme {build.scheme} {build.variant}"
    return {row.calls: known[row][column] + bounds.RTOS_BYTES * build.rtos for row in rows}


def measured_builds(variant):
    """Beside the default build, which is made in all sets: builds in one set each."""
    builds = [build for build in other_builds(variant) if build.core != "a72"]
    further = further_cores(variant)
    builds += [build for core in further for build in builds_on(core, variant)]
    hardened = replace(default_build(variant), level="-O0", cflags="-fstack-protector-all")
    return [*builds, in_one_set(replace(hardened, core=further[-1] if further else ""))]
