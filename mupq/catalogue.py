"""The schemes, cores and variants, read from the same descriptors that make and CMake read."""

from __future__ import annotations

import importlib
import re
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from types import ModuleType

from mupq.model.traced import CORES as TRACED

ROOT = Path(__file__).resolve().parent.parent
DEFAULT_SCHEME = "saber"
DEFAULT_VARIANT = "m4fspeed"
PACKAGE = "saber-cortex-m"
VERSION_HEADER = "common/include/saber_version.h"

Settings = dict[str, list[str]]

_ASSIGNMENT = re.compile(r"([\w-]+)\s*(\+?=)\s*(.*)")


def read_list(path: Path, settings: Settings | None = None) -> Settings:
    """Read lines of `KEY = words`, `KEY += words` and `include path` into `settings`."""
    settings = {} if settings is None else settings
    for number, raw in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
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
class Descriptor:
    """One file of settings. It is named by its stem."""

    name: str
    folder: Path = field(compare=False)
    settings: Settings = field(compare=False, repr=False)

    def words(self, key: str) -> list[str]:
        return list(dict.fromkeys(self.settings.get(key, [])))

    def text(self, key: str) -> str:
        return " ".join(self.settings.get(key, []))


class Core(Descriptor):
    """One `.core` file."""

    @property
    def title(self) -> str:
        return self.text("CORE_TITLE")

    @property
    def features(self) -> set[str]:
        return set(self.words("CORE_FEATURES"))

    @property
    def keccak(self) -> Descriptor:
        """The backend that every scheme and variant takes on it."""
        return keccaks()[self.words("CORE_KECCAK")[0]]

    @property
    def timing(self) -> str:
        """The name of its cycle model; empty if it has none."""
        return self.text("CORE_TIMING")

    @property
    def modelled(self) -> bool:
        """Whether its model runs in this process, and so has the hooks that most checks need."""
        return bool(self.timing) and not self.is_traced

    @property
    def is_traced(self) -> bool:
        """Whether its model is the plugin for QEMU."""
        return self.timing in TRACED


class Scheme(Descriptor):
    """One `.scheme` file."""

    @property
    def title(self) -> str:
        return self.text("SCHEME_TITLE")

    @property
    def kind(self) -> str:
        return self.text("SCHEME_KIND")

    @property
    def sets(self) -> dict[str, int]:
        """The value of the scheme's set macro, by the name of the set."""
        values = map(int, self.words("SCHEME_SET_VALUES"))
        return dict(zip(self.words("SCHEME_SETS"), values, strict=True))

    def set_flag(self, name: str) -> str:
        """The compiler's flag that chooses a set."""
        return f"-D{self.text('SCHEME_SET_MACRO')}={self.sets[name]}"

    @property
    def entries(self) -> dict[str, list[str]]:
        """The calls of each way to use the library, without their prefix."""
        return {api: self.words(f"SCHEME_ENTRIES_{api}") for api in self.words("SCHEME_APIS")}

    def preference(self, core: str) -> list[str]:
        """The variants that may be chosen unasked for `core`, the best first."""
        return self.words(f"SCHEME_DEFAULT_{core}") + self.words("SCHEME_PREFERENCE")

    def stands_for(self, variant: str, core: str) -> bool:
        """Whether `variant` is measured on `core`: as its default, or on a traced core the M4's."""
        alike = [core] + ["m4"] * cores()[core].is_traced
        return variant in map(self.default_variant, alike)

    def default_variant(self, core: str) -> str:
        known = variants(self.name)
        return next(name for name in self.preference(core) if known[name].runs_on(core))

    def tool(self, module: str) -> ModuleType:
        """A module of the scheme's tools/ folder."""
        package = ".".join(self.folder.relative_to(ROOT).parts)
        return importlib.import_module(f"{package}.tools.{module}")


@dataclass(frozen=True)
class Variant(Descriptor):
    """One `.variant` file, with the Keccak of its own core: for `ref`, the portable one."""

    scheme: str = DEFAULT_SCHEME

    @property
    def core(self) -> str:
        """The core that it is written for, or `any`."""
        return self.text("LIB_CORE")

    @property
    def default_core(self) -> str:
        return "m4" if self.core == "any" else self.core

    @property
    def modelled(self) -> bool:
        """Whether we claim cycles for it. The M55's rules serve only what is written for it."""
        return bool(cores()[self.default_core].timing)

    @property
    def on_cortex_m(self) -> bool:
        return "thumb1" in cores()[self.default_core].features

    @property
    def masked(self) -> bool:
        return "masked" in self.words("LIB_APIS")

    @property
    def apis(self) -> list[str]:
        """The ways to use it; all those of its scheme, unless it lists some."""
        return self.words("LIB_APIS") or list(schemes()[self.scheme].entries)

    @property
    def own_apis(self) -> list[str]:
        """The same, less those whose code is all another variant's."""
        return self.words("LIB_OWN_APIS") or self.apis

    @property
    def sets(self) -> list[str]:
        return list(schemes()[self.scheme].sets)

    def runs_on(self, core: str) -> bool:
        """Whether `core`, with its Keccak, has all that the variant needs."""
        offered = cores()[core].features.union(cores()[core].keccak.words("KECCAK_FEATURES"))
        return offered.issuperset(self.words("LIB_NEEDS"))

    def with_keccak(self, backend: Descriptor | None) -> Variant:
        """The same with another backend's list, or with none."""
        settings = read_list(self.folder / f"{self.name}.variant")
        for key, words in backend.settings.items() if backend else ():
            settings[key] = settings.get(key, []) + words
        return replace(self, settings=settings)


def version() -> str:
    return str(re.findall(r'define SABER_VERSION "(.*)"', (ROOT / VERSION_HEADER).read_text())[0])


def _by_name(folder: Path, pattern: str) -> list[Path]:
    return sorted(folder.glob(pattern), key=lambda path: path.stem)


@cache
def cores() -> dict[str, Core]:
    paths = _by_name(ROOT, "common/cores/*.core")
    return {path.stem: Core(path.stem, path.parent, read_list(path)) for path in paths}


@cache
def keccaks() -> dict[str, Descriptor]:
    """The list of every Keccak backend, by name."""
    paths = _by_name(ROOT, "common/keccak/*.list")
    return {path.stem: Descriptor(path.stem, path.parent, read_list(path)) for path in paths}


@cache
def schemes() -> dict[str, Scheme]:
    """Every scheme by name, the default first."""
    paths = _by_name(ROOT, "crypto_*/*/*.scheme")
    paths.sort(key=lambda path: path.stem != DEFAULT_SCHEME)
    return {path.stem: Scheme(path.stem, path.parent, read_list(path)) for path in paths}


@cache
def variants(scheme: str = DEFAULT_SCHEME) -> dict[str, Variant]:
    """Every variant of a scheme, by name."""
    found = {}
    for path in _by_name(schemes()[scheme].folder, "*/*.variant"):
        bare = Variant(path.stem, path.parent, read_list(path), scheme)
        found[path.stem] = bare.with_keccak(cores().get(bare.core, cores()["host"]).keccak)
    return found
