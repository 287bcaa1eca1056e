"""Builds a scheme's archive through make, and links it into bare images for the cycle model."""

from __future__ import annotations

import hashlib
import os
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from mupq.catalogue import DEFAULT_SCHEME, ROOT, variants
from mupq.make import BuildError as BuildError
from mupq.make import locked, make
from mupq.make import run_tool as run_tool
from mupq.model.traced import CODE as TRACED_CODE
from mupq.model.traced import CORES as TRACED

OBJECT_STORE = "build/objects"  # see mk/object_store.inc
_BARE_SCRIPT = ROOT / "ldscripts" / "bare.ld"
_A72_RUNTIME = ROOT / "common" / "hal" / "hal_aarch64_string.S"


def _newest_clang() -> str:
    """The last of the `clang-N` on the path. scripts/setup.sh installs Debian's newest."""
    found = (path.name for folder in os.get_exec_path() for path in Path(folder).glob("clang-??"))
    return max((name for name in found if name[-2:].isdigit()), default="clang")


NEWEST_CLANG = _newest_clang()
# The compilers, levels and choices of LTO that the library's promises are checked with.
_LEVELS = [("-O0", False), ("-Os", False), ("-O2", False), ("-O3", False), ("-O2", True)]
TOOLCHAINS = [(compiler, *level) for compiler in ("gcc", "clang") for level in _LEVELS]
TOOLCHAINS += [("gcc", "-Og", False), ("gcc", "-O1", False)]
TOOLCHAINS += [(NEWEST_CLANG, level, False) for level in ("-Og", "-O2")]


@dataclass(frozen=True)
class Build:
    """One configuration of the library, in a folder of its own. An empty field is make's default.

    `compiler` is gcc or a command, `level` an -O flag, and `only` the one set to build, if not all.
    """

    variant: str
    compiler: str = "gcc"
    level: str = "-O2"
    lto: bool = False
    core: str = ""
    float_abi: str = ""
    keccak: str = ""
    only: str = ""
    cflags: str = ""
    scheme: str = DEFAULT_SCHEME
    rtos: bool = False

    def __str__(self) -> str:
        parts = [self.scheme * (self.scheme != DEFAULT_SCHEME)]
        parts += [self.variant, self.compiler, self.level[1:], "lto" * self.lto, self.core]
        parts += [self.float_abi, self.keccak, self.only]
        parts += ["rtos" * self.rtos, _digest(self.cflags) * bool(self.cflags)]
        return "-".join(filter(None, parts))

    @property
    def folder(self) -> Path:
        return ROOT / "build" / "configurations" / str(self)

    @property
    def model_core(self) -> str:
        """The core whose timing rules apply."""
        return (self.core or variants(self.scheme)[self.variant].default_core).removesuffix("plus")

    def make(self, *targets: str) -> str:
        settings = {
            "SCHEME": self.scheme,
            "VARIANT": self.variant,
            "LIB_DIR": self.folder.relative_to(ROOT),
            "CC": "" if self.compiler == "gcc" else self.compiler,
            "CFLAGS": f"{self.level * (self.level != '-O2')} {self.cflags}".strip(),
            "LTO": "1" * self.lto,
            "CORE": self.core or "a72" * (self.model_core == "a72"),  # also on an AArch64 host
            "FLOAT_ABI": self.float_abi,
            "KECCAK": self.keccak,
            "SETS": self.only,
            "RTOS": "1" * self.rtos,
            "WERROR": "1",
            "PLAIN_NAMES": "1",
        }
        return make({key: value for key, value in settings.items() if value}, *targets)

    def library(self) -> Path:
        """The archive, brought up to date once in each process."""
        return _library(self)

    def compile_command(self) -> list[str]:
        """The compiler with the flags that the library's own sources get."""
        return list(_compile_command(self))

    def runtime(self) -> list[str]:
        """The C library and the compiler's helpers, for a link without them."""
        return list(_runtime(self))

    def link(
        self,
        entries: Sequence[str],
        sources: Sequence[Path] = (),
        flags: Sequence[str] = (),
        script: Path = _BARE_SCRIPT,
    ) -> Path:
        """An image of `entries` and what they need, without start-up code.

        `sources` are compiled in, with the library's flags and `flags`.
        """
        command = self.compile_command()
        if self.model_core in TRACED and script == _BARE_SCRIPT:
            command += [f"-Wl,--section-start=.text={TRACED_CODE:#x}"]
        command += [*flags, "-nostdlib", f"-T{script}"]
        command += [f"-Wl,--gc-sections,-e,{entries[0]}", *(f"-Wl,-u,{one}" for one in entries)]
        aarch64 = self.model_core == "a72"
        command += ["-static", "-Wl,--build-id=none"] * aarch64
        if self.compiler.startswith("clang"):
            # Clang refuses to compile to bitcode and link in one step. lld still optimises the
            # bitcode of an LTO archive.
            command += ["-fuse-ld=lld", "-fno-lto"] + ["-Wl,-m,armelf"] * (not aarch64)
        command += [*map(str, sources), str(self.library()), *_runtime(self)]
        image = self.folder / f"{entries[0]}-{_digest(repr(command))}.elf"
        fresh = image.with_suffix(f".{os.getpid()}")
        run_tool([*command, "-o", fresh])
        return fresh.replace(image)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]


@cache
def _library(build: Build) -> Path:
    with locked(build.folder):
        build.make(f"OBJECT_STORE={OBJECT_STORE}", "lib")
    return build.folder / f"lib{build.scheme}.a"


@cache
def _compile_command(build: Build) -> list[str]:
    return shlex.split(build.make("print-CC", "print-LIB_CFLAGS", "print-LIB_CPPFLAGS"))


@cache
def _runtime(build: Build) -> list[str]:
    """A libc and libgcc for the build's core, for the memcpy and memset that compilers call."""
    cross, *flags = build.make("print-CROSS", "print-ARCH_FLAGS").split()
    gcc = [f"{cross}gcc", *(flag for flag in flags if flag.startswith("-m"))]
    found = [run_tool([*gcc, f"-print-file-name={one}"]).strip() for one in ("libc.a", "libgcc.a")]
    return [str(_A72_RUNTIME), found[1]] if build.model_core == "a72" else found
