"""Builds firmware images with make (mk/images.inc), safely beside other runners."""

import contextlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from mupq.catalogue import ROOT
from mupq.make import locked, make
from mupq.platforms import Chip
from mupq.sets import owners


@dataclass(frozen=True)
class Settings:
    """The command line's choices. CC, CFLAGS and the like come from the environment."""

    opt: str = "speed"
    lto: bool = False
    iterations: int = 1
    clock: str = "benchmark"
    stack_limit: int | None = None
    ram_code: bool = False


@dataclass(frozen=True)
class Images:
    """Private copies of one variant's images, which no later build can change."""

    folder: Path
    variant: str
    compiler: str
    flags: str

    def elf(self, set_name: str, image: str) -> Path:
        return self.folder / f"{_stem(set_name, self.variant, image)}.elf"


def _stem(set_name: str, variant: str, image: str) -> str:
    return f"crypto_{owners()[set_name].kind}_{set_name}_{variant}_{image}"


def build_root() -> Path:
    """As make sees it: relative to the project's root, or absolute."""
    return Path(os.environ.get("BUILD") or "build")


@contextlib.contextmanager
def build(
    chip: Chip, variant: str, wanted: Collection[tuple[str, str]], settings: Settings
) -> Iterator[Images]:
    """Build the `wanted` pairs of one scheme's set and an image. They last as the context does."""
    name = f"{variant}-{settings.opt}{'-lto' if settings.lto else ''}{'-ram' * settings.ram_code}"
    (scheme,) = {owners()[set_name].name for set_name, _ in wanted}
    folder = build_root() / "images" / chip.name / scheme / name
    stems = [_stem(set_name, variant, image) for set_name, image in wanted]
    variables = {
        "SCHEME": scheme,
        "VARIANT": variant,
        "FIRMWARE_CHIP": chip.name,
        "CORE": chip.core,
        "LIB_DIR": folder,
        "OPT": settings.opt,
        "LTO": int(settings.lto) or "",
        "MUPQ_ITERATIONS": settings.iterations,
        "CLOCK": settings.clock,
        "STACK_LIMIT": settings.stack_limit or "",
        "RAM_CODE": int(settings.ram_code) or "",
        "IMAGES": " ".join(stems),
    }
    with tempfile.TemporaryDirectory(prefix="saber-") as private:
        with locked(ROOT / folder):
            output = make(variables, "described", for_user=True)
            for file in (f"{stem}.{suffix}" for stem in stems for suffix in ("elf", "bin")):
                shutil.copy(ROOT / folder / file, Path(private, file))
        said = dict(line.partition("=")[::2] for line in output.splitlines())
        yield Images(Path(private), variant, said["compiler"], said["flags"])


def commit() -> str:
    """The checkout's commit, marked if it has changes; a source package has none."""
    if not (ROOT / ".git").exists():
        return "unknown"
    command = ["git", "-C", str(ROOT), "describe", "--always", "--dirty", "--exclude=*"]
    try:
        return subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL).strip()
    except (OSError, subprocess.CalledProcessError):
        return "unknown"
