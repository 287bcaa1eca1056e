"""Compiles C hooks for Unicorn on demand: a Python hook on every access would be far too slow."""

from __future__ import annotations

import ctypes
import hashlib
import os
import shlex
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import unicorn
from unicorn.unicorn_py3.unicorn import Uc, uc_version

_HERE = Path(__file__).resolve().parent
_CACHE = _HERE.parent.parent / "build" / "model"
_UNICORN = Path(unicorn.__file__).resolve().parent

INCLUDE = _UNICORN / "include"


class NativeBuildError(Exception):
    """The host's C compiler is missing, or rejects a file of hooks."""


def handle(uc: Uc) -> ctypes.c_void_p:
    """The `uc_engine *` behind a Python engine, for C code to pass to `uc_hook_add`."""
    return ctypes.c_void_p(uc._uch.value)


@cache
def load(source: Path, *flags: str) -> ctypes.CDLL:
    """Build `source`, which may include <unicorn/unicorn.h>, with $HOST_CC or cc, and load it."""
    engine = next(path for path in sorted((_UNICORN / "lib").iterdir()) if path.suffix != ".a")
    command = shlex.split(os.environ.get("HOST_CC", "cc"))
    command += ["-O2", "-std=c11", "-Wall", "-Wextra", "-shared", "-fPIC", f"-I{INCLUDE}"]
    inputs = [*flags, str(source), str(engine), f"-Wl,-rpath,{engine.parent}"]
    digest = hashlib.sha256(repr([*command, *inputs, uc_version()]).encode())
    for path in [source, *sorted(source.parent.glob("*.h"))]:
        digest.update(path.read_bytes())
    library = _CACHE / f"{source.stem}-{digest.hexdigest()[:16]}.so"
    if not library.exists():
        _CACHE.mkdir(parents=True, exist_ok=True)
        # Built aside and renamed, so that another process never loads half a file.
        with tempfile.TemporaryDirectory(dir=_CACHE) as folder:
            fresh = Path(folder) / library.name
            _compile([*command, *inputs, "-o", str(fresh)])
            fresh.replace(library)
    return ctypes.CDLL(str(library))


def _compile(command: list[str]) -> None:
    try:
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    except OSError as error:
        raise NativeBuildError(
            f"the model needs a C compiler for the host, and cannot run {command[0]}: "
            "install gcc or clang, or set HOST_CC"
        ) from error
    if done.returncode:
        raise NativeBuildError(f"cannot compile the model's hooks:\n{done.stderr}")
