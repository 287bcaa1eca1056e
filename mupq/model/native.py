"""Compiles C hooks for Unicorn on demand: a Python hook on every access would be far too slow."""

from __future__ import annotations

import ctypes
import hashlib
import os
import re
import shlex
import subprocess
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import unicorn
from unicorn.unicorn_py3.unicorn import Uc, uc_version

from mupq.make import run_tool

_HERE = Path(__file__).resolve().parent
_CACHE = _HERE.parent.parent / "build" / "model"
_UNICORN = Path(unicorn.__file__).resolve().parent

INCLUDE = _UNICORN / "include"


class NativeBuildError(Exception):
    """The host's C compiler is missing, or rejects a file of hooks."""


def handle(uc: Uc) -> ctypes.c_void_p:
    """The `uc_engine *` behind a Python engine, for C code to pass to `uc_hook_add`."""
    return ctypes.c_void_p(uc._uch.value)


def _shared_object() -> list[str]:
    compiler = shlex.split(os.environ.get("HOST_CC", "cc"))
    return [*compiler, "-O2", "-std=c11", "-Wall", "-Wextra", "-shared", "-fPIC"]


@cache
def load(source: Path, *flags: str) -> ctypes.CDLL:
    """Build `source`, which may include <unicorn/unicorn.h>, with $HOST_CC or cc, and load it."""
    engine = next(path for path in sorted((_UNICORN / "lib").iterdir()) if path.suffix != ".a")
    command = [*_shared_object(), f"-I{INCLUDE}", *flags]
    libraries = [str(engine), f"-Wl,-rpath,{engine.parent}"]
    return ctypes.CDLL(str(built(source, command, ".so", libraries)))


def plain_library(source: Path) -> ctypes.CDLL:
    """Build and load `source`, which does without Unicorn."""
    return ctypes.CDLL(str(built(source, _shared_object(), ".so", ["-lm"])))


@cache
def qemu_plugin(source: Path) -> Path:
    """Build `source`, with the first number of the installed QEMU's version as QEMU_MAJOR."""
    major = re.findall(r"version (\d+)", run_tool(["qemu-system-arm", "--version"]))[0]
    return built(source, [*_shared_object(), f"-DQEMU_MAJOR={major}"], ".so")


def built(source: Path, command: Sequence[str], suffix: str, libraries: Sequence[str] = ()) -> Path:
    """What `command` makes of `source`. It is kept until that, or a header of ours, changes."""
    words = [*command, str(source), *libraries]
    digest = hashlib.sha256(repr([*words, uc_version()]).encode())
    for path in [source, *sorted({*source.parent.glob("*.h"), *_HERE.rglob("*.h")})]:
        digest.update(path.read_bytes())
    product = _CACHE / f"{source.stem}-{digest.hexdigest()[:16]}{suffix}"
    if not product.exists():
        _CACHE.mkdir(parents=True, exist_ok=True)
        # Built aside and renamed, so that another process never loads half a file.
        with tempfile.TemporaryDirectory(dir=_CACHE) as folder:
            fresh = Path(folder) / product.name
            _compile([*words, "-o", str(fresh)])
            fresh.replace(product)
    return product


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
