"""Runs the programs of tests/firmware against a build: in QEMU, which is quick, or on the host."""

import subprocess
import tempfile
from pathlib import Path

from mupq.catalogue import ROOT
from mupq.library import run_tool
from tests.support.machines import TESTS

FOLDER, EXAMPLE = TESTS / "firmware", ROOT / "examples" / "firmware"


class ProgramFailed(AssertionError):
    pass


def _flags(params, defines):
    return [f"-D{name}={value}" for name, value in {"SABER_RANK": params.rank, **defines}.items()]


def _output(command):
    done = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=7200
    )
    if done.returncode:
        raise ProgramFailed(done.stdout[-500:])
    return done.stdout


def in_qemu(program, build, params, *, timer=False, **defines):
    """With `timer`, time is the count of instructions, so that interrupts repeat exactly."""
    sources = [FOLDER / f"{program}.c", FOLDER / "rig.c", FOLDER / "start.S"]
    flags = [*_flags(params, defines), f"-I{EXAMPLE}"]
    entries = ["reset", "main", "rig_exit", "rig_require"] + ["on_tick"] * timer
    elf = build.link(entries, [*sources, EXAMPLE / "semihosting.c"], flags, FOLDER / "rig.ld")
    machine = "netduinoplus2" if build.model_core == "m4" else "netduino2"
    command = ["qemu-system-arm", "-M", machine, "-display", "none", "-monitor", "none"]
    command += ["-serial", "null", "-semihosting", "-kernel", elf]
    return _output(command + ["-icount", "shift=0,sleep=off"] * timer)


def on_host(source, build, params, *, under=(), more=(), arguments=(), **defines):
    """`under` is a command that runs the program; `more` are further sources and flags."""
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / source.stem
        flags = ["-fhosted", *_flags(params, defines), *more]
        run_tool([*build.compile_command(), *flags, source, build.library(), "-o", program])
        return _output([*under, program, *arguments])
