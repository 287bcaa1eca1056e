"""Takes a fault as the core would, which Unicorn does not: the firmware's own handler runs."""

from __future__ import annotations

import struct
from enum import IntFlag

from unicorn import unicorn_const
from unicorn.unicorn_py3.unicorn import UcError

from mupq.model.chips.system import SystemControl
from mupq.model.cpu import Cpu, Fault, Registers, Stop, register
from mupq.model.image import RAM

_HARD_FAULT = 3
_THUMB = 1 << 24
_RETURN_TO_THREAD = 0xFFFF_FFF9
_FRAME_BYTES = 32
_PERIPHERALS = (range(0x4000_0000, 0x6000_0000), range(0xE000_0000, 0xE010_0000))
_BAD_ACCESS = {
    unicorn_const.UC_ERR_READ_UNMAPPED,
    unicorn_const.UC_ERR_WRITE_UNMAPPED,
    unicorn_const.UC_ERR_WRITE_PROT,
}
_BAD_FETCH = {unicorn_const.UC_ERR_FETCH_UNMAPPED, unicorn_const.UC_ERR_FETCH_PROT}


class Cause(IntFlag):
    """The bits of CFSR."""

    DACCVIOL = 1 << 1
    MSTKERR = 1 << 4
    IBUSERR = 1 << 8
    PRECISERR = 1 << 9
    STKERR = 1 << 12
    UNDEFINSTR = 1 << 16
    INVSTATE = 1 << 17
    UNALIGNED = 1 << 24


_CAUSES = {
    Stop.OUTSIDE: Cause.DACCVIOL,
    Stop.UNALIGNED: Cause.UNALIGNED,
    Stop.NOT_IN_FLASH: Cause.IBUSERR,
}


class Exceptions:
    """Every fault becomes a HardFault, as it does until a firmware enables the other handlers."""

    def __init__(self, cpu: Cpu, system: SystemControl | None, stack_ram: range) -> None:
        self._cpu, self._system, self._ram = cpu, system, stack_ram
        self._in_handler = False

    def after_stop(self, stop: Stop) -> int:
        """Enter the handler for a rule that the hooks saw broken; the result is its address."""
        return self._enter(_CAUSES[stop], self._cpu.state.stop_pc)

    def after_error(self, error: UcError) -> int:
        """The same for what Unicorn refused."""
        cpu = self._cpu
        pc, address = cpu.uc.reg_read(register("pc")), cpu.state.accessed
        if error.errno in _BAD_ACCESS:
            if any(address in span for span in _PERIPHERALS):
                raise Fault(f"the model has no register at {address:#010x}, in {cpu.where()}")
            forbidden = self._forbids(address, error.errno != unicorn_const.UC_ERR_READ_UNMAPPED)
            return self._enter(Cause.DACCVIOL if forbidden else Cause.PRECISERR, pc)
        if not cpu.uc.reg_read(register("xpsr")) & _THUMB:
            return self._enter(Cause.INVSTATE, pc)
        jumped_away = error.errno in _BAD_FETCH or pc not in cpu.instructions
        return self._enter(Cause.IBUSERR if jumped_away else Cause.UNDEFINSTR, pc)

    def _forbids(self, address: int, writes: bool = True) -> bool:
        return self._system is not None and self._system.forbids(address, writes)

    def _vectors(self) -> int:
        """Where the vector table lies. Address 0 shows flash, until RAM is mapped there."""
        state = self._cpu.state
        moved = self._system.values["VTOR"] if self._system else 0
        return int(moved or (RAM if state.remapped_size else state.flash))

    def _enter(self, cause: Cause, pc: int) -> int:
        cpu, uc = self._cpu, self._cpu.uc
        if self._in_handler:
            raise Fault(f"the core locks up: a fault in the fault handler, in {cpu.where()}")
        self._in_handler = True
        *saved, xpsr, sp = Registers(
            cpu, ["r0", "r1", "r2", "r3", "r12", "lr", "xpsr", "sp"]
        ).read()
        frame = (sp - _FRAME_BYTES) & 0xFFFF_FFF8
        if self._forbids(frame):
            cause |= Cause.MSTKERR
        elif frame not in self._ram or frame + _FRAME_BYTES > self._ram.stop:
            cause |= Cause.STKERR
        else:
            uc.mem_write(frame, struct.pack("<8I", *saved, pc, xpsr))
        if self._system:
            self._system.values["CFSR"] |= cause
            self._system.write_mpu_ctrl(0)  # The MPU does not bind a HardFault handler.
        Registers(cpu, ["sp", "lr", "xpsr", "ipsr"]).write(
            [frame, _RETURN_TO_THREAD, _THUMB, _HARD_FAULT]
        )
        return int.from_bytes(uc.mem_read(self._vectors() + 4 * _HARD_FAULT, 4), "little")
