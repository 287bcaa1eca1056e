"""Equal traces on the cores without a cycle model. test_stack_bounds.py has their wipe.

What compilers emit for the M7, M33, M23 and M0+ runs on the model of an older core, which faults on
an instruction that it lacks. The M55's model lacks the hooks that some schemes' checks need, so
QEMU logs its branches instead.
"""

import hashlib
from dataclasses import dataclass, replace

import pytest

from mupq.calls import checks_of
from mupq.catalogue import cores, schemes, variants
from mupq.elf import symbols
from mupq.library import Build
from mupq.model.caller import FLASH
from scripts.stack.builds import further_cores, on_cortex_m
from scripts.stack.rig import run_in_qemu
from scripts.stack.watch import parse, watching_image
from tests.support import stack_builds, stacks
from tests.support.builds import in_one_set
from tests.support.hygiene import findings, traced
from tests.support.tiers import each_build

pytestmark = pytest.mark.evidence


@dataclass
class OnAnOlderModel:
    build: Build

    @property
    def model_core(self):
        return "m4" if cores()[self.build.core].text("CORE_FPU") else "m3"

    def link(self, entries):
        return self.build.link(entries, flags=[f"-Wl,--section-start=.text={FLASH:#x}"])


def builds(*, helium):
    """Those of each further core's default variant."""
    found = []
    for scheme in stacks.watched_schemes():
        for variant in on_cortex_m(scheme):
            for core in further_cores(variant):
                is_default = variant.name == schemes()[scheme].default_variant(core)
                if is_default and ("mve" in cores()[core].features) == helium:
                    found += stack_builds.builds_on(core, variant)[:3]
    return found


@each_build(builds(helium=False))
def test_no_branch_or_address_depends_on_a_secret(build):
    checks, api = checks_of(build.scheme), variants(build.scheme)[build.variant].apis[0]
    calls = checks.calls_of(OnAnOlderModel(build), build.only, api)
    checks.exercise(calls)
    assert findings(traced(calls), checks.look_alikes(calls, 2)) == []


def paths_that_differ(build, log, **options):
    """The steady calls that pass through other blocks of the library with the second seed."""
    elf = watching_image(build, build.only, RIG_BRIEF=1, **options)
    at = {one.name: one.value & ~1 for one in symbols(elf)}
    (size,) = (one.size for one in symbols(elf) if one.name == "call_on_stack")
    logging = ["-d", "exec,nochain", "-D", str(log)]
    logging += ["-dfilter", f"{at['library_start']:#x}..{at['library_end'] - 1:#x}"]
    calls, paths = parse(run_in_qemu(elf, build, logging)), []
    path = hashlib.sha256()
    with log.open("rb") as lines:
        for address in (line.split(b"/")[1] for line in lines if line.startswith(b"Trace")):
            offset = int(address, 16) - at["call_on_stack"]
            if offset == 0:
                path = hashlib.sha256()
                paths.append(b"")
            path.update(address)
            if 0 < offset < size:  # what follows the last such block is the program's own
                paths[-1] = path.digest()
    log.unlink()
    assert len(paths) == len(calls)
    half = len(calls) // 2
    pairs = zip(calls, paths[:half], paths[half:], strict=False)
    return {call.name for call, a, b in pairs if call.kind == "steady" and a != b}


@each_build(builds(helium=True))
def test_no_branch_depends_on_a_secret_with_helium(build, tmp_path):
    assert paths_that_differ(build, tmp_path / "log") == set()


def test_a_planted_branch_is_caught_with_helium(tmp_path):
    build = in_one_set(replace(Build("m4fspeedstack"), core="m55"))
    options = {"calls": stacks.BARE_WIPE, "WORKSPACE_BYTES": 64, "MARK_ERROR": 0}
    assert paths_that_differ(build, tmp_path / "log", **options) == set()
    assert paths_that_differ(build, tmp_path / "log", **options, PLANT_BRANCH=1) == {"bare_wipe"}
