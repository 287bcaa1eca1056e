"""Watches each call between C and assembly while the library runs on the model."""

import re

from unicorn.unicorn_const import UC_HOOK_BLOCK

from mupq import elf
from mupq.catalogue import variants
from mupq.model import cpu as thumb
from mupq.model.a72 import cpu as aarch64
from mupq.model.a72 import machine as a72
from mupq.model.machine import RETURN

# By the machine's core: its registers, those that assembly must keep, and the stack's alignment.
# Compilers for Linux use x18, but other systems reserve it.
CONVENTIONS = {
    thumb.Cpu: (
        thumb.Registers,
        [f"r{n}" for n in range(4, 12)] + [f"s{n}" for n in range(16, 32)],
        8,
    ),
    aarch64.Cpu: (aarch64.Registers, ["x18", *a72.CALLEE_SAVED], 16),
}


def assembly_routines(build):
    """The functions that the build's assembly files define."""
    variant = variants(build.scheme)[build.variant]
    sources = variant.words("LIB_SOURCES") + variant.words("LIB_SET_SOURCES")
    stems = {name.rpartition("/")[2][:-2] for name in sources if name.endswith(".S")}
    symbols = elf.symbols(build.library(), lambda member: re.sub(r"-l\d+$", "", member) in stems)
    return {symbol.name for symbol in symbols if symbol.is_function}


class Watcher:
    """On a call from C to assembly, the callee-saved registers are swapped for marks, which must
    be there again on return, as must sp. The stack must be aligned at each such call, and
    wherever C is entered. Calls within assembly follow that assembly's own rules."""

    def __init__(self, machine, routines):
        self.machine, self.routines = machine, routines & set(machine.symbols)
        self.entered, self.checked, self.findings = set(), set(), set()
        registers, kept, self._alignment = CONVENTIONS[type(machine.cpu)]
        self._saved = registers(machine.cpu, kept)
        self._frame = registers(machine.cpu, ["sp", "lr"])
        self._open, self._returns, self._hooked = [], set(), set()
        self._marks = [0xC0DE0000 + 0x101 * n for n in range(len(kept))]
        if self._alignment == 16:
            self._marks = [mark << 32 | mark for mark in self._marks]
        for address, name in machine.cpu.image.functions:
            self._hook(address, self._on_entry, name)

    def _hook(self, address, callback, name=None):
        self.machine.uc.hook_add(UC_HOOK_BLOCK, callback, name, address, address)

    def watch(self, exercise):
        """The first run finds where calls return to; the second checks them."""
        self.machine.cpu.retranslate()
        exercise()
        for address in self._returns - self._hooked:
            self._hook(address, self._on_return)
        self._hooked, self.findings = set(self._returns), set()
        self.machine.cpu.retranslate()
        exercise()
        assert not self._open

    def _on_entry(self, _uc, _address, _size, name):
        sp, lr = self._frame.read()
        back = lr & ~1
        self.entered.add(name)
        if name in self.routines and self._open:
            return
        if sp % self._alignment and (name in self.routines or self._open):
            self.findings.add(f"{name} is entered with a misaligned stack")
        if name in self.routines and back != RETURN:  # The machine checks the outermost return.
            self._returns.add(back)
            if back in self._hooked:
                self._open.append((name, back, sp, self._saved.read()))
                self._saved.write(self._marks)

    def _on_return(self, _uc, address, _size, _):
        if self._open and self._open[-1][1] == address:
            name, _, sp, values = self._open.pop()
            self.checked.add(name)
            now = zip(
                [*self._saved.names, "sp"],
                [*self._saved.read(), self._frame.read()[0]],
                strict=True,
            )
            for (register, value), mark in zip(now, [*self._marks, sp], strict=True):
                if value != mark:
                    self.findings.add(f"{name} does not preserve {register}")
            self._saved.write(values)
