"""The kernels' arithmetic, operation by operation, on numbers or on bounds.

On numbers it must give the assembly's words exactly. On bounds it shows that no word overflows for
any input. test_helium_kernels.py holds the first, and test_helium_bounds.py the second.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from crypto_core.bigmod.m55ntt import tables
from crypto_core.bigmod.m55ntt.tables import BLOCKS
from scripts.tables.modular import WORD, centred

Words = Sequence[int]


@dataclass(frozen=True)
class Numbers:
    """Words modulo a prime: `times` is Barrett's product, and `dot` has Montgomery's reduction."""

    prime: int

    def add(self, a: int, b: int) -> int:
        return a + b

    def subtract(self, a: int, b: int) -> int:
        return a - b

    def times(self, a: int, pair: Words) -> int:
        return a * pair[0] - (a * pair[1] + 2**30 >> 31) * self.prime

    def dot(self, a: Words, b: Words) -> int:
        total = sum(x * y for x, y in zip(a, b, strict=True))
        return total - centred(total * pow(self.prime, -1, WORD), WORD) * self.prime >> 32


def word(bound: int) -> int:
    if bound >= 2**31:
        raise OverflowError(f"a word may reach {bound}")
    return bound


@dataclass(frozen=True)
class Bounds:
    """Each value is a bound on a word's size."""

    prime: int

    def add(self, a: int, b: int) -> int:
        return word(a + b)

    subtract = add

    def times(self, a: int, pair: Words) -> int:
        error = abs((pair[0] << 31) - pair[1] * self.prime)
        return word(self.prime // 2 + (a * error >> 31) + 1)

    def dot(self, a: Words, b: Words) -> int:
        return word(self.prime // 2 + (sum(x * y for x, y in zip(a, b, strict=True)) >> 32) + 1)


@dataclass(frozen=True)
class Part:
    """The steps of one part of a spectrum. Polynomials are lists of 24 blocks' coefficients."""

    words: Numbers | Bounds
    negacyclic: bool

    def _both(self, a: int, b: int) -> tuple[int, int]:
        return self.words.add(a, b), self.words.subtract(a, b)

    def _three(self, column: Words, root: Words) -> list[int]:
        (a, b, c), words = column, self.words
        total, difference = self._both(b, c)
        product = words.times(difference, root)
        # The assembly's u - s is product - b: the two c cancel, even if they wrap around.
        u, rest = words.add(c, product), words.subtract(product, b)
        return [words.add(a, total), words.subtract(a, u), words.add(a, rest)]

    def _eight(self, cells: Words, row: Words) -> list[int]:
        times, (e0, e1, e2, e3, o0, o1, o2, o3) = self.words.times, cells
        one, fourth, eighth, eighth3 = (1, row[1]), row[4:6], row[6:8], row[8:]
        (s02, d02), (s13, d13) = self._both(e0, e2), self._both(e1, e3)
        (p0, m0), (p1, m1) = self._both(o0, times(o2, fourth)), self._both(o1, times(o3, fourth))
        pairs = [(s02, s13, one), (p0, p1, eighth), (d02, d13, fourth), (m0, m1, eighth3)]
        outputs = [self._both(a, times(b, root)) for a, b, root in pairs]
        return [pair[half] for half in (0, 1) for pair in outputs]

    def _lane(self, x: Words, row: Words) -> list[int]:
        halves = [
            [
                self._both(x[(8 * r + 3 * c) % BLOCKS], x[(8 * r + 3 * c + 12) % BLOCKS])
                for r in range(3)
            ]
            for c in range(4)
        ]
        columns = [
            self._three([pair[half] for pair in one], row[2:4]) for half in (0, 1) for one in halves
        ]
        rows = [self._eight(cells, row) for cells in zip(*columns, strict=True)]
        return [rows[block % 3][block % 8] for block in range(BLOCKS)]

    def _transform(self, x: Words, direction: int) -> list[int]:
        width, row = len(x) // BLOCKS, tables.transform_row(self.words.prime, direction)
        lanes = [self._lane(x[lane::width], row) for lane in range(width)]
        return [one for block in zip(*lanes, strict=True) for one in block]

    def _weighted(self, x: Words, pairs: Sequence[Words]) -> list[int]:
        return [self.words.times(one, pairs[at * BLOCKS // len(x)]) for at, one in enumerate(x)]

    def forward(self, digits: Words) -> list[int]:
        twists = tables.twist_rows(self.words.prime)
        return self._transform(self._weighted(digits, twists) if self.negacyclic else digits, 1)

    def inverse(self, x: Words) -> list[int]:
        return self._transform(x, -1)

    def expand(self, x: Words) -> list[int]:
        (_, *scale), *points = tables.expansion_rows(self.words.prime, self.negacyclic)
        both, width = (
            (self._weighted(x, [scale] * BLOCKS), self._weighted(x, points)),
            len(x) // BLOCKS,
        )
        starts = range(0, len(x), width)
        return [one for at in starts for half in both for one in half[at : at + width][::-1]]

    def multiply(self, x: Words, by: Words) -> list[int]:
        width = len(x) // BLOCKS
        return [
            self.words.dot(x[at : at + width], by[2 * at + width - 1 - k :][:width])
            for at in range(0, len(x), width)
            for k in range(width)
        ]

    def fold(self, a: Words, b: Words, rows: Sequence[Words]) -> list[int]:
        """The first step of the CRT. Its rows have the second prime's pair first."""
        at = 2 * (self.words.prime == tables.Q0)
        return list(map(self.words.add, a, self._weighted(b, [row[at : at + 2] for row in rows])))


def parts(domain: type[Numbers | Bounds]) -> list[Part]:
    return [Part(domain(prime), half) for half in (False, True) for prime in tables.primes()]
