"""The variants, read from the same lists of sources that make and CMake read."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DEFAULT_VARIANT = "m4fspeed"

Settings = dict[str, list[str]]

_ASSIGNMENT = re.compile(r"(\w+)\s*(\+?=)\s*(.*)")


def read_list(path: Path, settings: Settings | None = None) -> Settings:
    """Read lines of `KEY = words`, `KEY += words` and `include path` into `settings`."""
    settings = {} if settings is None else settings
    for number, raw in enumerate(path.read_text().splitlines(), 1):
        line = raw.partition("#")[0].strip()
        if line.startswith("include "):
            read_list(ROOT / line.split(maxsplit=1)[1], settings)
        elif match := _ASSIGNMENT.fullmatch(line):
            key, operator, words = match.groups()
            settings[key] = (settings.get(key, []) if operator == "+=" else []) + words.split()
        elif line:
            raise ValueError(f"{path}:{number}: expected KEY = words, KEY += words or include PATH")
    return settings


@dataclass(frozen=True)
class Variant:
    """One `.variant` file, with its default Keccak."""

    name: str
    folder: Path = field(compare=False)
    settings: Settings = field(compare=False, repr=False)

    def words(self, key: str) -> list[str]:
        return list(dict.fromkeys(self.settings.get(key, [])))

    @property
    def core(self) -> str:
        """The core that it is written for: m4, m3, m0, or any."""
        return self.words("LIB_CORE")[0]

    @property
    def default_core(self) -> str:
        return "m4" if self.core == "any" else self.core

    @property
    def masked(self) -> bool:
        return "SABER_MASKED=1" in self.words("LIB_DEFINES")

    def runs_on(self, core: str) -> bool:
        """Whether `core` has the variant's instructions: each core has those of the smaller."""
        order = ["any", "m0", "m3", "m4"]
        return order.index(self.core) <= order.index(core)


@cache
def variants() -> dict[str, Variant]:
    """Every variant, by name."""
    found = {}
    for path in sorted(ROOT.glob("crypto_kem/saber/*/*.variant"), key=lambda one: one.stem):
        settings = read_list(path)
        read_list(ROOT / "common" / "keccak" / f"{settings['LIB_KECCAK'][0]}.list", settings)
        found[path.stem] = Variant(path.stem, path.parent, settings)
    return found
