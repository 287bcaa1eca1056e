"""Makes runs on different secrets take the same declassified decisions, so that their whole
traces can be compared. mldsa_declassify.h lists the decisions.

Each is fixed where its routine starts, by rewriting the routine's input. The values that a sampler
keeps still follow from the secret. The results are no longer ML-DSA's.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from unicorn.arm64_const import UC_ARM64_REG_X0

from crypto_sign.mldsa.tools.calls import Signer
from crypto_sign.mldsa.tools.samples import fields, from_fields
from crypto_sign.mldsa.tools.sets import N
from mupq.model.a72 import machine as a72
from mupq.model.cpu import register
from mupq.model.traced import machine as traced

RHO = bytes(range(32))
_BLOCK = 136
_POSITIONS_AT, _POSITIONS = 72, 128  # in the buffer of mldsa_challenge.c
_HINT = bytes([0x12, 0, 0x80]).ljust(N // 8, b"\0")


def _argument(signer: Signer, number: int) -> int:
    if isinstance(signer.machine, traced.Machine):
        return signer.machine.arguments[number]
    wide = isinstance(signer.machine, a72.Machine)
    name = UC_ARM64_REG_X0 + number if wide else register(f"r{number}")
    return int(signer.machine.uc.reg_read(name))


def _fix_nibbles(signer: Signer) -> None:
    """Every third byte is rejected. The matrix seed, already in sk, becomes one for all."""
    machine, block = signer.machine, _argument(signer, 2)
    limit = 15 if signer.params.eta == 2 else 9
    kept = ((byte >> 4) % limit << 4 | byte % 16 % limit for byte in machine.get(block, _BLOCK))
    machine.memory.mem_write(block, bytes(byte if at % 3 else 0xFF for at, byte in enumerate(kept)))
    machine.memory.mem_write(signer.outputs[1], RHO)


def _fix_positions(signer: Signer) -> None:
    """The first three are rejected."""
    machine, start = signer.machine, _argument(signer, 0) + _POSITIONS_AT
    kept = bytes(byte % (N - signer.params.tau) for byte in machine.get(start, _POSITIONS))
    machine.memory.mem_write(start, b"\xff" * 3 + kept[3:])


def _fix_hint(signer: Signer) -> None:
    packed = N * signer.params.z_bits // 8
    for row in range(signer.params.rows):
        start = _argument(signer, 1) + row * (packed + len(_HINT)) + packed
        signer.machine.memory.mem_write(start, _HINT)


class _Attempts:
    """Ends each attempt at the next test of `rejections`, and accepts the first one after them.

    Which coefficient is too large, its sign and its excess all follow from the secret."""

    def __init__(self, signer: Signer, rejections: Sequence[str]) -> None:
        self.signer, self.rejections = signer, rejections
        self.attempt = self.polynomials = 0

    def restart(self) -> None:
        self.attempt = -1

    def next_attempt(self) -> None:
        self.attempt, self.polynomials = self.attempt + 1, 0

    def _ends_at(self, test: str) -> bool:
        return test in self.rejections[self.attempt : self.attempt + 1]

    def _rewrite(self, fix: Callable[[list[int]], list[int]]) -> None:
        """The coefficients of the first argument, which has the format of z."""
        params, start = self.signer.params, _argument(self.signer, 0)
        packed = self.signer.machine.get(start, N * params.z_bits // 8)
        values = [params.gamma1 - one for one in fields(packed, params.z_bits)]
        fixed = (params.gamma1 - one for one in fix(values))
        self.signer.machine.memory.mem_write(start, from_fields(fixed, params.z_bits))

    def respond(self) -> None:
        """The second polynomial of r0 or of z is the one that fails."""
        params, self.polynomials = self.signer.params, self.polynomials + 1
        second = {2: "r0", params.rows + 2: "z"}.get(self.polynomials, "")
        bound = (params.gamma2 if second == "r0" else params.gamma1) - params.beta

        def fix(values: list[int]) -> list[int]:
            small = [one // 256 for one in values]
            if self._ends_at(second):
                size = bound + params.beta - 1 - values[1] % 8
                small[values[0] % N] = size if values[2] % 2 else -size
            return small

        self._rewrite(fix)

    def make_hint(self) -> None:
        """At the end of the step, about half of all coefficients leave it."""
        gamma2 = self.signer.params.gamma2
        if self._ends_at("hint"):
            self._rewrite(lambda values: [gamma2 - one % 16 for one in values])


@contextmanager
def fixed(signer: Signer, rejections: Sequence[str] = ()) -> Iterator[None]:
    """`rejections` names the test that fails in each early attempt: r0, z or hint."""
    machine, attempts = signer.machine, _Attempts(signer, rejections)
    fixes: dict[str, Callable[[], None]] = {
        "keep_nibbles": partial(_fix_nibbles, signer),
        f"{signer.prefix}_keep_nibbles": partial(_fix_nibbles, signer),
        "place_coefficients": partial(_fix_positions, signer),
        f"{signer.prefix}_accept_message": attempts.restart,
        f"{signer.prefix}_sample_challenge": attempts.next_attempt,
        f"{signer.prefix}_respond": attempts.respond,
        f"{signer.prefix}_make_hint": attempts.make_hint,
        f"{signer.prefix}_encode_hint": partial(_fix_hint, signer),
    }

    entries = ((name.split(".")[0], at & ~1) for name, at in machine.symbols.items())
    with machine.watching({at: fixes[name] for name, at in entries if name in fixes}):
        yield
