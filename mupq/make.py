"""Runs make and the other build tools, safely beside other processes that build."""

import contextlib
import fcntl
import os
import subprocess
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from mupq.catalogue import ROOT
from mupq.errors import Failure, Unreachable
from mupq.links.process import child

_OUTER_MAKE = {"MAKEFLAGS", "MFLAGS", "MAKELEVEL"}
# Settings that the user's shell would slip into a build that names its own.
_USERS_SETTINGS = {"CC", "AR", "CFLAGS", "CPPFLAGS", "BUILD", "OBJECT_STORE"}
_USERS_SETTINGS |= {"CORE", "FLOAT_ABI", "KECCAK", "LTO", "OPT", "RTOS", "SCHEME", "SETS"}


class BuildError(Failure):
    """A tool failed; the message is what it printed."""


def run_tool(command: Sequence[str | Path], hidden: Collection[str] = _USERS_SETTINGS) -> str:
    """Run a build tool at the project's root, without the `hidden` variables; give its output."""
    environment = {k: v for k, v in os.environ.items() if k not in {*hidden, *_OUTER_MAKE}}
    words, pipe = list(map(str, command)), subprocess.PIPE
    started = child(
        words, "that holds it", pipe, pipe, environment=environment, cwd=ROOT, ends_by_itself=True
    )
    try:
        with started as tool:
            output, errors = (stream.decode(errors="replace") for stream in tool.communicate())
    except Unreachable as error:
        raise BuildError(str(error)) from error
    if tool.returncode:
        raise BuildError(f"{words[0]} failed:\n{output}{errors}".strip())
    return output


def make(settings: Mapping[str, object], *goals: str, for_user: bool = False) -> str:
    """A build `for_user` takes all processors, and further settings from the environment."""
    command = ["make", "-s", *(f"{name}={value}" for name, value in settings.items()), *goals]
    return run_tool([*command, f"-j{os.cpu_count() or 1}"], ()) if for_user else run_tool(command)


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other processes from building in this folder meanwhile."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
