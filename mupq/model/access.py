"""The memory that a Thumb load or store touches, read from its encoding.

Unicorn's own memory hooks are of no use here. They are slow, and in version 2.1 one that fires
inside an IT block leaves the block open, so that the core skips or alters later instructions.
"""

from __future__ import annotations

from dataclasses import dataclass

SP, PC = 13, 15


@dataclass(frozen=True)
class Access:
    """`size` bytes at `base + offset + (index << shift)`; a `base` of None stands for zero."""

    base: int | None
    offset: int
    size: int
    writes: bool
    index: int | None = None
    shift: int = 0
    needs_alignment: bool = False
    writeback: bool = False

    @property
    def pushes(self) -> bool:
        """The instruction itself moves the stack pointer over what it touches."""
        return self.base == SP and self.writeback


def decode(encoding: bytes, address: int) -> Access | None:
    """What the instruction at `address` touches, or None if it is no load or store."""
    first, second = (int.from_bytes(encoding[at : at + 2], "little") for at in (0, 2))
    literals = (address + 4) & ~3
    if len(encoding) == 2:
        return _narrow(first, literals)
    if first >> 9 == 0b1111100:
        return _single(first, second, literals)
    if first >> 9 == 0b1110110 and second >> 9 & 7 == 0b101:
        return _floating(first, second, literals)
    if first >> 9 != 0b1110100:
        return None
    if not first & 0x40:
        return _block(first, 4 * second.bit_count())
    if first & 0x120:
        return _scaled(first, second, 8, literals)
    return _exclusive_or_table(first, second, address)


def _narrow(code: int, literals: int) -> Access | None:
    writes, base, small, large = not code & 0x800, code >> 3 & 7, code >> 6 & 31, code & 0xFF
    match code >> 12:
        case 0b0100 if code & 0x800:
            return Access(None, literals + 4 * large, 4, writes=False)
        case 0b0101:
            form = code >> 9 & 7
            return Access(base, 0, (4, 2, 1, 1, 4, 2, 1, 2)[form], form < 3, index=small & 7)
        case 0b0110 | 0b0111 | 0b1000 as group:
            size = (4, 1, 2)[group - 0b0110]
            return Access(base, size * small, size, writes)
        case 0b1001:
            return Access(SP, 4 * large, 4, writes)
        case 0b1011 if code & 0x600 == 0x400:
            size = 4 * (code & 0x1FF).bit_count()
            return Access(SP, -size * writes, size, writes, needs_alignment=True, writeback=True)
        case 0b1100:
            return Access(code >> 8 & 7, 0, 4 * large.bit_count(), writes, needs_alignment=True)
    return None


def _signed(offset: int, up: int) -> int:
    return offset if up else -offset


def _single(first: int, second: int, literals: int) -> Access | None:
    base, size, writes = first & 15, 1 << (first >> 5 & 3), not first & 0x10
    if second >> 12 == PC and size < 4:  # a preload hint
        return None
    if base == PC:
        return Access(None, literals + _signed(second & 0xFFF, first & 0x80), size, writes)
    if first & 0x80:
        return Access(base, second & 0xFFF, size, writes)
    if not second & 0x800:
        return Access(base, 0, size, writes, index=second & 15, shift=second >> 4 & 3)
    offset = _signed(second & 0xFF, second & 0x200) if second & 0x400 else 0
    return Access(base, offset, size, writes, writeback=bool(second & 0x100))


def _block(first: int, size: int) -> Access:
    """LDM, STM and their floating-point forms, which go up from the base or end just below it."""
    offset, writeback = -size if first & 0x100 else 0, bool(first & 0x20)
    writes = not first & 0x10
    return Access(first & 15, offset, size, writes, needs_alignment=True, writeback=writeback)


def _scaled(first: int, second: int, size: int, literals: int) -> Access:
    """LDRD, STRD, VLDR and VSTR, whose offset counts words."""
    offset = _signed(4 * (second & 0xFF), first & 0x80) if first & 0x100 else 0
    base, offset = (None, literals + offset) if first & 15 == PC else (first & 15, offset)
    writeback = bool(first & 0x20)
    return Access(base, offset, size, not first & 0x10, needs_alignment=True, writeback=writeback)


def _floating(first: int, second: int, literals: int) -> Access | None:
    if not first & 0x180:  # a move between two core registers and the FPU
        return None
    if first & 0x120 == 0x100:
        return _scaled(first, second, 8 if second & 0x100 else 4, literals)
    return _block(first, 4 * (second & 0xFF))


def _exclusive_or_table(first: int, second: int, address: int) -> Access:
    base, writes, halfword = first & 15, not first & 0x10, second >> 4 & 1
    if not first & 0x80:
        return Access(base, 4 * (second & 0xFF), 4, writes, needs_alignment=True)
    if second & 0x40:
        return Access(base, 0, 1 << halfword, writes, needs_alignment=True)
    table, offset = (None, address + 4) if base == PC else (base, 0)
    return Access(table, offset, 1 << halfword, False, index=second & 15, shift=halfword)
