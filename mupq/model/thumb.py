"""The one decoder of Thumb instructions, on Capstone's operands.

The cycle model, the leakage simulation, the proof and the tests all read code through it. What it
returns does not depend on where an instruction lies, so each encoding is decoded once, and
its description is shared: do not change one.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

import capstone
from capstone import arm

# r0 to r15 are numbered 0 to 15, and s0 to s31 follow them.
SP, LR, PC = 13, 14, 15
S0 = 16
NO_REGISTER = -1
UNDEFINED = "(undefined)"
CONDITIONS = ("eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le")
COMPARISONS = frozenset({"cmp", "cmn", "tst", "teq"})

_DECODER = capstone.Cs(
    capstone.CS_ARCH_ARM, capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS | capstone.CS_MODE_V8
)
_DECODER.detail = True

_NUMBERS: dict[int, tuple[int, ...]] = {
    **{getattr(arm, f"ARM_REG_R{n}"): (n,) for n in range(16)},
    **{getattr(arm, f"ARM_REG_S{n}"): (S0 + n,) for n in range(32)},
    **{getattr(arm, f"ARM_REG_D{n}"): (S0 + 2 * n, S0 + 2 * n + 1) for n in range(32)},
}
_SHIFTS = {
    getattr(arm, f"ARM_SFT_{name.upper()}"): name for name in ("lsl", "lsr", "asr", "ror", "rrx")
}
_CONDITIONS = {getattr(arm, f"ARM_CC_{name.upper()}"): name for name in CONDITIONS}
_RELATIVE = frozenset({"b", "bl", "cbz", "cbnz"})

# The width of one transfer, and what else its mnemonic says.
_WIDTHS = {"": 4, "b": 1, "h": 2, "sb": 1, "sh": 2}
_PLAIN = {f"{op}{x}{t}": n for op in ("ldr", "str") for x, n in _WIDTHS.items() for t in ("", "t")}
_PLAIN |= {"tbb": 1, "tbh": 2}
_ORDERED = ("ldrex", "strex", "lda", "stl", "ldaex", "stlex")
_ALIGNED = {f"{op}{x}": _WIDTHS[x] for op in _ORDERED for x in ("", "b", "h")}
_ALIGNED |= dict.fromkeys(("ldrd", "strd", "vldr", "vstr"), 4)
_STACK = frozenset({"push", "pop", "vpush", "vpop"})
_DESCENDING = frozenset({"ldmdb", "stmdb", "vldmdb", "vstmdb", "push", "vpush"})
MULTIPLES = _STACK | _DESCENDING | {"ldm", "stm", "vldmia", "vstmia"}
_STORES = ("st", "vst", "push", "vpush")


@dataclass(slots=True)
class Operand:
    """A register, perhaps shifted, or else an immediate. d0 is s0 with two `words`."""

    register: int = NO_REGISTER
    immediate: int = 0
    shift: str = ""
    amount: int = 0
    words: int = 0

    @property
    def registers(self) -> range:
        return range(self.register, self.register + self.words)


@dataclass(slots=True)
class Access:
    """`size` bytes at `base + offset + (index << shift)`; a `base` of None stands for zero.

    They go to or from `registers`, in order. With `writeback`, the base then moves by `step`.
    """

    base: int | None
    offset: int
    size: int
    writes: bool
    registers: tuple[int, ...]
    index: int | None = None
    shift: int = 0
    needs_alignment: bool = False
    writeback: bool = False
    step: int = 0

    @property
    def pushes(self) -> bool:
        """The instruction itself moves the stack pointer over what it touches."""
        return self.base == SP and self.writeback

    def at(self, address: int) -> Access:
        """The same without the program counter, for an instruction at `address`."""
        if self.base != PC:
            return self
        pc = address + 4 if self.index is not None else address + 4 & ~3
        return replace(self, base=None, offset=pc + self.offset)


@dataclass(slots=True)
class Instruction:
    """One instruction, as it reads outside an IT block.

    `name` is its mnemonic without a width, a condition or the S that sets the flags. `operands`
    leave out an address in brackets, which is `access`. `target` is where a direct branch goes,
    from the instruction's own address. `written` are the registers that it changes.
    """

    name: str
    text: str
    size: int
    operands: tuple[Operand, ...] = ()
    access: Access | None = None
    written: frozenset[int] = frozenset()
    sets_flags: bool = False
    condition: str = ""
    target: int | None = None

    @property
    def registers(self) -> tuple[int, ...]:
        return tuple(number for operand in self.operands for number in operand.registers)

    @property
    def guards(self) -> tuple[str, ...]:
        """For IT, the condition of each instruction in its block."""
        if not self.name.startswith("it"):
            return ()
        opposite = CONDITIONS[CONDITIONS.index(self.condition) ^ 1] if self.condition else ""
        return tuple(self.condition if x == "t" else opposite for x in self.name[1:])

    @property
    def is_floating(self) -> bool:
        return self.name.startswith("v")


def encodings(code: bytes) -> Iterator[bytes]:
    """Split a run of whole instructions."""
    at = 0
    while at + 1 < len(code):
        size = 4 if code[at + 1] >= 0xE8 else 2
        yield code[at : at + size]
        at += size


def first(code: bytes) -> Instruction:
    """The instruction at the start of `code`."""
    return decode(next(encodings(code), b""))


@cache
def decode(encoding: bytes) -> Instruction:
    """One instruction. It is named UNDEFINED if it is none, which a core would refuse."""
    raw = next(_DECODER.disasm(encoding, 0), None) if encoding else None
    if raw is None:
        return Instruction(UNDEFINED, encoding.hex(), len(encoding))
    mnemonic, given = raw.mnemonic, raw.operands
    name, condition = mnemonic.partition(".")[0], _CONDITIONS.get(raw.cc, "")
    # Capstone says that ADC and SBC set the flags, with an S or without.
    sets_flags = name in COMPARISONS or (raw.update_flags and name.endswith("s"))
    if raw.id == arm.ARM_INS_B:
        name = "b"
    elif sets_flags:
        name = name.removesuffix("s")
    kinds = [op.type for op in given]
    bracket = kinds.index(arm.ARM_OP_MEM) if arm.ARM_OP_MEM in kinds else len(given)
    operands = tuple(map(_operand, given[:bracket]))
    text, target, access = f"{mnemonic} {raw.op_str}".strip(), None, None
    if name in _RELATIVE:
        target = given[-1].imm
        text = f"{text.rpartition('#')[0]}.{target:+#x}"
    elif name in MULTIPLES:
        access = _multiple(name, operands, raw.writeback)
    elif name in _PLAIN or name in _ALIGNED:
        access = _single(name, operands, given[bracket:], raw.writeback)
    if access:
        written = [*access.registers * (not access.writes), *[access.base or 0] * access.writeback]
    else:
        written = [n for one in raw.regs_access()[1] for n in _NUMBERS.get(one, ())]
    return Instruction(
        name, text, raw.size, operands, access, frozenset(written), sets_flags, condition, target
    )


def _operand(op: arm.ArmOp) -> Operand:
    if op.type == arm.ARM_OP_IMM:
        return Operand(immediate=op.value.imm & 0xFFFF_FFFF)
    numbers = _NUMBERS.get(op.value.reg) if op.type == arm.ARM_OP_REG else None
    if not numbers:  # a system register, or a floating-point constant
        return Operand()
    shift = op.shift
    return Operand(numbers[0], 0, _SHIFTS.get(shift.type, ""), shift.value, len(numbers))


def _multiple(name: str, operands: tuple[Operand, ...], writeback: bool) -> Access:
    base, listed = (SP, operands) if name in _STACK else (operands[0].register, operands[1:])
    registers = tuple(number for operand in listed for number in operand.registers)
    size, down, writeback = 4 * len(registers), name in _DESCENDING, writeback or name in _STACK
    return Access(
        base,
        -size * down,
        size,
        name.startswith(_STORES),
        registers,
        needs_alignment=True,
        writeback=writeback,
        step=(-size if down else size) * writeback,
    )


def _single(
    name: str, operands: tuple[Operand, ...], address: list[arm.ArmOp], writeback: bool
) -> Access:
    bracket, *after = address
    memory = bracket.mem
    # A store that may fail names the register for its status first.
    moved = operands[1:] if name.startswith(("strex", "stlex")) else operands
    registers = tuple(number for operand in moved for number in operand.registers)
    return Access(
        _NUMBERS[memory.base][0],
        memory.disp,
        (_PLAIN.get(name) or _ALIGNED[name]) * max(len(registers), 1),
        name.startswith(_STORES),
        registers,
        _NUMBERS[memory.index][0] if memory.index else None,
        bracket.shift.value,
        name in _ALIGNED,
        writeback,
        (after[0].imm if after else memory.disp) * writeback,
    )
