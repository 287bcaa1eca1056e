"""What a test case is about, as its folder and its parameters tell."""

from functools import cache
from typing import NamedTuple

from mupq.catalogue import DEFAULT_SCHEME, Variant, schemes, variants
from mupq.library import Build
from mupq.sets import owners
from tests.support import tiers

SET_PARAMETERS = ("params", "name")


class Subject(NamedTuple):
    """A field is empty where the case does not say, and `build` for the default."""

    scheme: str
    variant: str
    build: str
    set: str


def parameters(item):
    return item.callspec.params if hasattr(item, "callspec") else {}


def function_of(item):
    return item.nodeid.partition("[")[0]


def _known(values, names):
    named = (getattr(value, "name", value) for value in values)
    return next((name for name in named if isinstance(name, str) and name in names), "")


@cache
def _homes(path):
    return [one for one in schemes().values() if path.is_relative_to(one.folder)]


def subject_of(item):
    given = parameters(item)
    name = _known(map(given.get, SET_PARAMETERS), owners())
    chosen = next((one for one in given.values() if isinstance(one, Build | Variant)), None)
    homes = _homes(item.path)
    said = [*homes, given.get("scheme"), chosen and chosen.scheme, owners().get(name)]
    scheme = _known(said, schemes())
    if isinstance(chosen, Build):
        return Subject(chosen.scheme, chosen.variant, tiers.difference(chosen), chosen.only or name)
    variant = _known([chosen, given.get("variant")], variants(scheme or DEFAULT_SCHEME))
    return Subject(scheme or DEFAULT_SCHEME * bool(variant), variant, "", name)
