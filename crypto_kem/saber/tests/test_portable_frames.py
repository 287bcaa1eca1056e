"""The wipe reaches below the portable C's frames on every core that `ref` builds for.

The model runs the M0, M3 and M4 alone, so this takes the frames that the compilers report.
"""

import re

import pytest

from mupq.catalogue import cores
from mupq.library import Build, run_tool
from tests.support.builds import each_compiler
from tests.support.machines import SPONGE_BYTES

pytestmark = pytest.mark.evidence

CORES = [name for name, core in cores().items() if "thumb1" in core.features]
# Where clang's frames are the largest of each instruction set.
QUICK = {("m0", "-Os"), ("m7", "-O2"), ("m55", "-O3")}
KARATSUBA_DEPTH = 3


def targets():
    for core in CORES:
        for level in ("-Os", "-O2", "-O3"):
            yield pytest.param(
                core, level, marks=[pytest.mark.whole] * ((core, level) not in QUICK)
            )


def frames(command, source, folder):
    """Bytes by function; of a function's clones, the largest."""
    run_tool([*command, "-fstack-usage", "-c", source, "-o", folder / "unit.o"])
    found = re.findall(r":(\w+)[\w.]*\t(\d+)\t", (folder / "unit.su").read_text())
    return {name: int(size) for name, size in sorted(found, key=lambda one: int(one[1]))}


@pytest.mark.parametrize(("core", "level"), list(targets()))
@each_compiler
def test_the_stated_bounds_cover_every_core(compiler, core, level, tmp_path):
    build = Build("ref", compiler, level, core=core, keccak="portable")
    command = [*build.compile_command(), "-DSABER_RANK=3"]
    macros = run_tool([*command, "-dM", "-E", "crypto_kem/saber/core/saber_indcpa_encrypt.c"])
    bounds = {name: int(size) for name, size in re.findall(r"(\w+)_STACK_BYTES (\d+)\n", macros)}

    toom = frames(command, "crypto_kem/saber/ref/saber_toom_cook.c", tmp_path)
    assert sum(toom.values()) + (KARATSUBA_DEPTH - 1) * toom["karatsuba"] <= bounds["ARITH"]

    sponge = frames(command, "common/keccak/sponge.c", tmp_path)
    keccak = frames(command, "common/keccak/keccak_portable.c", tmp_path)
    sponge["sha3"] -= SPONGE_BYTES
    # At most two of the sponge's frames are open above one of the backend's.
    assert sum(sorted(sponge.values())[-2:]) + max(keccak.values()) <= bounds["SABER_SPONGE"]
