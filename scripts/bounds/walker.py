"""Follows a function's one path through the image, instruction by instruction."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from functools import partial

from mupq.model.image import Image
from mupq.model.thumb import COMPARISONS, LR, PC, SP, Instruction, first
from scripts.bounds import helium
from scripts.bounds.algebra import Algebra
from scripts.bounds.arithmetic import ARITHMETIC, Handler
from scripts.bounds.calls import Calls
from scripts.bounds.cpu import STACK_TOP, Cpu, State
from scripts.bounds.forms import Form, ProofError
from scripts.bounds.transfers import TRANSFERS, address_of
from scripts.bounds.words import as_word

RETURN = 0x1000
# image.ld puts the library below this address, and a probe's code above it.
PROBE = 0x0810_0000
MOST_STEPS = 20_000_000

# Called as a routine starts; what it returns is called once the routine has returned.
Watcher = Callable[[State], Callable[[], None]]


def _jump(cpu: Cpu, instruction: Instruction) -> None:
    if instruction.target is None:
        cpu.put(PC, cpu.get(instruction.operands[0]))
    else:
        cpu.next = cpu.algebra.where + instruction.target


def _branch(cpu: Cpu, instruction: Instruction) -> None:
    if not instruction.condition or cpu.holds(instruction.condition):
        _jump(cpu, instruction)


def _call(cpu: Cpu, instruction: Instruction) -> None:
    back = cpu.next | 1
    _jump(cpu, instruction)
    cpu.registers[LR] = back


def _branch_on_zero(zero: bool, cpu: Cpu, instruction: Instruction) -> None:
    if (cpu.known(cpu.get(instruction.operands[0]), "a branch") == 0) == zero:
        _jump(cpu, instruction)


def _table_branch(cpu: Cpu, instruction: Instruction) -> None:
    assert instruction.access
    entry = cpu.memory.load(address_of(cpu, instruction.access), instruction.access.size)
    cpu.next += 2 * cpu.known(entry, "a branch")


def _nothing(cpu: Cpu, instruction: Instruction) -> None:
    pass


def _on_settled_word(handler: Handler, register: int, cpu: Cpu, instruction: Instruction) -> None:
    if isinstance(word := cpu.registers[register], Form):
        cpu.registers[register] = as_word(cpu.words.signed(word))
    handler(cpu, instruction)


def _shifted_right(instruction: Instruction) -> int | None:
    """The register that it shifts with its sign."""
    if instruction.name == "asr":
        return instruction.operands[-2].register
    return next((one.register for one in instruction.operands if one.shift == "asr"), None)


_HANDLERS: dict[str, Handler] = {
    **ARITHMETIC,
    **TRANSFERS,
    **dict.fromkeys(("b", "bx"), _branch),
    **dict.fromkeys(("bl", "blx"), _call),
    **dict.fromkeys(("tbb", "tbh"), _table_branch),
    "cbz": partial(_branch_on_zero, True),
    "cbnz": partial(_branch_on_zero, False),
    "nop": _nothing,
}


class Walker:
    """`watchers` maps a routine's address to its watcher; `code` holds what has been executed.

    With `calls`, a routine of the library is walked through that.
    """

    def __init__(self, image: Image, algebra: Algebra, calls: Calls | None = None) -> None:
        self.image = image
        self.cpu = Cpu(image, algebra)
        self.watchers: dict[int, Watcher] = {}
        self.code: dict[int, tuple[Instruction, Handler, bool]] = {}
        self.steps = 0
        self._conditions: list[str] = []
        self._calls = calls
        self._helium = helium.Decoder(self.cpu.memory)
        library = [data for start, data in image.sections if start < PROBE]
        self._library = hashlib.sha256(b"".join(library)).digest()

    def locate(self, address: int) -> str:
        name = self.image.function_at(address)
        text = f" `{self.code[address][0].text}`" if address in self.code else ""
        return f"{name}+{address - self.image.symbols.get(name, 0):#x}{text}"

    def call(self, function: str, *arguments: int) -> int:
        """Walk a function of known arguments. Returns r0, or 0 if that is not known."""
        cpu = self.cpu
        stack = STACK_TOP - 8 * len(arguments[4:])
        cpu.memory.forget(0, STACK_TOP)
        cpu.registers[: len(arguments[:4])] = arguments[:4]
        for index, argument in enumerate(arguments[4:]):
            cpu.memory.store(stack + 4 * index, 4, argument)
        cpu.registers[SP], cpu.registers[LR] = stack, RETURN | 1
        cpu.next = self.image.symbols[function]
        try:
            self._run(self._calls)
        except ProofError as error:
            raise ProofError(f"{self.locate(cpu.algebra.where)}: {error}") from None
        return cpu.registers[0] if isinstance(cpu.registers[0], int) else 0

    def _run_routine(self) -> None:
        self.cpu.registers[LR] = RETURN | 1
        self._run(None)

    def _run(self, calls: Calls | None) -> None:
        cpu, code, watchers, conditions = self.cpu, self.code, self.watchers, self._conditions
        algebra, registers = cpu.algebra, cpu.registers
        returns: list[tuple[int, Callable[[], None]]] = []
        for step in range(MOST_STEPS):
            address = cpu.next
            while returns and returns[-1][0] == address:
                returns.pop()[1]()
            if address == RETURN:
                self.steps += step
                return
            if calls and address < PROBE:
                calls.make(cpu, self._library, self._run_routine)
                continue
            if address >= PROBE and not calls:
                raise ProofError("the library calls the probe")
            algebra.where = address
            if address in watchers:
                back = cpu.known(registers[LR], "a return address") & ~1
                returns.append((back, watchers[address](cpu)))
            instruction, handler, cpu.set_flags = code.get(address) or self._decode(address)
            cpu.next, registers[PC] = address + instruction.size, address + 4
            if conditions:
                if not cpu.holds(conditions.pop()):
                    continue
                cpu.set_flags &= instruction.size == 4 or instruction.name in COMPARISONS
            handler(cpu, instruction)
        raise ProofError("the function does not return")

    def _decode(self, address: int) -> tuple[Instruction, Handler, bool]:
        if newer := self._helium.decode(address):
            instruction, handler = newer
        else:
            instruction = first(self.cpu.memory.constant(address, 4))
            handler = self._if_then if instruction.guards else _HANDLERS.get(instruction.name)
        if not handler or any(operand.shift == "rrx" for operand in instruction.operands):
            raise ProofError(f"`{instruction.text}` is not modelled")
        if self.cpu.algebra.settles_words and (register := _shifted_right(instruction)) is not None:
            handler = partial(_on_settled_word, handler, register)
        self.code[address] = entry = (instruction, handler, instruction.sets_flags)
        return entry

    def _if_then(self, cpu: Cpu, instruction: Instruction) -> None:
        self._conditions += reversed(instruction.guards)
