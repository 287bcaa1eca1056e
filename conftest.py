"""What holds for every test. tests/plugins/ has the options."""

import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from mupq.catalogue import ROOT, schemes
from mupq.library import OBJECT_STORE

pytest.register_assert_rewrite(
    "tests.support",
    *(".".join([*one.folder.relative_to(ROOT).parts, "tests"]) for one in schemes().values()),
)
PLUGINS = ("selection", "coverage", "progress", "summary")
pytest_plugins = [f"tests.plugins.{name}" for name in PLUGINS]

# Every make that a test starts turns warnings into errors. A user's does not.
os.environ["WERROR"] = "1"
# The runner shares objects with the tests' own builds. A make that a test starts itself does not.
os.environ["OBJECT_STORE"] = OBJECT_STORE

for name in ("MAKEFLAGS", "MFLAGS", "MAKELEVEL", "SCHEME"):  # of the make that starts the tests
    os.environ.pop(name, None)

# Seeded, and blind to wall time: a run gives the same verdict on any machine.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Spares the garbage collector from walking all the collected tests, again and again."""
    gc.freeze()
