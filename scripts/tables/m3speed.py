"""Tables and bounds of the two 16-bit NTTs in crypto_kem/m3speed."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from scripts.tables.gnu_as import equates, header, word_table
from scripts.tables.modular import centred, negacyclic_twiddles, root_of_unity

ROUNDER = 5
SECRET_SHIFT = 4
SECRET_SCALE = 1 << SECRET_SHIFT
LAYERS = 7
MOST_TERMS = 4
LARGEST_PUBLIC, LARGEST_NIBBLE, LARGEST_RESULT = 4096, 8, 12_582_912

Row = list[int]


@dataclass(frozen=True)
class Prime:
    q: int

    @cached_property
    def root(self) -> int:
        """Of order 256, and such that SECRET_SCALE times its 64th power is small and positive."""
        root = root_of_unity(256, self.q)
        return root if centred(SECRET_SCALE * root**64, self.q) > 0 else pow(root, -1, self.q)

    @cached_property
    def twiddles(self) -> list[int]:
        return negacyclic_twiddles(self.root, LAYERS, self.q)

    @property
    def scaled_i(self) -> int:
        return centred(SECRET_SCALE * self.twiddles[1], self.q)

    @property
    def unit(self) -> int:
        """The bound on what a reduction returns."""
        return (self.q + 1) // 2

    def factor(self, value: int) -> int:
        """The form in which the kernels multiply by `value`."""
        return centred(-value << 32, self.q) * pow(self.q, -1, 1 << 32) % (1 << 32)

    def forward_row(self, node: int) -> Row:
        """The twiddles of a node of the heap, of its children and of their children."""
        nodes = [(node << depth) + k for depth in range(3) for k in range(1 << depth)]
        return [self.factor(self.twiddles[k]) for k in nodes]

    def inverse_twiddle(self, position: int, distance: int) -> int:
        return self.factor(pow(self.root, -position * 128 // distance, self.q))

    def inverse_row(self, column: int) -> Row:
        """For the layers at distances 8, 16 and 32. Column 0 also serves those at 1, 2 and 4."""
        places = [(0, 8), (0, 16), (8, 16), (0, 32), (16, 32), (8, 32), (24, 32)]
        return [self.inverse_twiddle(column + offset, distance) for offset, distance in places]

    def twist(self, position: int, divisor: int = 1) -> int:
        """Also undoes the inverse's 128, the secret's scale and the products' -1 / 2^32."""
        scale = -(1 << 32) * pow(128 * SECRET_SCALE * divisor, -1, self.q)
        return self.factor(scale * pow(self.root, -position, self.q))

    def limb_table(self, half: int) -> list[Row]:
        head = [self.q, pow(self.q, -1, 1 << 32), (-1) ** half * self.scaled_i]
        forward = [2 + half, *range(16 + 8 * half, 24 + 8 * half)]
        return [head, *map(self.forward_row, forward), *map(self.inverse_row, range(8))]

    @property
    def public_bound(self) -> int:
        return LARGEST_PUBLIC + LAYERS * self.unit

    @property
    def split_secret_bound(self) -> int:
        return LARGEST_NIBBLE * (SECRET_SCALE + self.scaled_i)

    @property
    def secret_bound(self) -> int:
        return self.split_secret_bound + (LAYERS - 1) * self.unit

    def reduces(self, bound: int) -> bool:
        """Whether Plantard's reduction is right for every number up to `bound` in size."""
        return bound < min((ROUNDER - 1) * self.q << 16, (1 << 32) - (ROUNDER * self.q << 16))


PRIMES = (Prime(3329), Prime(7681))


def check_bounds() -> None:
    """The worst cases that the kernels' headers state."""
    first, second = PRIMES
    for prime in PRIMES:
        stored = (prime.public_bound, prime.secret_bound, MOST_TERMS * prime.unit, 7 * prime.unit)
        assert max(stored) < 1 << 15
        assert prime.reduces(2 * prime.public_bound * prime.secret_bound)
        # The inverse's first three layers add up four inputs at most before they multiply.
        assert prime.reduces(max(*stored, 4 * MOST_TERMS * prime.unit) * prime.unit)
    assert second.reduces((8 * second.unit + first.unit) * second.unit)
    assert (LARGEST_RESULT + first.unit) // first.q + second.unit < second.q


def crt_row(position: int) -> Row:
    first, second = PRIMES
    row = [prime.inverse_twiddle(position, 64) for prime in PRIMES]
    row += [first.twist(position + offset) for offset in (0, 64)]
    return row + [second.twist(position + offset, first.q) for offset in (0, 64)]


def files() -> dict[str, str]:
    check_bounds()
    first, second = PRIMES
    limbs = [prime.limb_table(half) for prime in PRIMES for half in (0, 1)]
    constants = {
        "PRIME_0": first.q,
        "PRIME_1": second.q,
        **{f"S_{prime.q}": prime.split_secret_bound for prime in PRIMES},
        "ROUNDER": ROUNDER,
        "SECRET_SHIFT": SECRET_SHIFT,
        "SPLIT_TWIDDLE_0": first.factor(first.twiddles[1]),
        "SPLIT_TWIDDLE_1": second.factor(second.twiddles[1]),
        "GARNER_FACTOR": second.factor(-pow(first.q, -1, second.q)),
        "LIMB_BYTES": 256,
        "ROW_BYTES": 28,
        "LIMB_PRIME": 0,
        "LIMB_PRIME_INVERSE": 4,
        "LIMB_SCALED_I": 8,
        "LIMB_FORWARD": 12,
        "LIMB_INVERSE": 12 + 9 * 28,
        "LIMB_TABLE_BYTES": 4 * sum(map(len, limbs[0])),
    }
    tables = word_table(
        "saber_m3_limb_tables",
        "For each limb: q, 1 / q and the scaled i; nine forward rows; eight inverse rows.",
        [row for limb in limbs for row in limb],
    ) + word_table(
        "saber_m3_crt_table",
        "For each two columns: the last twiddle by prime, then the twists by prime and half.",
        map(crt_row, range(64)),
    )
    return {
        "crypto_kem/m3speed/ntt16_constants.inc": header(__name__) + equates(constants),
        "crypto_kem/m3speed/ntt16_tables.S": header(__name__) + tables,
    }
