"""Builds that share their objects give the archives that a user's own build gives."""

import pytest

from mupq.catalogue import schemes, variants
from mupq.library import Build
from tests.support.builds import label
from tests.support.tiers import case, in_one_set

EVERY_VARIANT = [one for scheme in schemes() for one in variants(scheme).values()]


@pytest.mark.parametrize(
    "variant",
    [
        case(one, checked="SABER_NO_FPU" in one.text("LIB_DEFINES"), id=label(one))
        for one in EVERY_VARIANT
    ],
)
def test_the_archive_is_the_same_to_the_byte(variant, tmp_path):
    build = in_one_set(Build(variant.name, scheme=variant.scheme))
    build.make(f"LIB_DIR={tmp_path}", "lib")
    assert (tmp_path / build.library().name).read_bytes() == build.library().read_bytes()
