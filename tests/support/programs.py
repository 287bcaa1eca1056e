"""Runs test programs against a build of any scheme: in QEMU, which is quick, or on the host."""

import platform
import subprocess
import tempfile
from pathlib import Path

from mupq.catalogue import cores
from mupq.library import run_tool
from scripts.stack.rig import (
    COUNTED_TIME,
    FOLDER,
    core_of,
    link_for_qemu,
    output_of,
    program_flags,
    run_in_qemu,
)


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
        flags = (
            program_flags(build, getattr(params, "name", params), defines) + ["-static"] * foreign
        )
        run_tool([*command, "-fhosted", *flags, *more, source, build.library(), "-o", program])
        run = [*under, *[f"qemu-{processor}"] * foreign, program, *arguments]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return output_of(subprocess.run(run, text=True, timeout=7200, **streams))
