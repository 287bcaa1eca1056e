"""The wipe follows the build: on Cortex-M whatever the flags, and on hosts whatever the depth."""

from dataclasses import replace

import pytest

from mupq.catalogue import cores, schemes
from mupq.elf import symbols
from mupq.library import NEWEST_CLANG, TOOLCHAINS, Build, BuildError, run_tool
from mupq.model.machine import Machine
from tests.support import stack_builds, stacks
from tests.support.builds import default_build, in_one_set, set_of
from tests.support.machines import TESTS, machine_for

pytestmark = pytest.mark.evidence

# Flags, and how much deeper than at -O2 the wipe must reach by itself.
FLAGS = [
    ("gcc", "-Os", 0),
    ("gcc", "-O3", 0),
    ("clang", "-O2", 0),
    (NEWEST_CLANG, "-O2", 0),
    (NEWEST_CLANG, "-Os", 0),
    ("gcc", "-O2 -fno-omit-frame-pointer", 128),
    (NEWEST_CLANG, "-O2 -fno-omit-frame-pointer", 128),
    ("gcc", "-O0", 1536),
    ("gcc", "-Og", 1536),
    (NEWEST_CLANG, "-Og", 1536),
    ("gcc", "-O2 -fno-inline", 1536),
    ("gcc", "-O2 -fstack-protector-strong", 1536),
    ("clang", "-O2 -fstack-protector-all", 1536),
    ("gcc", "-O2 -finstrument-functions", 1536),
    ("clang", "-O2 -finstrument-functions", 1536),
    ("gcc", "-Og -DSABER_WIPE_EXTRA_BYTES=1536", 1536),
]
HARDENING = [
    ("gcc", "-O2", "-fno-omit-frame-pointer"),
    (NEWEST_CLANG, "-O2", "-fno-omit-frame-pointer"),
    ("gcc", "-O1", "-fno-omit-frame-pointer"),
    ("gcc", "-Os", "-fstack-protector-strong -fno-inline"),
    ("gcc", "-O2", "-finstrument-functions"),
    ("clang", "-O2", "-finstrument-functions"),
    ("gcc", "-O2", "-fsanitize=undefined -fsanitize-undefined-trap-on-error"),
    ("gcc", "-O2", "-ftrivial-auto-var-init=pattern -fno-strict-aliasing -fwrapv"),
    (NEWEST_CLANG, "-Oz", ""),
    (NEWEST_CLANG, "-O1", ""),
]


def from_plain_sources(compiler, flags, core, folder):
    """The wipe and one call of it, with no flags but the user's."""
    clang = [compiler, "--target=arm-none-eabi", "-fuse-ld=lld", "-fomit-frame-pointer"]
    command = ["arm-none-eabi-gcc"] if compiler == "gcc" else clang
    command += [*cores()[core].words("CORE_FLAGS"), "-mfloat-abi=soft", *flags.split()]
    command += ["-ffreestanding", "-nostdlib", "-Icommon", "-Icommon/arch/thumb", "common/wipe.c"]
    command += ["common/arch/thumb/wipe_stack.S", TESTS / "probes" / "wipe_probe.c"]
    command += ["-Tldscripts/bare.ld", "-Wl,--gc-sections,-e,probe_wipe"]
    run_tool([*command, "-o", folder / "wipe.elf"])
    return folder / "wipe.elf"


@pytest.mark.parametrize("core", ["m4", pytest.param("m0", marks=pytest.mark.whole)])
@pytest.mark.parametrize(("compiler", "flags", "deeper"), FLAGS)
def test_plain_sources_find_their_depth(compiler, flags, deeper, core, tmp_path):
    run = Machine(from_plain_sources(compiler, flags, core, tmp_path), core).call("probe_wipe")
    assert 512 + deeper <= run.stack <= 512 + deeper + 64
    assert not any(run.leftovers[: 512 + deeper])


@pytest.mark.parametrize(("value", "on"), [("", True), ("=", True), ("=1", True), ("=0", False)])
def test_the_rtos_macro_as_people_define_it(value, on, tmp_path):
    image = from_plain_sources("gcc", f"-O2 -DSABER_RTOS{value}", "m4", tmp_path)
    assert ("saber_wipe_contexts" in {one.name for one in symbols(image)}) == on


def test_an_rtos_macro_of_another_value_is_refused(tmp_path):
    with pytest.raises(BuildError, match="SABER_RTOS"):
        from_plain_sources("gcc", "-O2 -DSABER_RTOS=ON", "m4", tmp_path)


def hardened_builds():
    """The flags meet a scheme's variants in turn."""
    for scheme in stacks.watched_schemes():
        every = [default_build(one) for one in stack_builds.on_cortex_m(scheme)]
        for turn, (compiler, level, cflags) in enumerate(HARDENING):
            base = every[-1 - 3 * turn % len(every)]
            build = in_one_set(replace(base, compiler=compiler, level=level, cflags=cflags))
            yield pytest.param(build, id=str(build))


@pytest.mark.whole
@pytest.mark.parametrize("build", list(hardened_builds()))
def test_no_flag_leaves_a_secret(build):
    calls = stacks.watch(build, set_of(build))
    assert (stacks.leftovers(calls), stacks.shallow_wipes(calls)) == (set(), set())


def test_a_mark_that_is_too_high_is_caught():
    options = {"calls": stacks.BARE_WIPE, "WORKSPACE_BYTES": 1024, "MARK_ERROR": 256 + 64}
    calls = stacks.watch(Build("m4fspeed"), "saber", **options)
    assert stacks.leftovers(calls) == {("bare_wipe", "task_stack")}
    assert stacks.shallow_wipes(calls) == {"bare_wipe"}


def host_builds():
    in_c = Build("ref", core="host", cflags="-DSABER_WIPES_INLINE=0", rank=2)
    yield pytest.param(in_c, id="the-wipe-of-other-processors")
    for scheme in stacks.watched_schemes():
        base = Build("ref", core="host", scheme=scheme)
        yield pytest.param(base, id=str(base))
        toolchains = [*TOOLCHAINS, ("aarch64-linux-gnu-gcc", "-O0", False)]
        for compiler, level, lto in [*toolchains, ("aarch64-linux-gnu-gcc", "-O3", False)]:
            if (build := replace(base, compiler=compiler, level=level, lto=lto)) != base:
                yield pytest.param(in_one_set(build), id=str(build), marks=pytest.mark.whole)


@pytest.mark.parametrize("build", list(host_builds()))
def test_no_secret_stays_on_a_host(build):
    name = set_of(build) if build.rank else next(iter(schemes()[build.scheme].sets))
    assert stacks.leftovers(stacks.watch_on_host(build, name)) == set()


@pytest.mark.parametrize(("error", "found"), [(0, set()), (8192, {("bare_wipe", "task_stack")})])
def test_on_a_host_the_wipe_reaches_any_depth(error, found):
    options = {"calls": stacks.BARE_WIPE, "WORKSPACE_BYTES": 200_000, "MARK_ERROR": error}
    calls = stacks.watch_on_host(Build("ref", core="host"), "saber", **options)
    assert 200_000 < calls[0].depth < 208_000
    assert stacks.leftovers(calls) == found


@pytest.mark.parametrize("offset", range(4))
def test_a_buffer_of_any_size_and_address_is_zeroed_exactly(offset):
    machine = machine_for("m0", "saber_wipe")
    for size in (*range(10), 64, 67):
        buffer = machine.put(b"\xff" * size, offset)  # the model fences both ends
        machine.call("saber_wipe", buffer, size)
        assert machine.get(buffer, size) == bytes(size)
