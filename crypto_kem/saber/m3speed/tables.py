"""Tables and bounds of the two 16-bit NTTs in crypto_kem/saber/m3speed."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from scripts.tables.gnu_as import equates, source, word_table
from scripts.tables.modular import Row, centred, root_of_unity
from scripts.tables.plantard import plantard_word
from scripts.tables.transform import Transform

ROUNDER = 5
SECRET_SHIFT = 4
SECRET_SCALE = 1 << SECRET_SHIFT
LAYERS = 7
MOST_TERMS = 4
LARGEST_PUBLIC, LARGEST_NIBBLE, LARGEST_RESULT = 4096, 8, 12_582_912


@dataclass(frozen=True)
class Prime:
    q: int

    @cached_property
    def root(self) -> int:
        """Of order 256, and such that SECRET_SCALE times its 64th power is small and positive."""
        root = root_of_unity(256, self.q)
        return root if centred(SECRET_SCALE * root**64, self.q) > 0 else pow(root, -1, self.q)

    @cached_property
    def ntt(self) -> Transform:
        return Transform(self.q, self.root, LAYERS)

    @property
    def scaled_i(self) -> int:
        return centred(SECRET_SCALE * self.ntt.twiddles[1], self.q)

    @property
    def unit(self) -> int:
        """The bound on what a reduction returns."""
        return (self.q + 1) // 2

    def factor(self, value: int) -> int:
        """The form in which the kernels multiply by `value`."""
        return plantard_word(value, self.q)

    def forward_row(self, node: int) -> Row:
        return [self.factor(w) for w in self.ntt.subtree(node, 3)]

    def inverse_row(self, column: int) -> Row:
        """For the layers at distances 8, 16 and 32. Column 0 also serves those at 1, 2 and 4."""
        return [self.factor(w) for w in self.ntt.inverse_subtree(column)]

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
    row = [prime.factor(prime.ntt.inverse_twiddle(64, position)) for prime in PRIMES]
    row += [first.twist(position + offset) for offset in (0, 64)]
    return row + [second.twist(position + offset, first.q) for offset in (0, 64)]


def files() -> dict[str, str]:
    check_bounds()
    first, second = PRIMES
    limbs = [prime.limb_table(half) for prime in PRIMES for half in (0, 1)]
    constants = [
        ("PRIME_0", first.q, "of limbs 0 and 1"),
        ("PRIME_1", second.q, "of limbs 2 and 3"),
        *((f"S_{prime.q}", prime.split_secret_bound, "bounds a split secret") for prime in PRIMES),
        ("ROUNDER", ROUNDER, "the bias of Plantard's reduction"),
        ("SECRET_SHIFT", SECRET_SHIFT, f"a secret is scaled by {SECRET_SCALE}"),
        ("SPLIT_TWIDDLE_0", first.factor(first.ntt.twiddles[1]), "of the first layer"),
        ("SPLIT_TWIDDLE_1", second.factor(second.ntt.twiddles[1]), "the same for PRIME_1"),
        ("GARNER_FACTOR", second.factor(-pow(first.q, -1, second.q)), "-1/PRIME_0 modulo PRIME_1"),
        ("LIMB_BYTES", 256, "128 halfwords"),
        ("ROW_BYTES", 28, "the seven twiddles of three layers"),
        ("LIMB_PRIME", 0, "offset in a limb's table: q"),
        ("LIMB_PRIME_INVERSE", 4, "1/q modulo 2^32"),
        ("LIMB_SCALED_I", 8, "the first layer's twiddle for a secret"),
        ("LIMB_FORWARD", 12, "nine rows"),
        ("LIMB_INVERSE", 12 + 9 * 28, "eight rows"),
        ("LIMB_TABLE_BYTES", 4 * sum(map(len, limbs[0])), "from one limb's table to the next"),
    ]
    limb_tables = word_table(
        "saber_m3_limb_tables",
        "For each limb: q, 1 / q and the scaled i; nine forward rows; eight inverse rows.",
        [row for limb in limbs for row in limb],
    )
    crt_table = word_table(
        "saber_m3_crt_table",
        "For each two columns: the last twiddle by prime, then the twists by prime and half.",
        map(crt_row, range(64)),
    )
    return {
        "crypto_kem/saber/m3speed/saber_ntt16_constants.inc": source(__name__, equates(constants)),
        "crypto_kem/saber/m3speed/saber_ntt16_tables.S": source(__name__, limb_tables, crt_table),
    }
