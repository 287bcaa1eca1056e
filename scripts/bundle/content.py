"""The files of a bundle: each source under a name of its own, behind the condition for its use."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from mupq.catalogue import ROOT, Descriptor, Scheme, Variant, keccaks, schemes, variants
from scripts.bundle import choice

COMMON = ROOT / "common"
STACK_NOTE, RESTRICTIONS = COMMON / "stack_note.inc", COMMON / "restrictions.h"
_INCLUDE = re.compile(r'^#\s*include\s+"([^"]+)".*$', re.MULTILINE)
_NOT_EMPTY = "typedef int saber_unit_is_not_empty;\n"


def _paths(descriptor: Descriptor, key: str) -> list[Path]:
    return [ROOT / name for name in descriptor.words(key)]


class Bundle:
    """What comes from common/ is the same in every bundle, whatever its scheme and variants."""

    def __init__(self, scheme: Scheme, offered: Sequence[Variant]) -> None:
        self.scheme, self.offered = scheme, [one.with_keccak(None) for one in offered]
        # For a file and a name that it includes: the file that each variant finds.
        self._found: dict[tuple[Path, str], dict[Variant, Path]] = defaultdict(dict)
        self._users: dict[Path, list[Variant]] = defaultdict(list)
        self._backends: dict[Path, list[str]] = defaultdict(list)
        self._per_set = {path for one in offered for path in _paths(one, "LIB_SET_SOURCES")}
        self._public = _paths(scheme, "SCHEME_HEADERS") + _paths(offered[0], "LIB_HEADERS")
        self._files: set[Path] = set()
        for backend in keccaks().values():
            for path in _paths(backend, "LIB_SOURCES"):
                self._backends[path].append(backend.name)
        for variant in self.offered:
            own = set(_paths(variant, "LIB_SOURCES") + _paths(variant, "LIB_SET_SOURCES"))
            for path in own:
                self._users[path].append(variant)
            self._follow(variant, [*own, *self._backends, *self._public, STACK_NOTE])
        own_files = (path for path in self._files if not path.is_relative_to(COMMON))
        self._namesakes = Counter(path.name for path in own_files)

    def _follow(self, variant: Variant, pending: list[Path]) -> None:
        every = [one for name in schemes() for one in variants(name).values()]
        shared = {path for one in every for path in _paths(one, "LIB_INCLUDES")}
        folders = _paths(variant, "LIB_INCLUDES")
        folders += sorted(path for path in shared if path.is_relative_to(COMMON))
        seen = set(pending)
        while pending:
            path = pending.pop()
            for name in _INCLUDE.findall(path.read_text()):
                candidates = (folder / name for folder in (path.parent, *folders))
                if found := next((one for one in candidates if one.exists()), None):
                    self._found[path, name][variant] = found
                    pending += [found] * (found not in seen)
                    seen.add(found)
        self._files |= seen

    def settings(self) -> list[str]:
        """The defines of the variants that common code heeds too, such as SABER_NO_FPU."""
        text = "".join(path.read_text() for path in self._files if path.is_relative_to(COMMON))
        return [
            word
            for variant in self.offered
            for word in variant.words("LIB_DEFINES")
            if re.search(rf"\b{word.partition('=')[0]}\b", text)
        ]

    def _name(self, path: Path) -> str:
        if path.is_relative_to(COMMON):
            return path.name if path in self._public else f"saber_common_{path.name}"
        name = path.name.removeprefix(f"{self.scheme.name}_")
        if name == f"{self.scheme.name}.h":
            return name
        folder = f"{path.parent.name}_" * (self._namesakes[path.name] > 1)
        name = f"{self.scheme.name}_{folder}{name}"
        return f"{name.replace('.', '_')}.inc" if path in self._per_set else name

    def _include(self, path: Path, line: re.Match[str]) -> str:
        by_file = defaultdict(list)
        for variant, found in self._found.get((path, line[1]), {}).items():
            by_file[f'#include "{self._name(found)}"'].append(choice.use(variant))
        if len(by_file) < 2:
            return next(iter(by_file), line[0])
        cases = (f"if {choice.any_defined(uses)}\n{text}\n" for text, uses in by_file.items())
        return f"#{'#el'.join(cases)}#endif"

    def _text(self, path: Path) -> str:
        return _INCLUDE.sub(lambda line: self._include(path, line), path.read_text())

    def _unit(self, path: Path, text: str, *more: str) -> str:
        """A file that the compiler is given; empty unless its core or its variant is chosen."""
        if path.is_relative_to(COMMON):
            head = f'#include "{choice.COMMON_CHOICE}"'
            names = list(map(choice.use_keccak, self._backends.get(path, [])))
        else:
            head = f'#include "{choice.choice_name(self.scheme)}"'
            names = list(map(choice.use, self._users[path]))
        test = " && ".join([f"({choice.any_defined(names) or 1})", *more])
        other = f'#include "{self._name(STACK_NOTE)}"\n' if path.suffix == ".S" else _NOT_EMPTY
        return "\n".join([head, f"#if {test}", f"{text}#else", f"{other}#endif\n"])

    def files(self) -> dict[str, str]:
        scheme = self.scheme
        content = {
            choice.COMMON_CHOICE: choice.common_choice(self._name(RESTRICTIONS)),
            choice.choice_name(scheme): choice.scheme_choice(scheme, self.offered, self.settings()),
            "saber_LICENSE.txt": (ROOT / "LICENSE").read_text(),
        }
        for path in sorted(self._files):
            name, text = self._name(path), self._text(path)
            compiled = path in self._users or path in self._backends
            content[name] = (
                self._unit(path, text) if compiled and path not in self._per_set else text
            )
            for one, value in scheme.sets.items() if path in self._per_set else ():
                body = f'#define {scheme.text("SCHEME_SET_MACRO")} {value}\n#include "{name}"\n'
                wanted = f"!defined({choice.macro('SABER_WITHOUT', one)})"
                stem = name.rpartition("_")[0]
                content[f"{stem}_{one}{path.suffix}"] = self._unit(path, body, wanted)
        return content
