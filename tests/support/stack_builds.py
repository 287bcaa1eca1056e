"""All the builds that the tests hold to the stack bounds."""

from dataclasses import replace

from mupq.catalogue import cores, schemes
from mupq.library import NEWEST_CLANG
from scripts.stack import bounds
from scripts.stack.builds import column_of, further_cores, outer_sets, vectorised
from tests.support.builds import default_build, in_one_set, other_builds

# Clang's vectorised frames are the largest, and the newest clang knows the newest cores.
IN_TURN = [("gcc", "-O2"), ("clang", "-O3"), (NEWEST_CLANG, "-Os")]
COMPACT_BYTES = 672  # what docs/use/building.md says to add


def builds_on(core, variant):
    """Every toolchain of IN_TURN and soft float for a core's default; else one of them."""
    base = replace(default_build(variant), core=core)
    builds = [replace(base, compiler=compiler, level=level) for compiler, level in IN_TURN]
    if variant.name != schemes()[variant.scheme].default_variant(core):
        turn = list(cores()).index(core) + variant.sets.index(in_one_set(base).only)
        builds = [builds[turn % len(builds)]] if variant.core != "any" else builds[:2]
    elif cores()[core].text("CORE_FPU"):
        builds.append(replace(base, float_abi="soft"))
    return [in_one_set(build) for build in builds]


def published(build, name):
    """The bound of each family of calls, for this build and the set `name`."""
    known, column = bounds.read(build.scheme), column_of(build)
    rows = [row for row in known if row[::2] == (build.variant, name) and column in known[row]]
    assert rows, f"run: python -m scripts.limits --scheme {build.scheme} {build.variant}"
    more = COMPACT_BYTES * (build.keccak == "compact")
    return {row.calls: known[row][column] + more for row in rows}


def measured_builds(variant):
    """Beside the default build, which is made in all sets: builds in one set each."""
    builds = [build for build in other_builds(variant) if build.core != "a72"]
    further = further_cores(variant)
    builds += [build for core in further for build in builds_on(core, variant)]
    if variant.name == schemes()[variant.scheme].default_variant("m4"):
        builds.append(in_one_set(replace(default_build(variant), keccak="compact")))
    hardened = replace(default_build(variant), level="-O0", cflags="-fstack-protector-all")
    builds.append(in_one_set(replace(hardened, core=further[-1] if further else "")))
    unrolled = replace(vectorised(variant), only=outer_sets(variant)[-1])
    return builds + [unrolled] * (unrolled not in builds)
