"""The constants and tables of m4fstack, and the worst-case bounds that its lazy reductions need."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from crypto_kem.saber.tools.sets import EQ, SETS, N
from scripts.tables.barrett import Barrett, pairs
from scripts.tables.gnu_as import Equate, equates, in_rows, source, word_table
from scripts.tables.modular import Row, centred, crt, fits, root_of_unity
from scripts.tables.ntt32 import forward_rows, inverse_rows
from scripts.tables.plantard import (
    LANE_LIMIT,
    lanes,
    montgomery_bound,
    montgomery_word,
    plantard,
)
from scripts.tables.transform import Transform

Q = 3329 * 7681
LAYERS = 6
BLOCKS = 1 << LAYERS
MOST_PUBLIC = 1 << (EQ - 1)
MOST_SECRET = max(params.mu // 2 for params in SETS.values())

PSI = root_of_unity(2 * BLOCKS, 3329, 7681)
NTT = Transform(Q, PSI, LAYERS)
TWIDDLES = NTT.twiddles

# The scale of the 32-bit transform makes both factors of its first layer fit a lane.
SCALE = min(range(1, LANE_LIMIT), key=lambda c: c + abs(centred(c * TWIDDLES[1], Q)))
SCALED_PAIR = (SCALE, centred(SCALE * TWIDDLES[1], Q))


def forward_bound() -> int:
    """Of the 32-bit transform."""
    bound = MOST_PUBLIC * sum(map(abs, SCALED_PAIR))
    for layer in range(1, LAYERS):
        bound += max(Barrett(w, Q).bound(bound) for w in TWIDDLES[1 << layer : 2 << layer])
    return fits(bound)


NTT32_BOUND = forward_bound()


@dataclass(frozen=True)
class Prime:
    """One side of the CRT. A `shift` reduces the even terms of the first pass by 2^shift."""

    p: int
    shift: int = 0

    def scaled_roots(self, scale: int) -> list[int]:
        return [centred(scale * pow(PSI, 8 * k, self.p), self.p) for k in range(8)]

    def first_pass_bound(self, scale: int) -> int:
        roots = self.scaled_roots(scale)
        even, odd = (MOST_SECRET * sum(map(abs, roots[start::2])) for start in (0, 1))
        if self.shift:  # A quotient h leaves the remainder modulo 2^shift, plus h * (2^shift - p).
            step = 1 << self.shift
            even = step + -(-even // step) * (step - self.p)
        return even + odd

    @cached_property
    def scale(self) -> int:
        return min(range(1, self.p // 2), key=self.first_pass_bound)

    @property
    def ntt_bound(self) -> int:
        bound = self.first_pass_bound(self.scale) + 3 * (self.p // 2)
        if bound > LANE_LIMIT:
            raise OverflowError(f"the transform modulo {self.p} does not fit 16 bits")
        return bound

    @property
    def residue_bound(self) -> int:
        """Of the public operand; multiplying it by zeta makes it no larger."""
        return montgomery_bound(NTT32_BOUND, self.p)

    @property
    def product_bound(self) -> int:
        return montgomery_bound(4 * self.residue_bound * self.ntt_bound, self.p)

    @property
    def product_scale(self) -> int:
        """What the transforms, two Montgomery reductions and the CRT multiply a product by."""
        return SCALE * self.scale * pow(2, -32, self.p) * (Q // self.p) % self.p


PRIMES = (Prime(3329), Prime(7681, shift=13))
CRT_BOUND = sum(prime.product_bound * (Q // prime.p) for prime in PRIMES)
PRODUCT_SCALE = crt({prime.p: prime.product_scale for prime in PRIMES})


def inverse_factor(distance: int, index: int) -> Barrett:
    return Barrett(NTT.inverse_twiddle(distance, index), Q)


def twist(block: int) -> Barrett:
    return Barrett(centred(pow(PRODUCT_SCALE * BLOCKS * PSI**block, -1, Q), Q), Q)


def inverse_bound(layers: int) -> int:
    """After three layers, which reduce nothing where the twiddle is 1, or more."""
    bound = 8 * CRT_BOUND
    for distance in (1 << layer for layer in range(3, layers)):
        bound += max(inverse_factor(distance, index).bound(bound) for index in range(distance))
    return fits(bound)


INVERSE_BOUND = inverse_bound(LAYERS - 1)


def check_centring() -> None:
    """A twisted value is the coefficient itself if the two cannot be a whole Q apart."""
    bound = inverse_bound(LAYERS)
    if max(twist(b).bound(bound) for b in range(BLOCKS)) + N * MOST_PUBLIC * MOST_SECRET >= Q:
        raise OverflowError("a twist may miss the centred coefficient")


def _inverse_rows() -> Iterable[Row]:
    yield pairs(inverse_factor(4, 2), inverse_factor(4, 1), inverse_factor(4, 3))
    yield from inverse_rows(NTT, 8)


def _last_rows() -> Iterable[Row]:
    for n in range(BLOCKS // 2):
        low, high = twist(n), twist(n + BLOCKS // 2)
        yield [*pairs(inverse_factor(32, n)), lanes(low.w, high.w), -low.w_q, -high.w_q]


def _prime_tables(p: int) -> Iterable[str]:
    twiddles = [[plantard(w, p) for w in NTT.subtree(node, 3)] for node in range(8, 16)]
    zetas = in_rows([plantard(zeta, p) for zeta in NTT.zetas], 4)
    yield word_table(f"saber_hybrid_twiddles_{p}", "Layers 4 to 6 of each eighth", twiddles)
    yield word_table(f"saber_hybrid_zetas_{p}", "zeta of each block", zetas)


def _constants() -> Iterable[Equate]:
    yield "Q", Q, "3329 * 7681"
    yield "BOTH_PRIMES", lanes(3329, 7681), "one in each lane"
    yield "SCALED_PAIR", lanes(*SCALED_PAIR), f"(c, d) = {SCALED_PAIR}"
    yield "ROOT", TWIDDLES[2], "w, of order 8"
    yield "ROOT_Q", Barrett(TWIDDLES[2], Q).w_q, "its w_q"
    yield "NTT32_BOUND", NTT32_BOUND, f"about {NTT32_BOUND / Q:.2f} Q"
    yield "CRT_BOUND", CRT_BOUND, f"about {CRT_BOUND / Q:.2f} Q"
    yield "INVERSE_BOUND", INVERSE_BOUND, f"about {INVERSE_BOUND / Q:.2f} Q"
    for prime in PRIMES:
        p, roots = prime.p, prime.scaled_roots(prime.scale)
        yield f"MONTGOMERY_{p}", montgomery_word(p), "p, and -1/p modulo 2^16"
        for j in range(4):
            pair = roots[j], roots[j + 4]
            yield f"PAIR_{p}_{j}", lanes(*pair), f"k_{j} = {pair}"
        if prime.shift:
            yield f"SHRINK_SHIFT_{p}", prime.shift, "2^shift is near p"
        yield f"NTT_BOUND_{p}", prime.ntt_bound, "of the secret"
        yield f"RESIDUE_BOUND_{p}", prime.residue_bound, "of the public operand"
        yield f"PRODUCT_BOUND_{p}", prime.product_bound, "after its reduction"


def files() -> dict[str, str]:
    check_centring()
    forward = "Layers 3 and 4, then 5 and 6: three (w, w_q)"
    inverse = "Layers 1 to 3, then 4 and 5: three (w, w_q)"
    last = "(w, w_q) of layer 6; the low halves of both twists; their -w_q"
    tables = [
        word_table("saber_hybrid_forward_twiddles", forward, forward_rows(NTT)),
        word_table("saber_hybrid_inverse_twiddles", inverse, _inverse_rows()),
        word_table("saber_hybrid_last_twiddles", last, _last_rows()),
        *(table for prime in PRIMES for table in _prime_tables(prime.p)),
    ]
    return {
        "crypto_kem/saber/m4fstack/saber_hybrid_constants.inc": source(
            __name__, equates(_constants())
        ),
        "crypto_kem/saber/m4fstack/saber_hybrid_tables.S": source(__name__, *tables),
    }
