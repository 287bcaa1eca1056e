"""Has make build the shared libraries, and puts them into the wheel."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging import tags


class SharedLibraries(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not shutil.which("make"):
            raise SystemExit("saber-kem is built from C: install make and a C compiler")
        self._folder = tempfile.TemporaryDirectory()
        subprocess.check_call(
            ["make", "-s", "-f", "bindings/python/package.mk", f"OUT={self._folder.name}"],
            cwd=self.root,
            env={name: value for name, value in os.environ.items() if name != "MAKEFLAGS"},
        )
        for built in Path(self._folder.name, "saber_kem").glob("*.so"):
            if version == "editable":
                shutil.copy(built, Path(__file__).parent / "saber_kem")
            else:
                build_data["force_include"][str(built)] = f"saber_kem/{built.name}"
        # The tags that pip accepts, less those that promise to run on other distributions.
        portable = ("manylinux", "musllinux")
        platform = next(one for one in tags.platform_tags() if not one.startswith(portable))
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")
