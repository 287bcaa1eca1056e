"""The claims about ML-KEM's kernels that do not depend on how a variant transforms."""

from __future__ import annotations

from abc import ABC, abstractmethod
from functools import partial

import numpy as np

from crypto_kem.mlkem.tools.sets import POLY_BYTES, SETS, ZETA, N, ParameterSet, Q
from mupq.model.image import RAM
from scripts.bounds.forms import Form
from scripts.bounds.identity import Linear, Operand, Product
from scripts.bounds.matrices import Integers
from scripts.bounds.prover import Prover
from scripts.bounds.tensor import negacyclic
from scripts.bounds.transforms import Transform

SUM, LEFT, RIGHT, BYTES, NOISE = (RAM + 0x1_0000 * n for n in range(2, 7))
NTT = Transform(N, Q, ZETA, N // 2)
ONE = np.eye(N, dtype=np.int64)
ETA2 = 2

Pairs = list[tuple[Operand, Operand]]


def _compress(bits: int, x: Integers, noise: Integers | int = 0) -> Integers:
    return np.asarray((((x + noise) % Q << bits + 1) + Q) // (2 * Q) % (1 << bits))


def _decompress(bits: int, sign: int, y: Integers, x: Integers | int = 0) -> Integers:
    return x + sign * (Q * y + (1 << bits - 1) >> bits)


class Claims(ABC):
    """`factor` is what every product carries, until the inverse or mlkem_unscale takes it off."""

    prefix: str
    packed_dot: str
    operand_bytes: int
    order: tuple[int, ...]  # place n of a transform holds the standard's number order[n]

    def __init__(self, prover: Prover, factor: int) -> None:
        self.prover, self.factor, self.call = prover, factor, prover.call

    @abstractmethod
    def transforms(self) -> str: ...

    @abstractmethod
    def products(self) -> str: ...

    @abstractmethod
    def key_row(self, params: ParameterSet) -> tuple[Pairs, Operand]:
        """Leaves a row of A s + e at SUM. Gives the factors of its products, and the error."""

    @abstractmethod
    def put_noise(self) -> Operand:
        """At NOISE, as compression takes it."""

    @abstractmethod
    def transform(self, at: int) -> None:
        """Makes a polynomial a right operand."""

    @abstractmethod
    def sample_vector(self, params: ParameterSet) -> list[Operand]:
        """Puts the transforms of any noise at RIGHT."""

    @abstractmethod
    def multiply_row(self, rights: list[Operand]) -> Pairs:
        """Multiplies the transforms at RIGHT by any row of the matrix."""

    def place(self, number: int) -> int:
        return RIGHT + self.operand_bytes * number

    def put(self, at: int, name: str, limits: tuple[int, int], left: bool = True) -> Operand:
        operand = self.prover.operand(name, *limits, count=N, left=left)
        self.prover.memory.store_fields(at, 16, operand.forms)
        return operand

    def put_transform(
        self, at: int, name: str, limits: tuple[int, int], left: bool = True
    ) -> Operand:
        operand = self.prover.operand(name, *limits, count=N, left=left)
        self.prover.memory.store_fields(at, 16, [operand.forms[n] for n in self.order])
        return operand

    def put_allowed(self, at: int, routine: str, name: str) -> Operand:
        return self.put(at, name, self.prover.allowed(routine, name))

    def put_packed(self, at: int, name: str, bits: int) -> Operand:
        operand = self.prover.operand(name, 0, (1 << bits) - 1, count=N)
        self.prover.memory.store_fields(at, bits, operand.forms)
        return operand

    def values(self, at: int = SUM) -> list[Form]:
        return self.prover.numbers(at, 16, N)

    def transformed(self) -> list[Form]:
        """The transform at SUM, in the standard's order."""
        by_number = dict(zip(self.order, self.values(), strict=True))
        return [by_number[n] for n in range(N)]

    def claim(self, *wanted: Product | Linear) -> None:
        self.prover.congruent(self.values(), Q, wanted)

    def claim_transform(self, *wanted: Product | Linear) -> None:
        self.prover.congruent(self.transformed(), Q, wanted)

    def dot(self, rights: list[Operand]) -> Pairs:
        """Multiplies the transforms at RIGHT by any key, at an odd address."""
        key = BYTES + 1
        lefts = [self.put_packed(key + POLY_BYTES * j, f"key{j}", 12) for j in range(len(rights))]
        self.call(f"{self.packed_dot}{len(rights)}", SUM, key, RIGHT)
        return list(zip(lefts, rights, strict=True))

    def compression(self) -> str:
        widths = {1, *(params.du for params in SETS.values()), *(p.dv for p in SETS.values())}
        for bits in sorted(widths):
            routine = f"{self.prefix}compress{bits}"
            for out in (BYTES + 1, SUM):
                operands = [self.put_allowed(SUM, routine, "poly")]
                operands += [self.put_noise()] * (bits > 1)
                self.call(routine, out, SUM, NOISE)
                fields = self.prover.numbers(out, bits, N, signed=False)
                self.prover.equal(fields, partial(_compress, bits), operands)
        poly = self.put_transform(SUM, "poly", (-1 << 15, (1 << 15) - 1))
        self.call(f"{self.prefix}encode12", BYTES + 1, SUM)
        fields = self.prover.numbers(BYTES + 1, 12, N, signed=False)
        self.prover.equal(fields, lambda x: x % Q, [poly])
        return "Compress and ByteEncode, for every value"

    def decompression(self) -> str:
        kinds = {("", params.du) for params in SETS.values()} | {("_add", 1)}
        for kind, bits in sorted(kinds | {("_subtract", params.dv) for params in SETS.values()}):
            routine = f"{self.prefix}decompress{kind}{bits}"
            operands = [self.put_packed(BYTES + 1, "fields", bits)]
            operands += [self.put_allowed(SUM, routine, "poly")] if kind else []
            self.call(routine, SUM, BYTES + 1)
            function = partial(_decompress, bits, -1 if kind == "_subtract" else 1)
            self.prover.equal(self.values(), function, operands)
        return "ByteDecode and Decompress, for every value"

    def invert(self, pairs: Pairs) -> None:
        """The left operands were given as transforms."""
        self.call(f"{self.prefix}inverse", SUM)
        self.claim(*(Product(a, s, negacyclic(N), NTT) for a, s in pairs))

    def keygen(self, params: ParameterSet) -> str:
        pairs, error = self.key_row(params)
        products = (Product(a, s, negacyclic(N), NTT) for a, s in pairs)
        self.prover.congruent(NTT.invert(self.transformed()), Q, (*products, Linear(ONE, error)))
        return "a row of A s + e"

    def encryption(self, params: ParameterSet) -> str:
        secrets = self.sample_vector(params)
        self.put_noise()
        self.invert(self.multiply_row(secrets))
        self.call(f"{self.prefix}compress{params.du}", BYTES, SUM, NOISE)
        self.invert(self.dot(secrets))
        self.put_packed(BYTES, "message", 1)
        self.call(f"{self.prefix}decompress_add1", SUM, BYTES)
        self.call(f"{self.prefix}compress{params.dv}", BYTES, SUM, NOISE)
        return "a row of A y, and t y"

    def decryption(self, params: ParameterSet) -> str:
        vector = []
        for j in range(params.rank):
            limits = self.prover.allowed(f"{self.prefix}decompress{params.du}", "poly", "out")
            vector.append(self.put(self.place(j), f"u{j}", limits, left=False))
            self.transform(self.place(j))
        self.invert(self.dot(vector))
        self.put_packed(BYTES, "v", params.dv)
        self.call(f"{self.prefix}decompress_subtract{params.dv}", SUM, BYTES)
        self.call(f"{self.prefix}compress1", BYTES, SUM)
        return "s u"
