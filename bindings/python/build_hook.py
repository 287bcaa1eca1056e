"""Has make build the shared library, and puts it into the wheel."""

import os
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

LIBRARY = "saber_kem/libsaber.so"
# An outer make, or a shell that is set up for firmware, must not steer this build.
_FOREIGN = {
    "MAKEFLAGS",
    "MFLAGS",
    "VARIANT",
    "RANKS",
    "KECCAK",
    "FLOAT_ABI",
    "RAM_CODE",
    "WATCHDOG",
}


class SharedLibrary(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not shutil.which("make"):
            raise SystemExit("saber-kem is built from C: install make and a C compiler")
        self._folder = tempfile.TemporaryDirectory()
        command = ["make", "-s", "shared", "print-SHARED_NAME", "SCHEME=saber", "CORE=host"]
        said = subprocess.check_output(
            [*command, f"SHARED_DIR={self._folder.name}"],
            cwd=self.root,
            env={name: value for name, value in os.environ.items() if name not in _FOREIGN},
            text=True,
        )
        built = Path(self._folder.name, said.split()[-1])
        if version == "editable":
            shutil.copy(built, Path(__file__).parent / LIBRARY)
        else:
            build_data["force_include"][str(built)] = LIBRARY
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")
