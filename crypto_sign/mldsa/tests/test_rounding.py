"""`ref`'s rounding on the host, for all values."""

from pathlib import Path

import pytest

from tests.support.host import host_build
from tests.support.programs import on_host

pytestmark = pytest.mark.evidence

PROBE = Path(__file__).parent / "probes" / "mldsa_rounding.c"


@pytest.mark.parametrize(
    "name", ["mldsa44", "mldsa65", pytest.param("mldsa87", marks=pytest.mark.whole)]
)
def test_rounding_is_the_standards_for_every_value(name):
    assert on_host(PROBE, host_build("mldsa"), name) == "ok\n"
