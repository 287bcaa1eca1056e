"""Runs an image of the runner as Linux would, with a clock that counts modelled cycles.

What runs between two system calls is priced by itself, with the caches warm and its own branches
for a rehearsal. The system's own time is not counted.
"""

from __future__ import annotations

import os
import struct
from pathlib import Path

from unicorn import unicorn_const
from unicorn.unicorn_py3.unicorn import UcError

from mupq.model.a72.cpu import Cpu, Registers
from mupq.model.caller import COMPLAINTS, FLASH, FLASH_SIZE
from mupq.model.cpu import Fault
from mupq.model.image import RAM, Image

_READ, _WRITE, _EXIT_GROUP, _CLOCK_GETTIME, _GETRANDOM = 63, 64, 94, 113, 278
_RAM_SIZE = 4 << 20
_ARGUMENTS = RAM + _RAM_SIZE - 64
_SYSTEM_CALL = 2
_MOST_INSTRUCTIONS = 100_000_000


class Process:
    """`read` gives what it has written, and `write` is its input."""

    def __init__(self, elf: Path) -> None:
        image = Image(elf)
        self._cpu = cpu = Cpu(image, FLASH, FLASH_SIZE)
        cpu.uc.mem_map(RAM, _RAM_SIZE, unicorn_const.UC_PROT_READ | unicorn_const.UC_PROT_WRITE)
        arguments = struct.pack("<3Q", 2, _ARGUMENTS + 24, _ARGUMENTS + 24) + b"model"
        for address, data in [*image.sections, (_ARGUMENTS, arguments)]:
            cpu.uc.mem_write(address, data)
        Registers(cpu, ["sp", "pc"]).write([_ARGUMENTS, image.symbols["hal_start"]])
        cpu.uc.hook_add(unicorn_const.UC_HOOK_INTR, self._on_exception)
        cpu.state.most_steps = _MOST_INSTRUCTIONS
        self._call, self._result = Registers(cpu, ["x8", "x0", "x1", "x2"]), Registers(cpu, ["x0"])
        self._pc = Registers(cpu, ["pc"])
        self._input, self._unpriced = b"", ""
        self._cycles = self._exception = 0

    @property
    def is_idle(self) -> bool:
        """Whether it has ended, or waits for input."""
        number = self._call.read()[0] if self._exception else None
        return number == _EXIT_GROUP or (number == _READ and not self._input)

    def write(self, data: bytes) -> None:
        self._input += data

    def read(self) -> bytes:
        """Serves the system call at which it stands, or runs on to the next."""
        if self.is_idle:
            return b""
        if self._exception:
            self._exception = 0
            return self._serve(*self._call.read())
        self._run()
        return b""

    def _on_exception(self, _uc: object, number: int, _data: object) -> None:
        self._exception = number
        self._cpu.uc.emu_stop()

    def _run(self) -> None:
        cpu, state = self._cpu, self._cpu.state
        try:
            stop = cpu.run(self._pc.read()[0], 0)
        except UcError as error:
            raise Fault(f"{error} in {cpu.image.function_at(state.stop_pc)}") from error
        function = cpu.image.function_at(state.stop_pc)
        if stop:
            raise Fault(COMPLAINTS[stop].format(function=function, address=state.stop_address))
        if self._exception != _SYSTEM_CALL:
            raise Fault(f"`{cpu.text(state.stop_pc)}` faults in {function}")
        if state.unpriced:
            self._unpriced = cpu.text(state.unpriced)
        self._cycles += cpu.price(state.branches.content()).total()

    def _serve(self, number: int, first: int, second: int, third: int) -> bytes:
        uc, written = self._cpu.uc, b""
        if number == _WRITE:
            written, result = bytes(uc.mem_read(second, third)), third
        elif number == _READ:
            data, self._input = self._input[:third], self._input[third:]
            uc.mem_write(second, data)
            result = len(data)
        elif number == _GETRANDOM:
            uc.mem_write(first, os.urandom(second))
            result = second
        elif number == _CLOCK_GETTIME:
            if self._unpriced:
                raise Fault(f"the model has no price for `{self._unpriced}`")
            uc.mem_write(second, struct.pack("<2Q", *divmod(self._cycles, 10**9)))
            result = 0
        else:
            raise Fault(f"the model has no system call {number}")
        self._result.write([result])
        return written
