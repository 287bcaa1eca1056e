"""Makes runs on different secrets take the same declassified decisions, so that their whole
traces can be compared. mldsa_declassify.h lists the decisions.

Each is fixed where its routine starts, by rewriting the routine's input. The values that a sampler
keeps still follow from the secret. The results are no longer ML-DSA's.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from unicorn.arm64_const import UC_ARM64_REG_X0
from unicorn.unicorn_const import UC_HOOK_BLOCK

from crypto_sign.mldsa.tools.sets import N
from crypto_sign.mldsa.tools.signer import Signer
from mupq.model.a72 import machine as a72
from mupq.model.cpu import register

_BLOCK = 136
_POSITIONS_AT, _POSITIONS = 72, 128  # in the buffer of mldsa_challenge.c
_HINT = bytes([0x12, 0, 0x80]).ljust(N // 8, b"\0")


def _argument(signer: Signer, number: int) -> int:
    wide = isinstance(signer.machine, a72.Machine)
    name = UC_ARM64_REG_X0 + number if wide else register(f"r{number}")
    return int(signer.machine.uc.reg_read(name))


def _fix_nibbles(signer: Signer) -> None:
    """Every third byte is rejected. The matrix seed, already in sk, becomes one for all."""
    machine, block = signer.machine, _argument(signer, 2)
    limit = 15 if signer.params.eta == 2 else 9
    kept = ((byte >> 4) % limit << 4 | byte % 16 % limit for byte in machine.get(block, _BLOCK))
    machine.uc.mem_write(block, bytes(byte if at % 3 else 0xFF for at, byte in enumerate(kept)))
    machine.uc.mem_write(signer.outputs[1], bytes(range(32)))


def _fix_positions(signer: Signer) -> None:
    """The first three are rejected."""
    machine, start = signer.machine, _argument(signer, 0) + _POSITIONS_AT
    kept = bytes(byte % (N - signer.params.tau) for byte in machine.get(start, _POSITIONS))
    machine.uc.mem_write(start, b"\xff" * 3 + kept[3:])


def _fix_hint(signer: Signer) -> None:
    packed = N * signer.params.z_bits // 8
    for row in range(signer.params.rows):
        start = _argument(signer, 1) + row * (packed + len(_HINT)) + packed
        signer.machine.uc.mem_write(start, _HINT)


@contextmanager
def fixed(signer: Signer) -> Iterator[None]:
    """All but the rejection of an attempt, for which the caller chooses its inputs."""
    machine = signer.machine

    def hook(routine: str, fix: Callable[[Signer], None]) -> int:
        (entry,) = (at & ~1 for one, at in machine.symbols.items() if one.split(".")[0] == routine)
        return int(machine.uc.hook_add(UC_HOOK_BLOCK, lambda *_: fix(signer), None, entry, entry))

    hooks = [
        hook("keep_nibbles", _fix_nibbles),
        hook("place_coefficients", _fix_positions),
        hook(f"{signer.prefix}_encode_hint", _fix_hint),
    ]
    machine.cpu.retranslate()
    yield
    for one in hooks:
        machine.uc.hook_del(one)
