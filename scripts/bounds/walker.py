"""Follows a function's one path through the image, instruction by instruction."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from mupq.model.image import Image
from scripts.bounds.algebra import Algebra
from scripts.bounds.arithmetic import ARITHMETIC, Handler
from scripts.bounds.cpu import STACK_TOP, Cpu
from scripts.bounds.decode import LR, PC, SP, Instruction, decode
from scripts.bounds.forms import ProofError
from scripts.bounds.transfers import TRANSFERS

_RETURN = 0x1000
_MOST_STEPS = 20_000_000
_OPPOSITES = {"eq": "ne", "hs": "lo", "mi": "pl", "vs": "vc", "hi": "ls", "ge": "lt", "gt": "le"}
_OPPOSITES |= {no: yes for yes, no in _OPPOSITES.items()}
_COMPARISONS = {"cmp", "cmn", "tst", "teq"}

# Called as a routine starts; what it returns is called once the routine has returned.
Watcher = Callable[[Cpu], Callable[[], None]]


def _branch(link: bool, condition: str, cpu: Cpu, instruction: Instruction) -> None:
    if not condition or cpu.holds(condition):
        cpu.put(PC, cpu.get(instruction.operands[0]))
    if link:
        cpu.registers[LR] = instruction.address + instruction.size | 1


def _branch_on_zero(zero: bool, cpu: Cpu, instruction: Instruction) -> None:
    tested, target = map(cpu.get, instruction.operands)
    if (cpu.known(tested, "a branch") == 0) == zero:
        cpu.put(PC, target)


def _table_branch(size: int, cpu: Cpu, instruction: Instruction) -> None:
    parts = cpu.registers[instruction.base], cpu.get(instruction.offset)
    entry = cpu.memory.load(sum(cpu.known(part, "a branch") for part in parts), size)
    cpu.next += 2 * cpu.known(entry, "a branch")


def _nothing(cpu: Cpu, instruction: Instruction) -> None:
    pass


_HANDLERS: dict[str, Handler] = {
    **ARITHMETIC,
    **TRANSFERS,
    **dict.fromkeys(("b", "bx"), partial(_branch, False, "")),
    **dict.fromkeys(("bl", "blx"), partial(_branch, True, "")),
    **{f"b{condition}": partial(_branch, False, condition) for condition in _OPPOSITES},
    "cbz": partial(_branch_on_zero, True),
    "cbnz": partial(_branch_on_zero, False),
    "tbb": partial(_table_branch, 1),
    "tbh": partial(_table_branch, 2),
    "nop": _nothing,
}


class Walker:
    """`watchers` maps a routine's address to its watcher; `code` holds what has been executed."""

    def __init__(self, image: Image, algebra: Algebra) -> None:
        self.image = image
        self.cpu = Cpu(image, algebra)
        self.watchers: dict[int, Watcher] = {}
        self.code: dict[int, tuple[Instruction, Handler, bool]] = {}
        self.steps = 0
        self._conditions: list[str] = []

    def locate(self, address: int) -> str:
        name = self.image.function_at(address)
        text = f" `{self.code[address][0].text}`" if address in self.code else ""
        return f"{name}+{address - self.image.symbols.get(name, 0):#x}{text}"

    def call(self, function: str, *arguments: int) -> int:
        """Walk a function of up to four known arguments. Returns r0, or 0 if that is not known."""
        cpu = self.cpu
        cpu.registers[: len(arguments)] = arguments
        cpu.registers[SP], cpu.registers[LR] = STACK_TOP, _RETURN | 1
        cpu.next = self.image.symbols[function]
        try:
            self._run()
        except ProofError as error:
            raise ProofError(f"{self.locate(cpu.algebra.where)}: {error}") from None
        return cpu.registers[0] if isinstance(cpu.registers[0], int) else 0

    def _run(self) -> None:
        cpu, code, watchers, conditions = self.cpu, self.code, self.watchers, self._conditions
        algebra, registers = cpu.algebra, cpu.registers
        returns: list[tuple[int, Callable[[], None]]] = []
        for step in range(_MOST_STEPS):
            address = cpu.next
            while returns and returns[-1][0] == address:
                returns.pop()[1]()
            if address == _RETURN:
                self.steps += step
                return
            algebra.where = address
            if address in watchers:
                back = cpu.known(registers[LR], "a return address") & ~1
                returns.append((back, watchers[address](cpu)))
            instruction, handler, cpu.set_flags = code.get(address) or self._decode(address)
            cpu.next, registers[PC] = address + instruction.size, address + 4
            if conditions:
                if not cpu.holds(conditions.pop()):
                    continue
                cpu.set_flags &= instruction.size == 4 or instruction.name in _COMPARISONS
            handler(cpu, instruction)
        raise ProofError("the function does not return")

    def _decode(self, address: int) -> tuple[Instruction, Handler, bool]:
        instruction = decode(self.cpu.memory.constant(address, 4), address)
        name = instruction.name
        entry: tuple[Instruction, Handler, bool]
        if name.startswith("it"):
            entry = (instruction, self._if_then, False)
        elif name in _HANDLERS:
            entry = (instruction, _HANDLERS[name], name in _COMPARISONS)
        elif name.endswith("s") and name[:-1] in ARITHMETIC:
            entry = (instruction, ARITHMETIC[name[:-1]], True)
        else:
            raise ProofError(f"`{instruction.text}` is not modelled")
        self.code[address] = entry
        return entry

    def _if_then(self, cpu: Cpu, instruction: Instruction) -> None:
        condition = instruction.text.split()[1]
        pattern = reversed(instruction.name[1:])
        self._conditions += [condition if x == "t" else _OPPOSITES[condition] for x in pattern]
