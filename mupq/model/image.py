"""What the model needs of a linked ELF file: its bytes, its sizes and its symbols."""

from __future__ import annotations

import bisect
from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

from mupq.elf import symbols_of

RAM = 0x2000_0000
RAM_CODE_SECTION = ".ramfunc"  # It takes room in both flash and RAM.


class Image:
    """`sections` lie where the code uses them; `segments` where a flasher writes them."""

    def __init__(self, elf: Path) -> None:
        self.symbols: dict[str, int] = {}
        functions = set()
        with elf.open("rb") as stream:
            image = ELFFile(stream)
            self.is_aarch64 = image["e_machine"] == "EM_AARCH64"
            loaded = [one for one in image.iter_sections() if one["sh_flags"] & SH_FLAGS.SHF_ALLOC]
            self.sections: list[tuple[int, bytes]] = [(s["sh_addr"], s.data()) for s in loaded]
            self.segments: list[tuple[int, bytes]] = [
                (segment["p_paddr"], segment.data())
                for segment in image.iter_segments("PT_LOAD")
                if segment["p_filesz"]
            ]
            for symbol in symbols_of(image):
                untyped = symbol.kind == "NOTYPE" and symbol.is_global and symbol.is_defined
                if symbol.kind == "FUNC" or untyped:
                    self.symbols[symbol.name] = symbol.value & ~1
                    if symbol.section != "ABS":
                        functions.add((symbol.value & ~1, symbol.name))
                elif symbol.kind == "OBJECT":
                    self.symbols.setdefault(symbol.name, symbol.value)
        self._code = [
            range(one["sh_addr"], one["sh_addr"] + one["sh_size"])
            for one in loaded
            if one["sh_flags"] & SH_FLAGS.SHF_EXECINSTR and one["sh_size"]
        ]
        variables = sum(one["sh_size"] for one in loaded if one["sh_flags"] & SH_FLAGS.SHF_WRITE)
        ram_code = sum(one["sh_size"] for one in loaded if one.name == RAM_CODE_SECTION)
        self.flash_bytes = sum(one["sh_size"] for one in loaded) - variables
        addresses = sum(one["sh_size"] for one in loaded if one.name == ".got")  # only ever read
        self.static_bytes = variables - addresses + ram_code
        self.functions: list[tuple[int, str]] = sorted(functions)

    def code_outside(self, flash: range) -> range:
        """The addresses of the code that runs from RAM."""
        spans = [span for span in self._code if span.start not in flash] or [range(0)]
        return range(min(span.start for span in spans), max(span.stop for span in spans))

    def name(self, address: int, name: str) -> None:
        """Give a name to code that is not in the file."""
        bisect.insort(self.functions, (address, name))

    def function_at(self, address: int) -> str:
        index = bisect.bisect_right(self.functions, (address, "\x7f")) - 1
        return self.functions[index][1] if index >= 0 else "(no symbol)"
