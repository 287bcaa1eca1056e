"""Follows an AArch64 function's one path through the image."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import partial

from mupq.model.a72.cpu import disassemble
from mupq.model.image import Image
from scripts.bounds.aarch64 import lanes
from scripts.bounds.aarch64.arithmetic import ARITHMETIC
from scripts.bounds.aarch64.cpu import IN_REGISTERS, Cpu, Handler, Operands
from scripts.bounds.aarch64.logic import LOGIC
from scripts.bounds.aarch64.operands import LR, SP, Operand, parse
from scripts.bounds.aarch64.transfers import TRANSFERS
from scripts.bounds.algebra import Algebra
from scripts.bounds.cpu import STACK_TOP
from scripts.bounds.forms import ProofError
from scripts.bounds.walker import MOST_STEPS, RETURN, Watcher
from scripts.bounds.words import cut, join

_HINTS = ("nop", "hint", "bti", "paciasp", "autiasp", "prfm")


def _jump(cpu: Cpu, operands: Operands) -> None:
    cpu.next = cpu.number(operands[-1] if operands else Operand(LR), "a branch")


def _call(cpu: Cpu, operands: Operands) -> None:
    back = cpu.next
    _jump(cpu, operands)
    cpu.put(Operand(LR), [back])


def _branch(condition: str, cpu: Cpu, operands: Operands) -> None:
    if cpu.holds(condition):
        _jump(cpu, operands)


def _branch_on(zero: bool, cpu: Cpu, operands: Operands) -> None:
    """On a whole register, or on one of its bits."""
    tested, *bit, _ = operands
    place = (bit[0].value, 1) if bit else (0, tested.width)
    if (cpu.known(join(cut(cpu.get(tested)[0], *place)), "a branch") == 0) == zero:
        _jump(cpu, operands)


def _nothing(cpu: Cpu, operands: Operands) -> None:
    pass


HANDLERS: dict[str, Handler] = {
    **ARITHMETIC,
    **LOGIC,
    **TRANSFERS,
    **dict.fromkeys(("b", "br", "ret"), _jump),
    **dict.fromkeys(("bl", "blr"), _call),
    **dict.fromkeys(("cbz", "tbz"), partial(_branch_on, True)),
    **dict.fromkeys(("cbnz", "tbnz"), partial(_branch_on, False)),
}


class Walker:
    """As the walker of Thumb code, but it walks a routine anew at each call."""

    def __init__(self, image: Image, algebra: Algebra) -> None:
        self.image = image
        self.cpu = Cpu(image, algebra)
        self.watchers: dict[int, Watcher] = {}
        self.steps = 0
        self._code: dict[int, tuple[Handler, Operands]] = {}

    @property
    def code(self) -> Collection[int]:
        """The addresses of what has been executed."""
        return self._code.keys()

    def text(self, address: int) -> tuple[str, str]:
        return disassemble(self.cpu.memory.constant(address, 4), address)

    def locate(self, address: int) -> str:
        name = self.image.function_at(address)
        text = f" `{' '.join(self.text(address))}`" if address in self._code else ""
        return f"{name}+{address - self.image.symbols.get(name, 0):#x}{text}"

    def call(self, function: str, *arguments: int) -> int:
        """Walk a function of known arguments. Returns x0, or 0 if that is not known."""
        cpu, stacked = self.cpu, arguments[IN_REGISTERS:]
        stack = STACK_TOP - 16 * len(stacked)
        cpu.memory.forget(0, STACK_TOP)
        for register, value in (*enumerate(arguments[:IN_REGISTERS]), (SP, stack), (LR, RETURN)):
            cpu.put(Operand(register), [value])
        for index, value in enumerate(stacked):
            cpu.memory.store(stack + 8 * index, 8, value)
        cpu.next = self.image.symbols[function]
        try:
            self._run()
        except ProofError as error:
            raise ProofError(f"{self.locate(cpu.algebra.where)}: {error}") from None
        result = lanes.bits(cpu.get(Operand(0))[0], 64)
        cpu.scramble()
        return result if isinstance(result, int) else 0

    def _run(self) -> None:
        cpu = self.cpu
        returns: list[tuple[int, Callable[[], None]]] = []
        for step in range(MOST_STEPS):
            address = cpu.next
            while returns and returns[-1][0] == address:
                returns.pop()[1]()
            if address == RETURN:
                self.steps += step
                return
            cpu.algebra.where = address
            if address in self.watchers:
                back = cpu.number(Operand(LR), "a return address")
                returns.append((back, self.watchers[address](cpu)))
            handler, operands = self._code.get(address) or self._decode(address)
            cpu.next = address + 4
            handler(cpu, operands)
        raise ProofError("the function does not return")

    def _decode(self, address: int) -> tuple[Handler, Operands]:
        name, text = self.text(address)
        handler: Handler | None
        if name in _HINTS:
            handler, text = _nothing, ""
        elif name.startswith("b."):
            handler = partial(_branch, name[2:])
        else:  # The operands tell a form on upper halves from the plain one.
            handler = HANDLERS.get(name) or HANDLERS.get(name.removesuffix("2"))
        if not handler:
            raise ProofError(f"`{name} {text}` is not modelled")
        self._code[address] = entry = handler, parse(text)
        return entry
