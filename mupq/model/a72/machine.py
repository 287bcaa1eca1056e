"""Calls functions of an AArch64 image, with modelled Cortex-A72 cycles, and checks the ABI."""

from __future__ import annotations

import contextlib
import ctypes
import struct
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from unicorn import unicorn_const
from unicorn.unicorn_py3.unicorn import UcError

from mupq.model import caller
from mupq.model.a72.cpu import Cpu, Registers
from mupq.model.caller import BUFFERS, BUFFERS_SIZE, FLASH, FLASH_SIZE, PAINT, RETURN, RNG, Run
from mupq.model.cpu import Fault, Stop
from mupq.model.flash import Flash
from mupq.model.image import RAM, Image

STACK_BOTTOM, STACK_SIZE = BUFFERS + BUFFERS_SIZE, 1 << 19
STACK_TOP = STACK_BOTTOM + STACK_SIZE - 64
CYCLE_LIMIT = 50_000_000  # which is held against instructions, as cycles are known only afterwards
CALLEE_SAVED = [f"x{n}" for n in range(19, 30)] + [f"d{n}" for n in range(8, 16)]

_RET = bytes.fromhex("c0035fd6")
_MARKS = {f"x{n}": 0x5A5A_0000_5A5A_0000 + n for n in range(30)}
_MARKS |= {f"q{n}": int.from_bytes(bytes([0x40 + n, 0x5A]) * 8, "little") for n in range(32)}
_MARKS |= {f"d{n}": _MARKS[f"q{n}"] % (1 << 64) for n in range(8, 16)} | {"nzcv": 0xF000_0000}
_SCRATCH = [f"x{n}" for n in range(1, 19)] + [f"q{n}" for n in range(32) if not 8 <= n < 16]


class Machine(caller.Caller):
    """As the Cortex-M machine. Its buffers start on cache lines, and the generator costs nothing.

    The scratch registers are x1-x18, the flags, and all of the vectors.
    """

    def __init__(self, elf: Path) -> None:
        image = Image(elf)
        image.name(RNG, "(random bytes)")
        self.cpu = cpu = Cpu(image, FLASH, FLASH_SIZE + 4096)
        super().__init__(image, cpu.uc, alignment=64)
        writable = unicorn_const.UC_PROT_READ | unicorn_const.UC_PROT_WRITE
        self.uc.mem_map(RAM, STACK_BOTTOM + STACK_SIZE - RAM, writable)
        self.uc.mem_map(caller.READONLY, BUFFERS_SIZE, unicorn_const.UC_PROT_READ)
        for address, data in [(RETURN, _RET * 8), *image.sections]:
            self.uc.mem_write(address, data)
        self.uc.hook_add(unicorn_const.UC_HOOK_BLOCK, self._serve_random_bytes, None, RNG, RNG)
        self._saved, self._scratch = Registers(cpu, CALLEE_SAVED), Registers(cpu, _SCRATCH)
        self._others = Registers(cpu, [*(f"q{n}" for n in range(8, 16)), "nzcv"])
        self._arguments = Registers(cpu, (f"x{n}" for n in range(8)))
        self._frame = Registers(cpu, ["sp", "lr"])
        self._random_bytes, self._rehearsing = 0, False
        self._rehearsals: dict[str, bytes] = {}
        cpu.state.fences, self.cycle_limit = self._fences, CYCLE_LIMIT
        cpu.state.stack = cpu.state.lowest = STACK_BOTTOM
        cpu.state.stack_size = STACK_SIZE

    def set_flash(self, flash: Flash) -> None:
        if flash.wait_states:
            raise ValueError("the model has wait states for the Cortex-M3 and M4 alone")

    @contextlib.contextmanager
    def rehearsal(self) -> Iterator[None]:
        """A call made here teaches the branch predictor for later calls of its function.

        Without one, a call is its own teacher. That flatters code that branches on its inputs.
        """
        self._rehearsing = True
        try:
            yield
        finally:
            self._rehearsing = False

    def call(self, symbol: str, *arguments: int, trace: bool = False) -> Run:
        """Run one function. `RNG | 1` is a `saber_rng` that hands out what `rng` returns."""
        state = self.cpu.state
        self._prepare([RNG if one == RNG | 1 else one % (1 << 64) for one in arguments])
        state.tracing, state.most_steps = trace, self.cycle_limit
        self._execute(self.symbols[symbol])
        for name, value in zip(CALLEE_SAVED, self._saved.read(), strict=True):
            if value != _MARKS[name]:
                raise Fault(f"{symbol} does not preserve {name}")
        if self._frame.read()[0] != STACK_TOP:
            raise Fault(f"{symbol} does not preserve sp")
        branches = state.branches.content()
        if self._rehearsing:
            self._rehearsals[symbol] = branches
        teacher = self._rehearsals.get(symbol, branches)
        profile = Counter[str]() if state.unpriced else self.cpu.price(teacher)
        left = (one.to_bytes(16, "little") for one in self._scratch.read() + self._others.read())
        return Run(
            result=ctypes.c_int32(self._arguments.read()[0]).value,
            cycles=profile.total(),
            stack=STACK_TOP - state.lowest,
            random_bytes=self._random_bytes,
            by_function=profile,
            trace=state.trace.content(),
            leftovers=self.get(state.lowest, STACK_TOP - state.lowest) + b"".join(left),
            unpriced=self.cpu.text(state.unpriced) if state.unpriced else "",
        )

    def _prepare(self, arguments: list[int]) -> None:
        state = self.cpu.state
        self.uc.mem_write(state.lowest, PAINT * (STACK_TOP - state.lowest))
        self.uc.mem_write(STACK_TOP, b"".join(struct.pack("<Q", one) for one in arguments[8:]))
        state.lowest, self._random_bytes = STACK_TOP, 0
        for registers in (self._others, self._saved, self._scratch):
            registers.write([_MARKS[name] for name in registers.names])
        unused = [_MARKS[name] for name in self._arguments.names[len(arguments) :]]
        self._arguments.write(arguments[:8] + unused)
        self._frame.write([STACK_TOP, RETURN])

    def _execute(self, entry: int) -> None:
        state = self.cpu.state
        try:
            stop = self.cpu.run(entry, RETURN)
        except UcError as error:
            if not state.stop:
                raise Fault(f"{error} in {self.function_at(state.stop_pc)}") from error
            stop = Stop(state.stop)
        if stop:
            where = {"function": self.function_at(state.stop_pc), "address": state.stop_address}
            raise Fault(caller.COMPLAINTS[stop].format_map(where))

    def _serve_random_bytes(self, *_: object) -> None:
        _context, target, size, *_rest = self._arguments.read()
        data = self.rng(size)
        if data is not None:
            self.uc.mem_write(target, data)
        self._arguments.write([data is None, *[0] * 7])
        self._scratch.write([_MARKS[name] for name in _SCRATCH])
        self._random_bytes += size
