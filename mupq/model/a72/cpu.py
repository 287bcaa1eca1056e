"""One AArch64 core under Unicorn, followed by hooks.c."""

from __future__ import annotations

import ctypes
import mmap
from collections import Counter
from collections.abc import Iterable, Sequence
from ctypes import c_int8, c_int32, c_uint8, c_uint32, c_uint64, c_void_p
from functools import cache
from pathlib import Path

import capstone
from unicorn import arm64_const, unicorn_const
from unicorn.unicorn_py3.unicorn import Uc

from mupq.catalogue import cores
from mupq.model import native, signals
from mupq.model.a72 import decode
from mupq.model.cpu import Fault, Stop
from mupq.model.image import Image

_LEARN = ctypes.CFUNCTYPE(None, c_uint32)
_EXTENSIONS = ("", "uxtw", "sxtw")
_TRANSLATION_BYTES = 64 << 20
_VECTORS_ENABLED = 3 << 20
_DISASSEMBLER = capstone.Cs(capstone.CS_ARCH_ARM64, capstone.CS_MODE_ARM)


def _each(kind: type, names: str) -> list[tuple[str, type]]:
    return [(name, kind) for name in names.split()]


class _Uop(ctypes.Structure):
    _fields_ = (
        *_each(c_uint8, "pipe busy latency early offset size read_count write_count"),
        ("accumulator", c_int8),
        ("reads", c_uint8 * 8),
        ("writes", c_uint8 * 3),
    )


class _Op(ctypes.Structure):
    _fields_ = (
        *_each(c_int32, "displacement base index"),
        ("timed", c_int32 * 2),
        *_each(c_uint8, "kind extension shift bytes timed_bits count"),
        ("uops", _Uop * 10),
    )


class _Log(ctypes.Structure):
    _fields_ = (("steps", c_void_p), *_each(c_uint64, "count capacity"))

    def content(self) -> bytes:
        return ctypes.string_at(self.steps or 0, 8 * self.count)


class _Fence(ctypes.Structure):
    _fields_ = (*_each(c_uint32, "base size"), ("owned", c_void_p))


class _State(ctypes.Structure):
    _fields_ = (
        *_each(c_void_p, "uc ops functions"),
        ("learn", _LEARN),
        *_each(_Log, "executed branches trace"),
        ("most_steps", c_uint64),
        ("fences", _Fence * 2),
        *_each(c_uint32, "code code_size stack stack_size lowest tracing unpriced"),
        *_each(c_uint32, "stop stop_pc stop_address"),
    )


def register(name: str) -> int:
    """Unicorn's number for a register, such as "x4", "sp", "d8" or "q0"."""
    return int(getattr(arm64_const, f"UC_ARM64_REG_{name.upper()}"))


_NUMBERED = {-1: 0, decode.SP: register("sp")} | {n: register(f"x{n}") for n in range(31)}


def disassemble(word: bytes, address: int = 0) -> tuple[str, str]:
    """The mnemonic and the operands."""
    for _, _, name, operands in _DISASSEMBLER.disasm_lite(word, address):
        return name, operands
    raise Fault(f"{word[::-1].hex()} is no instruction")


@cache
def _cracked(word: bytes) -> _Op:
    name, text = disassemble(word)
    found = decode.decode(name, text)
    op = _Op(kind=found.kind, count=len(found.uops))
    for n, one in enumerate(found.uops):
        timing = (one.pipe, one.busy, one.latency, one.early, one.offset, one.size)
        counts = (len(one.reads), len(one.writes))
        op.uops[n] = (*timing, *counts, one.accumulator, one.reads, one.writes)
    if where := found.address:
        op.base, op.index = _NUMBERED[where.base], _NUMBERED[where.offset_register]
        op.displacement, op.shift = where.displacement, where.shift
        op.extension = _EXTENSIONS.index(where.extension)
        op.bytes = max(one.offset + one.size for one in found.uops)
    if name in cores()["a72"].words("CORE_VARIABLE_TIME"):
        op.timed = tuple(_NUMBERED[n] for n in decode.registers(text.partition(",")[2]))
        op.timed_bits = 8 * decode.WIDTH[text[0]]
    return op


class Registers:
    """A set of registers that is read or written together."""

    def __init__(self, cpu: Cpu, names: Iterable[str]) -> None:
        self.names = list(names)
        self._uc, self._ids = cpu.uc, list(map(register, self.names))

    def read(self) -> list[int]:
        return list(self._uc.reg_read_batch(self._ids))

    def write(self, values: Sequence[int]) -> None:
        self._uc.reg_write_batch(list(zip(self._ids, values, strict=True)))


class Cpu:
    """A core with its code mapped; its owner maps RAM. `state` is the `struct cpu` of hooks.c.

    It executes later extensions too, such as SHA3, but has no price for them.
    """

    def __init__(self, image: Image, code: int, size: int) -> None:
        self.image = image
        self.uc = Uc(unicorn_const.UC_ARCH_ARM64, unicorn_const.UC_MODE_ARM)
        self.uc.ctl_set_cpu_model(arm64_const.UC_CPU_ARM64_MAX)
        self.uc.ctl_set_tcg_buffer_size(_TRANSLATION_BYTES)
        self.uc.reg_write(register("cpacr_el1"), _VECTORS_ENABLED)
        self.uc.mem_map(code, size, unicorn_const.UC_PROT_READ | unicorn_const.UC_PROT_EXEC)
        self._error: BaseException | None = None
        self._ops = (c_void_p * (size // 4)).from_buffer(mmap.mmap(-1, 2 * size))
        self._owners = (c_uint32 * (size // 4)).from_buffer(mmap.mmap(-1, size))
        self._functions: dict[str, int] = {}
        self.state = _State(
            uc=native.handle(self.uc),
            ops=ctypes.addressof(self._ops),
            functions=ctypes.addressof(self._owners),
            learn=_LEARN(self._learn),
            code=code,
            code_size=size,
        )
        self.hooks = native.load(Path(__file__).with_name("hooks.c"))
        self.hooks.model_price.restype = ctypes.c_bool
        if self.hooks.model_size() != ctypes.sizeof(_State) + ctypes.sizeof(_Op):
            raise RuntimeError("hooks.c and cpu.py disagree on their structures")
        if self.hooks.model_attach(ctypes.byref(self.state)):
            raise RuntimeError("Unicorn refuses the model's hooks")

    def __del__(self) -> None:
        if hasattr(self, "hooks"):
            self.hooks.model_release(ctypes.byref(self.state))

    def run(self, start: int, until: int) -> Stop:
        """Run to `until`, or to the first broken rule."""
        state = self.state
        state.stop = state.unpriced = 0
        state.executed.count = state.branches.count = state.trace.count = 0
        try:
            with signals.held():
                self.uc.emu_start(start, until)
        finally:
            error, self._error = self._error, None
            if error is not None:
                raise error
        return Stop(state.stop)

    def price(self, rehearsal: bytes) -> Counter[str]:
        """The last run's cycles by function, after these branches have taught the predictor."""
        count, profile = c_uint64(len(rehearsal) // 8), (c_uint64 * len(self._functions))()
        if not self.hooks.model_price(ctypes.byref(self.state), profile, rehearsal, count):
            raise MemoryError("no memory is left to price the run")
        return +Counter(dict(zip(self._functions, profile, strict=True)))

    def text(self, pc: int) -> str:
        return " ".join(disassemble(bytes(self.uc.mem_read(pc, 4)), pc))

    def retranslate(self) -> None:
        """Drop translated code, which a hook that was added or removed since does not reach."""
        self.uc.ctl_remove_cache(self.state.code, self.state.code + self.state.code_size)

    def _learn(self, pc: int) -> None:
        try:
            op = _cracked(bytes(self.uc.mem_read(pc, 4)))
            index, name = (pc - self.state.code) // 4, self.image.function_at(pc)
            self._owners[index] = self._functions.setdefault(name, len(self._functions))
            self._ops[index] = ctypes.addressof(op)
        except BaseException as error:  # Raised inside a callback from C, it would be lost.
            self._error = error
