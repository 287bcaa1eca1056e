"""The claims about the arithmetic on one share. The gadgets that move bits are left to tests."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from crypto_kem.mlkem.stream.claims import StreamClaims
from crypto_kem.mlkem.tools.claims import BYTES, LEFT, NOISE, NTT, SUM, Pairs
from crypto_kem.mlkem.tools.sets import N, ParameterSet, Q
from scripts.bounds.identity import Operand, Product
from scripts.bounds.matrices import Integers
from scripts.bounds.tensor import negacyclic
from scripts.tables.modular import WORD, nearest

_NOISE_GROWTH = 20  # as mlkem_masked_noise.h states it
_NUMBERS = [
    16 * n + 2 * word + at for n in range(N // 16) for word in range(4) for at in (0, 8, 1, 9)
]


def _scaled(factor: int, x: Integers) -> Integers:
    return (factor * x + Q // 2) % Q - Q // 2


def _masked(sign: int, x: Integers, mask: Integers) -> Integers:
    return (x + sign * mask) % Q


class MaskedClaims(StreamClaims):
    def refresh(self) -> str:
        for sign in (1, -1):
            operands = [self.put_packed(BYTES, "share", 12), self.put(SUM, "mask", (0, Q - 1))]
            self.call("mlkem_share_add_mask", BYTES, SUM, sign % WORD)
            fields = self.prover.numbers(BYTES, 12, N, signed=False)
            self.prover.equal(fields, partial(_masked, sign), operands)
        return "a share plus or minus its mask, for every value"

    def passes(self) -> str:
        for factor in (1, -1, 2, (Q + 1) // 2):
            poly = self.put(LEFT, "poly", (-1 << 15, (1 << 15) - 1))
            self.call("mlkem_share_scale", SUM, LEFT, nearest(factor * WORD, Q) % WORD)
            self.prover.equal(self.values(), partial(_scaled, factor), [poly])
        self._pass("negate_if", lambda x, _: x, (0, 15))
        self._pass("negate_if", lambda x, _: -x, (16, 31))
        self._pass("subtract_top", lambda x, n: _scaled(1, x - (n & 16)))
        self._pass("add_low", lambda x, n: x + n % 16)
        self._pass("add_signed", lambda x, n: x + (n ^ 16) - 16 - 4)
        return "the passes that add noise, for every value"

    def _pass(
        self, name: str, function: Callable[..., Integers], limits: tuple[int, int] = (0, 31)
    ) -> None:
        poly = self.put(SUM, "poly", self.prover.allowed("mlkem_inverse", "poly", "out"))
        numbers = self.prover.operand("numbers", *limits, count=N)
        self.prover.memory.store_fields(NOISE, 8, [numbers.forms[n].times(8) for n in _NUMBERS])
        self.call(f"mlkem_share_{name}", SUM, NOISE, 4)
        self.prover.equal(self.values(), function, [poly, numbers])

    def invert(self, pairs: Pairs) -> None:
        self.call("mlkem_share_inverse", SUM)
        self.claim(*(Product(a, s, negacyclic(N), NTT) for a, s in pairs))

    def products_of_shares(self, params: ParameterSet) -> str:
        shares: list[Operand] = []
        for j in range(params.rank):
            limits = -Q // 2 - _NOISE_GROWTH, Q + _NOISE_GROWTH
            shares.append(self.put(self.place(j), f"y{j}", limits, left=False))
            self.call("mlkem_share_ntt", self.place(j))
        self.packed_dot = "mlkem_share_dot"
        self.invert(self.dot(shares))
        entries = []
        for j in range(params.rank):
            entries.append(self.put(LEFT, f"a{j}", (0, Q - 1)))
            self.call("mlkem_share_multiply" + "_add" * bool(j), SUM, LEFT, self.place(j))
        self.invert(list(zip(entries, shares, strict=True)))
        return "t y, and a row of A y, for any share of y"
