"""Runs a firmware image from reset on a modelled chip, with the host at the end of its UART."""

from __future__ import annotations

import ctypes
import mmap
import random
import struct
from collections import Counter
from pathlib import Path

from unicorn import unicorn_const
from unicorn.unicorn_py3.unicorn import UcError

from mupq import platforms
from mupq.model import errata, thumb
from mupq.model.chips.catalogue import CHIPS
from mupq.model.chips.peripheral import WORD, RngFault, Wiring
from mupq.model.cpu import Cpu, Fault, Stop, register
from mupq.model.exceptions import Exceptions
from mupq.model.image import RAM, Image

__all__ = ["Board", "Fault", "RngFault"]

CYCLES_PER_READ = 10_000_000
_NOWHERE = 0xFFFF_FFFE
_BRANCH_TO_ITSELF = b"\xfe\xe7"


class Board:
    """`chip` names a list in common/hal; `seed` fixes what its random generator gives.

    Modelled time passes only inside `read`. A fault of the core goes to the firmware's handler.
    `Fault` is for what a real chip would get wrong in silence, and ends the run. `trigger` has
    the edges of the pin that triggers a scope, on a board that has one.
    """

    def __init__(self, elf: Path, chip: str, seed: int = 0) -> None:
        facts, image = CHIPS[chip], Image(elf)
        self._core = platforms.CHIPS[chip].core
        self._cpu = cpu = Cpu(image, self._core, facts.flash, facts.flash_size)
        for address, data in image.segments:
            if not facts.flash <= address <= facts.flash + facts.flash_size - len(data):
                raise Fault(f"{elf.name} does not fit the flash of the {chip}")
            cpu.uc.mem_write(address, data)
        self._rams = [self._map(bank, facts.flash) for bank in facts.rams]
        stack, self._pc = struct.unpack("<II", cpu.uc.mem_read(facts.flash, 8))
        stack_ram = next((bank for bank in facts.rams if stack - 1 in bank), None)
        if stack_ram is None:
            raise Fault(f"the stack of {elf.name} lies outside the RAM of the {chip}")
        self._wiring = Wiring(cpu, facts.reset_hz, random.Random(seed), stack_ram)
        self._parts = parts = facts.assemble(self._wiring)
        self._exceptions = Exceptions(cpu, parts.system, stack_ram)
        self.symbols, self.defects, self.uart = image.symbols, self._wiring.defects, parts.uart
        self.peripherals = {block.name: block for block in [parts.uart, *parts.others]}
        self.trigger = parts.trigger
        self.is_halted = False
        self._fault: Fault | None = None
        cpu.remap(0)
        cpu.uc.reg_write(register("sp"), stack)
        cpu.on_new_block = self._inspect

    def _map(self, bank: range, flash: int) -> mmap.mmap:
        """One bank of RAM, as after power-on. An STM32 can show its first at address 0 too."""
        uc, code, memory = self._cpu.uc, self._cpu.ram_code, mmap.mmap(-1, len(bank))
        memory.write(random.Random(0).randbytes(len(bank)))
        bytes_at = ctypes.addressof(ctypes.c_char.from_buffer(memory))
        writable = unicorn_const.UC_PROT_READ | unicorn_const.UC_PROT_WRITE
        runs = unicorn_const.UC_PROT_EXEC
        holds_code = bank.start == RAM and code.start in bank
        uc.mem_map_ptr(bank.start, len(bank), writable | runs * holds_code, bytes_at)
        if bank.start == RAM and flash and 0 < code.stop <= len(bank):
            uc.mem_map_ptr(0, len(bank), writable | runs, bytes_at)
        return memory

    @property
    def cycles(self) -> int:
        return int(self._cpu.state.cycles)

    @property
    def clock_hz(self) -> int:
        return self._wiring.core_hz

    @property
    def is_idle(self) -> bool:
        """The firmware has ended, or waits for input of which none is left."""
        return self.is_halted or self._wiring.is_waiting

    def profile(self) -> Counter[str]:
        """Modelled cycles by function since reset, waiting included."""
        return self._cpu.profile()

    def peek(self, address: int, size: int) -> bytes:
        """Read memory, as a debugger does."""
        return bytes(self._cpu.uc.mem_read(address, size))

    def wrap_counter_in(self, cycles: int) -> None:
        """Move the cycle counter forward to that many cycles before it wraps."""
        self._parts.counter.set(-cycles & WORD)

    def detach_debugger(self) -> None:
        """Clear DEMCR, as some debuggers do when they leave."""
        if self._parts.system:
            self._parts.system.write_demcr(0)

    def write(self, data: bytes) -> None:
        """Send to the device at the baud rate, whether or not it keeps up."""
        self.uart.feed(data)
        self._wiring.is_waiting &= not data

    def read(self) -> bytes:
        """Run to the end of a line, until idle, or for a bounded time; return what was sent."""
        if self._fault:
            raise self._fault
        try:
            if not self.is_halted:
                self._run()
        except Fault as fault:
            self._fault = fault
            raise
        output = bytes(self.uart.output)
        self.uart.output.clear()
        return output

    def _run(self) -> None:
        cpu = self._cpu
        self._wiring.is_waiting = False
        try:
            stop = cpu.run(self._pc, _NOWHERE, self.cycles + CYCLES_PER_READ)
        except UcError as error:
            stop = Stop(cpu.state.stop)
            if stop in (Stop.RUNNING, Stop.DEADLINE):
                self._pc = self._exceptions.after_error(error)
                return
        if stop is Stop.DEADLINE:
            self._pc = cpu.state.stop_pc
            self.is_halted = cpu.uc.mem_read(self._pc, 2) == _BRANCH_TO_ITSELF
        elif stop is Stop.RUNNING:  # asleep, and no interrupt is modelled that could wake it
            self.is_halted = True
        else:
            self._pc = self._exceptions.after_stop(stop)

    def _inspect(self, encodings: list[bytes]) -> None:
        """Look at a block that is about to run for the first time."""
        if encodings[-1] == _BRANCH_TO_ITSELF:
            self._wiring.pause()
        system = self._parts.system
        if system and not system.allows_fpu and _is_floating(encodings):
            raise Fault(f"the FPU is used while it is off, in {self._cpu.where()}")
        if self._core == "m3" and any(errata.hits_602117(thumb.decode(one)) for one in encodings):
            raise Fault(f"an LDRD falls under erratum 602117, in {self._cpu.where()}")


def _is_floating(encodings: list[bytes]) -> bool:
    return any(thumb.decode(encoding).is_floating for encoding in encodings)
