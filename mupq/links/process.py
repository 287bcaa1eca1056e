"""Child processes that cannot outlive the runner."""

import contextlib
import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import IO

from mupq.errors import Unreachable

PR_SET_PDEATHSIG = 1


def _die_with_parent() -> Callable[[], object] | None:
    """On Linux, even a runner that is killed outright leaves no emulator behind."""
    if sys.platform != "linux":
        return None
    prctl = ctypes.CDLL(None).prctl
    return lambda: prctl(PR_SET_PDEATHSIG, signal.SIGKILL)


@contextlib.contextmanager
def child(
    command: Sequence[str],
    package: str,
    stdout: int | IO[bytes],
    stderr: int | IO[bytes],
    stdin: int = subprocess.DEVNULL,
    environment: dict[str, str] | None = None,
    cwd: Path | None = None,
    shared: Sequence[int] = (),
) -> Iterator[subprocess.Popen[bytes]]:
    """Run `command`, from the Debian package `package`, and end it with all that it started."""
    try:
        process = subprocess.Popen(
            command,
            bufsize=0,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            env=environment,
            cwd=cwd,
            pass_fds=shared,
            process_group=0,
            preexec_fn=_die_with_parent(),
        )
    except OSError as error:
        raise Unreachable(
            f"cannot run {command[0]} ({error.strerror}): install the package {package}"
        ) from error
    with process:
        try:
            yield process
        finally:
            _end(process)


def _end(process: subprocess.Popen[bytes]) -> None:
    """Ask first: make then deletes a half-written target, and a flasher frees its probe."""
    for request in (signal.SIGTERM, signal.SIGKILL):
        if process.poll() is None:
            os.killpg(process.pid, request)
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(2)
