"""Each scheme's `ref` on the host: under valgrind, the sanitizers, libFuzzer and Frama-C's Eva.

A scheme joins with four files in its tests/probes/:

secrets.c       makes every call with its secrets marked as undefined, and prints "ok". Given an
                argument, it also branches on a secret.
fuzz.c          defines LLVMFuzzerTestOneInput.
eva.c           runs kernels on unknown bytes. One of its buffers is short by MISSING_BYTES.
analysers.list  EVA_SOURCES, the endings of the files to analyse; EVA_FLAGS for the preprocessor;
                EVA_ALARM, what the short buffer raises; FUZZ_RUNS, the quick and the long count;
                FUZZ_FLAGS for libFuzzer; SETS, if not all. The first set is `make check`'s.
"""

import re
import shutil

import pytest

from mupq.catalogue import DEFAULT_SCHEME, Descriptor, read_list, schemes, variants
from mupq.library import TOOLCHAINS, run_tool
from scripts.stack.rig import ProgramFailed
from tests.support.host import SANITIZERS, host_build
from tests.support.machines import without_randomisation
from tests.support.programs import on_host
from tests.support.tiers import case

pytestmark = pytest.mark.evidence

PROBES = {
    scheme.name: Descriptor(scheme.name, path.parent, read_list(path))
    for scheme in schemes().values()
    for path in scheme.folder.glob("tests/probes/analysers.list")
}
needs_eva = pytest.mark.skipif(not shutil.which("frama-c"), reason="frama-c is not installed")


def sets(scheme):
    return PROBES[scheme].words("SETS") or list(schemes()[scheme].sets)


def run(probe, scheme, name, *toolchain, cflags, **options):
    build = host_build(scheme, *toolchain, cflags=cflags, only=name)
    return on_host(PROBES[scheme].folder / probe, build, name, **options)


def toolchain_cases():
    """Each toolchain in one set, in turn."""
    for scheme in PROBES:
        for turn, (compiler, level, lto) in enumerate(TOOLCHAINS):
            quick = (compiler, level, lto) == ("clang", "-O2", False)
            name = sets(scheme)[0 if quick else turn % len(sets(scheme))]
            yield case(scheme, name, compiler, level, lto, checked=quick)


@pytest.mark.parametrize(("scheme", "name", "compiler", "level", "lto"), list(toolchain_cases()))
def test_valgrind_sees_no_branch_or_address_on_a_secret(scheme, name, compiler, level, lto):
    options = {"cflags": "-DSABER_VALGRIND", "more": ["-fuse-ld=lld"] * (compiler != "gcc")}
    options["under"] = ["valgrind", "-q", "--error-exitcode=1"]
    assert run("secrets.c", scheme, name, compiler, level, lto, **options) == "ok\n"
    with pytest.raises(ProgramFailed, match="depends on uninitialised value"):
        run("secrets.c", scheme, name, compiler, level, lto, arguments=["branch"], **options)


@pytest.mark.parametrize(
    ("scheme", "name", "compiler"),
    [
        case(scheme, name, compiler, checked=(name, compiler) == (sets(scheme)[0], "clang"))
        for scheme in PROBES
        for name in sets(scheme)
        for compiler in ("gcc", "clang")
    ],
)
def test_the_sanitizers_pass_every_call(scheme, name, compiler):
    options = {"cflags": SANITIZERS[compiler], "under": without_randomisation()}
    assert run("secrets.c", scheme, name, compiler, **options) == "ok\n"


def fuzzer_cases():
    for scheme, probes in PROBES.items():
        quick, long = probes.settings["FUZZ_RUNS"]
        yield case(scheme, sets(scheme)[0], quick, checked=True)
        yield from (case(scheme, name, long, checked=False) for name in sets(scheme))


@pytest.mark.parametrize(("scheme", "name", "runs"), list(fuzzer_cases()))
def test_the_fuzzer_finds_nothing(scheme, name, runs, tmp_path):
    arguments = [f"-runs={runs}", "-seed=1", "-len_control=0", f"-artifact_prefix={tmp_path}/"]
    # libFuzzer reads the peak resident size, which it inherits from pytest: cap malloc instead.
    arguments += ["-rss_limit_mb=0", "-malloc_limit_mb=256", *PROBES[scheme].words("FUZZ_FLAGS")]
    options = {"under": without_randomisation(), "more": ["-fsanitize=fuzzer"]}
    options |= {"cflags": SANITIZERS["clang"], "arguments": arguments}
    log = run("fuzz.c", scheme, name, "clang", **options)
    assert f"Done {runs} runs" in log


def eva(scheme, name, missing_bytes):
    """The number of alarms, and the log."""
    probes, variant = PROBES[scheme], variants(scheme)["ref"]
    endings = tuple(probes.words("EVA_SOURCES"))
    listed = variant.words("LIB_SOURCES") + variant.words("LIB_SET_SOURCES")
    sources = [source for source in listed if source.endswith(endings)]
    assert len(sources) == len(endings)
    flags = [f"-I{folder}" for folder in variant.words("LIB_INCLUDES")] + probes.words("EVA_FLAGS")
    flags += [schemes()[scheme].set_flag(name), f"-DMISSING_BYTES={missing_bytes}"]
    command = ["frama-c", "-machdep", "gcc_x86_32", f"-cpp-extra-args={' '.join(flags)}"]
    command += ["-warn-invalid-pointer", "-eva", "-eva-no-show-progress", "-eva-no-results"]
    command += ["-eva-min-loop-unroll", "2000", "-eva-slevel", "10"]
    log = run_tool([*command, "-metrics", "-metrics-eva-cover", probes.folder / "eva.c", *sources])
    return int(re.search(r"(\d+) alarms? generated", log)[1]), log


@needs_eva
@pytest.mark.parametrize(
    ("scheme", "name"),
    [
        case(one, name, checked=name == sets(DEFAULT_SCHEME)[0])
        for one in PROBES
        for name in sets(one)
    ],
)
def test_eva_finds_no_undefined_behaviour(scheme, name):
    alarms, log = eva(scheme, name, 0)
    assert alarms == 0, log
    assert "NON TERMINATING" not in log and "[kernel] Warning" not in log, log
    assert re.search(r"(\d+) statements reached \(out of \1\)", log), log
    assert not re.search(r"<\S+\.c>:", log), "a function of a .c file is not reached:\n" + log


@needs_eva
@pytest.mark.parametrize("scheme", [case(one, checked=one == DEFAULT_SCHEME) for one in PROBES])
def test_eva_catches_a_buffer_that_is_a_byte_short(scheme):
    alarms, log = eva(scheme, sets(scheme)[0], 1)
    assert alarms > 0 and PROBES[scheme].text("EVA_ALARM") in log
