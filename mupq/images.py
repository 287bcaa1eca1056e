"""Builds firmware images with make (mk/images.inc), safely beside other runners."""

import contextlib
import fcntl
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from mupq.catalogue import ROOT
from mupq.errors import Failure
from mupq.links.process import child
from mupq.platforms import Chip


@dataclass(frozen=True)
class Settings:
    """The command line's choices. CC, CFLAGS and the like come from the environment."""

    opt: str = "speed"
    lto: bool = False
    iterations: int = 1
    clock: str = "benchmark"
    stack_limit: int | None = None


@dataclass(frozen=True)
class Images:
    """Private copies of one variant's images, which no later build can change."""

    folder: Path
    variant: str
    compiler: str
    flags: str

    def elf(self, scheme: str, image: str) -> Path:
        return self.folder / f"{_stem(scheme, self.variant, image)}.elf"


def _stem(scheme: str, variant: str, image: str) -> str:
    return f"crypto_kem_{scheme}_{variant}_{image}"


def build_root() -> Path:
    """As make sees it: relative to the project's root, or absolute."""
    return Path(os.environ.get("BUILD") or "build")


@contextlib.contextmanager
def build(
    chip: Chip, variant: str, wanted: Iterable[tuple[str, str]], settings: Settings
) -> Iterator[Images]:
    """Build the `wanted` pairs of parameter set and image. They last as long as the context."""
    name = f"{variant}-{settings.opt}{'-lto' if settings.lto else ''}"
    folder = build_root() / "images" / chip.name / name
    stems = [_stem(scheme, variant, image) for scheme, image in wanted]
    variables = {
        "VARIANT": variant,
        "FIRMWARE_CHIP": chip.name,
        "CORE": chip.core,
        "LIB_DIR": folder,
        "OPT": settings.opt,
        "LTO": int(settings.lto) or "",
        "MUPQ_ITERATIONS": settings.iterations,
        "CLOCK": settings.clock,
        "STACK_LIMIT": settings.stack_limit or "",
        "IMAGES": " ".join(stems),
    }
    (ROOT / folder).mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="saber-") as private:
        with (ROOT / folder / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            said = _make([f"{name}={value}" for name, value in variables.items()])
            for file in (f"{stem}.{suffix}" for stem in stems for suffix in ("elf", "bin")):
                shutil.copyfile(ROOT / folder / file, Path(private, file))
        yield Images(Path(private), variant, said["compiler"], said["flags"])


def _make(variables: list[str]) -> dict[str, str]:
    command = ["make", "-s", f"-j{os.cpu_count() or 1}", "-C", str(ROOT), *variables, "described"]
    outer_make = ("MAKEFLAGS", "MFLAGS", "MAKELEVEL")
    environment = {name: value for name, value in os.environ.items() if name not in outer_make}
    with child(command, "make", subprocess.PIPE, subprocess.PIPE, environment=environment) as make:
        output, errors = (stream.decode(errors="replace") for stream in make.communicate())
    if make.returncode:
        raise Failure(f"the build fails:\n{errors.strip()[-4000:]}")
    return dict(line.partition("=")[::2] for line in output.splitlines())


def commit() -> str:
    """The checkout's commit, marked if it has changes; a source package has none."""
    if not (ROOT / ".git").exists():
        return "unknown"
    command = ["git", "-C", str(ROOT), "describe", "--always", "--dirty", "--exclude=*"]
    try:
        return subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL).strip()
    except (OSError, subprocess.CalledProcessError):
        return "unknown"
