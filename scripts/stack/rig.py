"""Links the programs of tests/firmware/ against a build, and runs them in QEMU."""

from __future__ import annotations

import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from mupq.catalogue import ROOT, cores, schemes, variants
from mupq.errors import Failure
from mupq.library import Build
from mupq.links import qemu

FOLDER, EXAMPLE = ROOT / "tests" / "firmware", ROOT / "examples" / "firmware"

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


class ProgramFailed(Failure):
    """The message is the end of what the program printed."""


def own_programs(scheme: str) -> Path:
    """The folder of a scheme's own test programs."""
    return schemes()[scheme].folder / "tests" / "firmware"


def core_of(build: Build) -> str:
    return build.core or variants(build.scheme)[build.variant].default_core


def program_flags(build: Build, name: str, defines: Mapping[str, object]) -> list[str]:
    flags = [schemes()[build.scheme].set_flag(name)]
    flags += [f"-I{FOLDER}", f"-I{own_programs(build.scheme)}"]
    return flags + [f"-D{key}={value}" for key, value in defines.items()]


def output_of(done: subprocess.CompletedProcess[str]) -> str:
    if done.returncode:
        raise ProgramFailed(done.stdout[-500:])
    return done.stdout


def _machine(build: Build) -> str:
    machine = cores()[core_of(build)].text("CORE_QEMU")
    return ROOMY_MACHINES.get(machine, machine)


def link_for_qemu(
    sources: Sequence[Path], build: Build, name: str, more: Sequence[str] = (), **defines: object
) -> Path:
    """The image of a program for the set `name`; `more` are further flags."""
    code, ram = CODE_AND_RAM.get(_machine(build), (0, 0x2000_0000))
    sources = [*sources, FOLDER / "rig.c", FOLDER / "start.S", EXAMPLE / "semihosting.c"]
    flags = [*program_flags(build, name, defines), f"-I{EXAMPLE}", "-O2", *more]
    flags += [f"-Wl,--defsym=rig_code={code},--defsym=rig_ram={ram}"]
    entries = ["reset", "main", "rig_exit", "rig_require"]
    entries += ["on_tick"] * (FOLDER / "interrupts.c" in sources)
    return build.link(entries, sources, flags, FOLDER / "rig.ld")


def run_in_qemu(elf: Path, build: Build, options: Sequence[str] = ()) -> str:
    options = ["-machine", _machine(build), *options]
    return output_of(qemu.run(core_of(build), elf, timeout=7200, options=options))
