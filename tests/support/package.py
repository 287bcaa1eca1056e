"""What the tests of the Python package share."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from mupq.library import run_tool

PIP = [sys.executable, "-m", "pip", "install", "-q", "--no-build-isolation", "--no-index"]
PIP += ["--no-deps"]


def python(site, *arguments, **options):
    environment = os.environ | {"PYTHONPATH": str(site)}
    options = {"cwd": site.parent, "text": True} | options
    return subprocess.run(
        [sys.executable, *arguments], env=environment, capture_output=True, **options
    )


def _openssl_version():
    said = run_tool(["openssl", "version"]) if shutil.which("openssl") else ""
    return [int(one) for one in re.findall(r"^OpenSSL (\d+)\.(\d+)|$", said)[0] if one]


needs_openssl = pytest.mark.skipif(
    _openssl_version() < [3, 5], reason="needs OpenSSL 3.5 or later on PATH"
)
