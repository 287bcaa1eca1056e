"""Child processes that end with the runner, and the link to one that runs an image."""

import contextlib
import ctypes
import os
import select
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import IO

from mupq.errors import Failure, Unreachable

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
    ends_by_itself: bool = False,
) -> Iterator[subprocess.Popen[bytes]]:
    """Run `command`, from the Debian package `package`, and end it with all that it started.

    One that `ends_by_itself` may finish its work if the runner is killed outright. It starts much
    faster, as the runner's memory need not be forked for it.
    """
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
            preexec_fn=None if ends_by_itself else _die_with_parent(),
        )
    except OSError as error:
        advice = f": install the package {package}" if package else ""
        raise Unreachable(f"cannot run {command[0]} ({error.strerror}){advice}") from error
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


class PipeLink:
    """A child's standard input and output. `log` has its errors, and `name` is for messages."""

    def __init__(self, name: str, process: subprocess.Popen[bytes], log: IO[bytes]) -> None:
        assert process.stdin and process.stdout
        self._name, self._process, self._log = name, process, log
        self._input, self._output = process.stdin.fileno(), process.stdout.fileno()

    def read(self, timeout: float, awaited: int) -> bytes:
        if not select.select([self._output], [], [], timeout)[0]:
            return b""
        if not (data := os.read(self._output, 65536)):
            raise self.ended()
        return data

    def write(self, data: bytes) -> None:
        try:
            while data:
                data = data[os.write(self._input, data) :]
        except BrokenPipeError:
            raise self.ended() from None

    def ended(self) -> Failure:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(2)
        self._log.seek(0)
        said = self._log.read(2000).decode(errors="replace").strip()
        return Failure(
            f"{self._name} ends in mid-run with status {self._process.returncode}. {said}"
        )
