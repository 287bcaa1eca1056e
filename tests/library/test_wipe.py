"""The wipe follows the build: on Cortex-M whatever the flags, and on hosts whatever the depth."""

from dataclasses import replace

import pytest

from mupq.catalogue import cores, schemes
from mupq.elf import symbols
from mupq.library import NEWEST_CLANG, TOOLCHAINS, Build, BuildError, run_tool
from mupq.model.machine import Machine
from scripts.stack.builds import on_cortex_m
from scripts.stack.watch import watch
from tests.support import stacks
from tests.support.builds import default_build, in_one_set
from tests.support.machines import TESTS, machine_for
from tests.support.tiers import build_case, each_build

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
    ("gcc", "-O2 -DSABER_INTERRUPTS", 0),
    ("gcc", "-O2 -DSABER_INTERRUPTS=0", -256),
    ("gcc", "-O2 -DSABER_RTOS -DSABER_RTOS_TASK_BYTES=511", 256),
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
    ("gcc", "-O2", "-fharden-compares -fharden-conditional-branches"),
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
    wiped = 512 + 256 + deeper
    assert wiped <= run.stack <= wiped + 64
    own_frame = 8 * ("RTOS" in flags)  # saber_wipe_contexts saves two of its caller's registers
    assert not any(run.leftovers[: wiped - own_frame])


@pytest.mark.parametrize(("value", "on"), [("", True), ("=", True), ("=1", True), ("=0", False)])
def test_the_rtos_macro_as_people_define_it(value, on, tmp_path):
    image = from_plain_sources("gcc", f"-O2 -DSABER_RTOS{value}", "m4", tmp_path)
    assert ("saber_wipe_contexts" in {one.name for one in symbols(image)}) == on


@pytest.mark.parametrize(
    ("macros", "cause"),
    [
        ("-DSABER_RTOS=ON", "SABER_RTOS_is_0_or_1|'ON' undeclared"),
        ("-DSABER_INTERRUPTS=ON", "SABER_INTERRUPTS_is_0_or_1|'ON' undeclared"),
        ("-DSABER_RTOS -DSABER_INTERRUPTS=0", "a task switch is an interrupt"),
    ],
)
def test_macros_that_make_no_sense_are_refused(macros, cause, tmp_path):
    with pytest.raises(BuildError, match=cause):
        from_plain_sources("gcc", f"-O2 {macros}", "m4", tmp_path)


def hardened_builds():
    """The flags meet a scheme's variants in turn, from its default on."""
    for scheme in stacks.watched_schemes():
        every = {one.name: default_build(one) for one in on_cortex_m(scheme)}
        first = list(every).index(schemes()[scheme].default_variant("m4"))
        for turn, (compiler, level, cflags) in enumerate(HARDENING):
            base = list(every.values())[(first + turn) % len(every)]
            yield in_one_set(replace(base, compiler=compiler, level=level, cflags=cflags))


@each_build(hardened_builds())
def test_no_flag_leaves_a_secret(build):
    calls = watch(build, build.only)
    assert (stacks.leftovers(calls), stacks.shallow_wipes(calls)) == (set(), set())


@pytest.mark.parametrize(("error", "left"), [(256 + 64, 0), (256 + 256 + 64, 1)])
def test_a_mark_that_is_too_high_is_caught_even_within_the_margin(error, left):
    options = {"calls": stacks.BARE_WIPE, "WORKSPACE_BYTES": 1024, "MARK_ERROR": error}
    calls = watch(Build("m4fspeed"), "saber", **options)
    assert list(stacks.leftovers(calls)) == [("bare_wipe", "task_stack")] * left
    assert stacks.shallow_wipes(calls) == {"bare_wipe"}


def host_builds():
    in_c = Build("ref", core="host", cflags="-DSABER_WIPES_INLINE=0", only="lightsaber")
    yield pytest.param(in_c, id="the-wipe-of-other-processors")
    for scheme in stacks.watched_schemes():
        base = Build("ref", core="host", scheme=scheme)
        yield build_case(base)
        toolchains = [*TOOLCHAINS, ("aarch64-linux-gnu-gcc", "-O0", False)]
        for compiler, level, lto in [*toolchains, ("aarch64-linux-gnu-gcc", "-O3", False)]:
            if (build := replace(base, compiler=compiler, level=level, lto=lto)) != base:
                yield build_case(in_one_set(build))


@pytest.mark.parametrize("build", list(host_builds()))
def test_no_secret_stays_on_a_host(build):
    name = build.only or next(iter(schemes()[build.scheme].sets))
    assert stacks.leftovers(stacks.watch_on_host(build, name)) == set()


@pytest.mark.parametrize(("error", "found"), [(0, set()), (16384, {("bare_wipe", "task_stack")})])
def test_on_a_host_the_wipe_reaches_any_depth(error, found):
    options = {"calls": stacks.BARE_WIPE, "WORKSPACE_BYTES": 200_000, "MARK_ERROR": error}
    calls = stacks.watch_on_host(Build("ref", core="host"), "saber", **options)
    assert 200_000 < calls[0].depth < 216_000
    assert stacks.leftovers(calls) == found


@pytest.mark.parametrize(("flags", "fpu"), [([], True), (["-DSABER_NO_FPU"], False)])
def test_registers_are_cleared_on_a_cortex_a_too(flags, fpu):
    command = ["arm-none-eabi-gcc", "-mcpu=cortex-a7", "-mfloat-abi=hard", "-O2", *flags]
    code = run_tool([*command, "-S", "-o-", "common/wipe.c"])
    assert "bl\tsaber_clear_scratch_registers" in code
    assert all(f"mov\t{name}, #0" in code for name in ("r1", "r2", "r3", "ip"))
    assert ("s15" in code) == fpu


@pytest.mark.parametrize("offset", range(4))
def test_a_buffer_of_any_size_and_address_is_zeroed_exactly(offset):
    machine = machine_for("m0", "saber_wipe")
    for size in (*range(10), 64, 67):
        buffer = machine.put(b"\xff" * size, offset)  # the model fences both ends
        machine.call("saber_wipe", buffer, size)
        assert machine.get(buffer, size) == bytes(size)
