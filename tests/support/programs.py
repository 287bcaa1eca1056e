"""Runs test programs against a build of any scheme: in QEMU, which is quick, or on the host."""

import platform
import subprocess
import tempfile
from pathlib import Path

from mupq.catalogue import ROOT, cores, schemes, variants
from mupq.library import run_tool
from mupq.links import qemu
from tests.support.machines import TESTS

FOLDER, EXAMPLE = TESTS / "firmware", ROOT / "examples" / "firmware"

# The STM32 and nRF51 machines have too little RAM for the largest calls, so their cores run on MPS2
# boards. Those have no Cortex-M0.
ROOMY_MACHINES = {
    "microbit": "mps2-an385",
    "netduino2": "mps2-an385",
    "netduinoplus2": "mps2-an386",
}
CODE_AND_RAM = {"mps2-an505": (0x1000_0000, 0x3800_0000)}
# An instruction takes 64 ns, and a tick of SysTick 50 ns at most: a delay can end at any of them.
COUNTED_TIME = ["-icount", "shift=6,sleep=off"]


class ProgramFailed(AssertionError):
    pass


def own_programs(scheme):
    """The folder of a scheme's own test programs."""
    return schemes()[scheme].folder / "tests" / "firmware"


def core_of(build):
    return build.core or variants(build.scheme)[build.variant].default_core


def _flags(build, name, defines):
    flags = [
        schemes()[build.scheme].set_flag(name),
        f"-I{FOLDER}",
        f"-I{own_programs(build.scheme)}",
    ]
    return flags + [f"-D{key}={value}" for key, value in defines.items()]


def _output(done):
    if done.returncode:
        raise ProgramFailed(done.stdout[-500:])
    return done.stdout


def _machine(build):
    machine = cores()[core_of(build)].text("CORE_QEMU")
    return ROOMY_MACHINES.get(machine, machine)


def link_for_qemu(sources, build, name, more=(), **defines):
    """The image of a program for the set `name`; `more` are further flags."""
    code, ram = CODE_AND_RAM.get(_machine(build), (0, 0x2000_0000))
    sources = [*sources, FOLDER / "rig.c", FOLDER / "start.S", EXAMPLE / "semihosting.c"]
    flags = [*_flags(build, name, defines), f"-I{EXAMPLE}", "-O2", *more]
    flags += [f"-Wl,--defsym=rig_code={code},--defsym=rig_ram={ram}"]
    entries = ["reset", "main", "rig_exit", "rig_require"]
    entries += ["on_tick"] * (FOLDER / "interrupts.c" in sources)
    return build.link(entries, sources, flags, FOLDER / "rig.ld")


def run_in_qemu(elf, build, options=()):
    options = ["-machine", _machine(build), *options]
    return _output(qemu.run(core_of(build), elf, timeout=7200, options=options))


def in_qemu(sources, build, name, *, timer=False, **defines):
    """With `timer`, time is the count of instructions, so that interrupts repeat exactly."""
    if "neon" in cores()[core_of(build)].features and not timer:
        return on_host(sources[0], build, name, more=[*sources[1:], FOLDER / "rig.c"], **defines)
    elf = link_for_qemu(sources, build, name, **defines)
    return run_in_qemu(elf, build, COUNTED_TIME * timer)


def on_host(source, build, params, *, under=(), more=(), arguments=(), **defines):
    """`params` is a set or its name, `under` a command that runs the program, and `more` further
    sources and flags. A build for another processor runs under QEMU's user mode."""
    command = build.compile_command()
    processor = run_tool([*command, "-dumpmachine"]).partition("-")[0]
    foreign = processor not in (platform.machine(), "arm64")
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / source.stem
        flags = _flags(build, getattr(params, "name", params), defines) + ["-static"] * foreign
        run_tool([*command, "-fhosted", *flags, *more, source, build.library(), "-o", program])
        run = [*under, *[f"qemu-{processor}"] * foreign, program, *arguments]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return _output(subprocess.run(run, text=True, timeout=7200, **streams))
