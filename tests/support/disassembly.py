"""Reads the routines of an archive or a linked image, and finds what takes variable time."""

import re
from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from mupq import elf
from mupq.catalogue import schemes, variants
from mupq.model import thumb

# Cortex-M3 ends all of these early.
_VARIABLE_TIME = {f"{sign}{name}" for sign in "su" for name in ("mull", "mlal", "div")}
# The run-time library's products, quotients and remainders, which loop or branch on their operands.
_HELPER = re.compile(r"__aeabi_\w*(mul|div)\w*|__\w*(mul|div|mod)\w*[sd]i\d\w*")


@dataclass
class Routine:
    """`uses` are the symbols that it branches to, or that its relocations name."""

    instructions: list = field(default_factory=list)
    uses: set = field(default_factory=set)


def machine_code(build):
    """The whole archive; or, as that holds no machine code under LTO, an image of its calls."""
    if not build.lto:
        return build.library()
    scheme, variant = schemes()[build.scheme], variants(build.scheme)[build.variant]
    calls = [call for api in variant.apis for call in scheme.entries[api]]
    sets = [name for name in variant.sets if build.only in ("", name)]
    own = {name: scheme.words(f"SCHEME_CALLS_{scheme.sets[name]}") for name in sets}
    return build.link([f"{name}_{call}" for name in sets for call in (*calls, *own[name])])


def routines(binary):
    """Every routine by name. Static ones that share a name read as one."""
    found = defaultdict(Routine)
    for file in elf.files(binary):
        symbols = elf.symbols_of(file)
        tables = {table["sh_info"]: table for table in file.iter_sections("SHT_REL")}
        for index in {one.section for one in symbols if one.name.startswith("$t")}:
            inside = [one for one in symbols if one.section == index]
            entries = tables[index].iter_relocations() if index in tables else ()
            named = [(one["r_offset"], symbols[one["r_info_sym"]].name) for one in entries]
            _read_section(found, file.get_section(index), inside, named)
    return dict(found)


def _read_section(found, section, symbols, relocations):
    starts = sorted((one.value & ~1, one.name) for one in symbols if one.is_function)

    def owner(address):
        index = bisect_right(starts, (address, "\x7f"))
        return starts[index - 1][1] if index else section.name

    # The ABI marks where code ($t) and data ($d) begin.
    base, data = section["sh_addr"], section.data()
    marks = sorted((one.value & ~1, one.name) for one in symbols if one.name.startswith("$"))
    # lld marks no constants that it puts behind the code.
    constants = [one.value for one in symbols if not (one.is_function or one.name.startswith("$"))]
    last = max(((one.value & ~1) + one.size for one in symbols if one.is_function), default=base)
    stop = last if any(place >= last for place in constants) else base + len(data)
    for (address, mark), (end, _) in pairwise([*marks, (stop, "")]):
        code = data[address - base : end - base] if mark.startswith("$t") else b""
        for instruction in map(thumb.decode, thumb.encodings(code)):
            routine = found[owner(address)]
            routine.instructions.append(instruction)
            if instruction.target is not None:
                routine.uses.add(owner(address + instruction.target))
            address += instruction.size
    for address, name in relocations:
        found[owner(address)].uses.add(name)


def variable_time_uses(binary):
    """For every routine, the long multiplies and divisions that it holds or calls a helper for."""
    return {
        name: {one.name for one in routine.instructions} & _VARIABLE_TIME
        | set(filter(_HELPER.fullmatch, routine.uses))
        for name, routine in routines(binary).items()
    }
