"""The parameter sets of all schemes, which are named by the prefixes of their functions."""

import re
from functools import cache
from types import ModuleType
from typing import Protocol, cast

from mupq.catalogue import Scheme, schemes


class ParameterSet(Protocol):
    """A value of SETS in a scheme's tools/sets.py."""

    @property
    def name(self) -> str: ...

    @property
    def title(self) -> str: ...


class KemSet(ParameterSet, Protocol):
    @property
    def pk_bytes(self) -> int: ...

    @property
    def sk_bytes(self) -> int: ...

    @property
    def ct_bytes(self) -> int: ...

    def __hash__(self) -> int: ...


@cache
def owners() -> dict[str, Scheme]:
    """The scheme of each set, the default scheme's sets first."""
    return {name: scheme for scheme in schemes().values() for name in scheme.sets}


def parameters(name: str) -> ParameterSet:
    return cast(ParameterSet, owners()[name].tool("sets").SETS[name])


def kem_sets() -> dict[str, KemSet]:
    names = (name for name, scheme in owners().items() if scheme.kind == "kem")
    return {name: cast(KemSet, parameters(name)) for name in names}


def as_prefix(spelling: str) -> str:
    """`ML-KEM-768` gives `mlkem768`."""
    return re.sub(r"[\W_]", "", spelling.lower())


def optional_tool(scheme: Scheme, module: str) -> ModuleType | None:
    return scheme.tool(module) if (scheme.folder / "tools" / f"{module}.py").exists() else None
