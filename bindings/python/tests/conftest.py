"""The package and its command, installed by pip from the source package, away from the checkout."""

import importlib
import sys

import pytest

from mupq.library import run_tool
from tests.support.package import PIP, python


@pytest.fixture(scope="session")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    run_tool(["make", "-s", "dist", f"BUILD={folder}"])
    return next((folder / "dist").glob("*.tar.gz"))


@pytest.fixture(scope="session")
def site(package):
    run_tool([*PIP, "--target", package.with_name("site"), package])
    return package.with_name("site")


@pytest.fixture(scope="session")
def saber_kem(site):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(site)
        importlib.import_module("saber_kem.keys")
    return sys.modules["saber_kem"]


@pytest.fixture
def command(site, tmp_path):
    """Gives what it prints: its refusal, or else its output and then its remarks."""

    def run(*arguments, status=0, **options):
        done = python(site, site / "bin" / "saber-kem", *arguments, cwd=tmp_path, **options)
        assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
        return done.stdout + done.stderr

    return run
