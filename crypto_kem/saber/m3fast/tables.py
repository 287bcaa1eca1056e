"""The weights of m3fast's transposed Toom-4 step, and the bounds that its 16-bit lanes rest on."""

from fractions import Fraction

from scripts.tables.gnu_as import equates, source
from scripts.tables.modular import WORD

# A point is (numerator, denominator); its factor is denominator * X - numerator.
POINTS = {
    "HALF": (1, 2),
    "ZERO": (0, 1),
    "INFINITY": (1, 0),
    "PLUS_1": (1, 1),
    "MINUS_1": (-1, 1),
    "PLUS_2": (2, 1),
    "MINUS_2": (-2, 1),
}
SCALE = 8
LIFT = 1 << 15
LARGEST_PUBLIC = 8191
LARGEST_SECRET = 5


def numerator(point: str) -> list[int]:
    """N_p: the seven coefficients of the product of the other finite points' factors."""
    poly = [1, 0, 0, 0, 0, 0, 0]
    for name, (top, bottom) in POINTS.items():
        if name not in (point, "INFINITY"):
            poly = [bottom * low - top * c for low, c in zip([0, *poly[:-1]], poly, strict=True)]
    return poly


def weight(point: str) -> Fraction:
    """SCALE / d_p, where d_p is N_p at p, as a form of degree 6."""
    top, bottom = POINTS[point]
    return Fraction(
        SCALE, sum(c * top**k * bottom ** (6 - k) for k, c in enumerate(numerator(point)))
    )


def _check() -> None:
    # A residue sums 31 limbs of the secret and the one that balances them.
    residue = 2 * 32 * LARGEST_SECRET
    entry = residue * max(sum(map(abs, numerator(point))) for point in POINTS)
    facts = {
        "a lane of the outer pass borrows": LIFT >= 3 * LARGEST_PUBLIC,
        "a lane of the outer pass carries": LIFT + 4 * LARGEST_PUBLIC < 1 << 16,
        "the bounds in saber_toeplitz.S are stale": (residue, entry) == (320, 9600),
        "the shifts in saber_toeplitz.S are stale": weight("ZERO") == -2
        and weight("INFINITY") == 4,
    }
    for complaint, holds in facts.items():
        if not holds:
            raise ValueError(complaint)


def files() -> dict[str, str]:
    _check()
    ratios = {point: weight(point) for point in POINTS}
    words = [
        (f"WEIGHT_{point}", ratio.numerator * pow(ratio.denominator, -1, WORD) % WORD, str(ratio))
        for point, ratio in ratios.items()
        if ratio.denominator != 1
    ]
    text = f"@ {SCALE} / d_p modulo 2^32.\n" + equates(words)
    return {"crypto_kem/saber/m3fast/saber_toeplitz_constants.inc": source(__name__, text)}
