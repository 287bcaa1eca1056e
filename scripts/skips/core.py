"""A Cortex-M4 without timing, whose state can be copied to another in mid-run."""

from __future__ import annotations

import ctypes
import mmap
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from unicorn import arm_const as arm
from unicorn import unicorn_const as const
from unicorn.unicorn_py3.unicorn import Uc, UcError

from mupq.model import native
from mupq.model.cpu import register
from mupq.model.image import RAM, Image

# The memory of examples/secure_boot. What an attacker supplies lies in its slot.
FLASH, SLOT, SLOT_BYTES, RAM_BYTES = 0x0800_0000, 0x0802_0000, 1 << 16, 112 << 10
ON_STEP = ctypes.CFUNCTYPE(None, ctypes.c_uint32)

_RETURN, _SYSTEM_CONTROL, _ARGUMENT_BYTES = SLOT - 256, 0xE000_E000, 8192
_NOWHERE = 0xFFFF_FFFF
_BREAKPOINT, _BKPT, _SEMIHOSTING_EXIT = 7, b"\0\xbe", 0x18
_THUMB, _IT_BITS = 1 << 5, 0x0600_FC00  # in Unicorn's CPSR
_STATE = [*(f"r{n}" for n in range(15)), *(f"d{n}" for n in range(16)), "primask", "cpsr"]
_REGISTERS = [register(name) for name in _STATE]


class Outcome(StrEnum):
    ACCEPTS = "accepts"  # status 0, or an instruction fetched from the slot
    REFUSES = "refuses"
    CRASHES = "crashes"
    HANGS = "hangs"


@dataclass(frozen=True)
class Input:
    """The arguments of a call, of which bytes go to the slot; or what that holds at a reset."""

    arguments: Sequence[bytes | int] = ()
    slot: bytes = b""


class Watch(ctypes.Structure):
    _fields_ = (
        ("steps", ctypes.c_uint32),
        ("limit", ctypes.c_uint32),
        ("trace", ctypes.c_void_p),
        ("chosen", ctypes.c_void_p),
        ("on_chosen", ON_STEP),
    )


class Core:
    def __init__(self, image: Image, watch: Watch) -> None:
        self.watch, self.ram = watch, mmap.mmap(-1, RAM_BYTES)
        self.uc = uc = Uc(const.UC_ARCH_ARM, const.UC_MODE_THUMB, arm.UC_CPU_ARM_CORTEX_M4)
        uc.ctl_set_tcg_buffer_size(64 << 20)
        data = const.UC_PROT_READ | const.UC_PROT_WRITE
        uc.mem_map(FLASH, SLOT - FLASH, const.UC_PROT_READ | const.UC_PROT_EXEC)
        uc.mem_map(SLOT, SLOT_BYTES, const.UC_PROT_READ)
        uc.mem_map(_SYSTEM_CONTROL, 4096, data)
        uc.mem_map_ptr(RAM, RAM_BYTES, data, ctypes.addressof(ctypes.c_char.from_buffer(self.ram)))
        uc.mem_write(FLASH, (b"\xff" * (_RETURN - FLASH) + _BKPT).ljust(SLOT - FLASH, b"\xff"))
        for address, content in image.segments:
            uc.mem_write(address, content)
        uc.hook_add(const.UC_HOOK_INTR, self._on_exception)
        uc.hook_add(const.UC_HOOK_MEM_FETCH_PROT, self._on_fetch)
        hooks = native.load(Path(__file__).with_name("hooks.c"))
        if hooks.skips_attach(native.handle(uc), ctypes.byref(watch)):
            raise RuntimeError("Unicorn refuses the campaign's hooks")
        self._at_reset, self._outcome = uc.context_save(), Outcome.HANGS

    def enter(self, given: Input) -> None:
        """Sets up a run, with the RAM as the last run left it."""
        self.uc.context_restore(self._at_reset)
        self.uc.mem_write(SLOT, given.slot.ljust(SLOT_BYTES, b"\xff"))
        words = []
        for index, one in enumerate(given.arguments):
            words.append(SLOT + index * _ARGUMENT_BYTES if isinstance(one, bytes) else one)
            if isinstance(one, bytes):
                self.uc.mem_write(words[-1], one)
        stack = RAM + RAM_BYTES - 256
        self.uc.mem_write(stack, struct.pack(f"<{len(words[4:])}I", *words[4:]))
        self.uc.reg_write_batch(list(zip(_REGISTERS, words[:4], strict=False)))
        link = _RETURN | 1 if words else _NOWHERE  # a reset has no caller to give a status to
        self.uc.reg_write_batch([(arm.UC_ARM_REG_SP, stack), (arm.UC_ARM_REG_LR, link)])

    def copy(self, other: Core, it_state: int = 0) -> None:
        """Takes the RAM and the registers. `it_state` is the low byte of an IT instruction."""
        *values, status = other.uc.reg_read_batch(_REGISTERS)
        status = status & ~_IT_BITS | (it_state & 3) << 25 | it_state >> 2 << 10
        self.uc.context_restore(self._at_reset)
        self.uc.reg_write_batch(list(zip(_REGISTERS, [*values, status], strict=True)))
        self.ram[:] = other.ram

    def run(self, start: int) -> Outcome:
        """Until the outcome is known."""
        self.watch.steps, self._outcome = 0, Outcome.HANGS
        try:
            self.uc.emu_start(start | 1, _NOWHERE)
        except UcError:
            return Outcome.ACCEPTS if self._outcome == Outcome.ACCEPTS else Outcome.CRASHES
        return self._outcome

    def _on_exception(self, uc: Uc, number: int, _: object) -> None:
        pc, r0 = uc.reg_read_batch([arm.UC_ARM_REG_PC, arm.UC_ARM_REG_R0])
        if number != _BREAKPOINT:
            self._outcome = Outcome.CRASHES
        elif pc == _RETURN or r0 == _SEMIHOSTING_EXIT:
            self._outcome = Outcome.REFUSES if r0 else Outcome.ACCEPTS
        else:
            uc.reg_write(arm.UC_ARM_REG_PC, pc + len(_BKPT) | 1)
            return
        uc.emu_stop()

    def _on_fetch(self, uc: Uc, _: int, address: int, *rest: object) -> bool:
        """A branch to an even address faults before anything runs there."""
        if SLOT <= address < SLOT + SLOT_BYTES and uc.reg_read(arm.UC_ARM_REG_CPSR) & _THUMB:
            self._outcome = Outcome.ACCEPTS
        return False
