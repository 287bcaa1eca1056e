"""The one reader of symbols, for linked images, objects and archives."""

from __future__ import annotations

import subprocess
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection


@dataclass(frozen=True)
class Symbol:
    """`kind` is FUNC, OBJECT, NOTYPE and so on. `section` is an index, or UNDEF, ABS or COMMON."""

    name: str
    value: int
    size: int
    kind: str
    is_global: bool
    section: int | str

    @property
    def is_defined(self) -> bool:
        return self.section != "UNDEF"

    @property
    def is_function(self) -> bool:
        return self.kind == "FUNC" and self.is_defined


def symbols_of(file: ELFFile) -> list[Symbol]:
    """The whole symbol table, in the order in which relocations count it."""
    table = next(file.iter_sections("SHT_SYMTAB"), None)
    found = []
    for entry in table.iter_symbols() if isinstance(table, SymbolTableSection) else ():
        info, section = entry["st_info"], entry["st_shndx"]
        found.append(
            Symbol(
                entry.name,
                entry["st_value"],
                entry["st_size"],
                str(info["type"]).removeprefix("STT_"),
                info["bind"] != "STB_LOCAL",
                section.removeprefix("SHN_") if isinstance(section, str) else section,
            )
        )
    return found


def files(binary: Path, wanted: Callable[[str], bool] = bool) -> Iterator[ELFFile]:
    """The file itself; or, of an archive, each member whose name without `.o` is `wanted`."""
    if binary.suffix != ".a":
        yield ELFFile(BytesIO(binary.read_bytes()))
        return
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["ar", "x", binary.resolve()], cwd=folder, check=True)
        for member in sorted(Path(folder).glob("*.o")):
            if wanted(member.stem):
                yield from files(member)


def symbols(binary: Path, wanted: Callable[[str], bool] = bool) -> list[Symbol]:
    """The named symbols of a file, or of the `wanted` members of an archive."""
    return [one for file in files(binary, wanted) for one in symbols_of(file) if one.name]


def variables(binary: Path) -> list[str]:
    """The symbols that lie in writable memory."""
    return [
        one.name
        for file in files(binary)
        for one in symbols_of(file)
        if one.name and (one.section == "COMMON" or _is_writable(file, one.section))
    ]


def _is_writable(file: ELFFile, section: int | str) -> bool:
    return isinstance(section, int) and bool(
        file.get_section(section)["sh_flags"] & SH_FLAGS.SHF_WRITE
    )
