"""The roots at which the two transforms evaluate a part, row by row."""

from __future__ import annotations

from functools import cache

from scripts.tables.modular import bit_reverse, primitive_roots, root_of_unity

Q, FERMAT = 12289, 65537
PARTS, ROWS, LANES = 4, 64, 3
# Part p works modulo x^192 - i^e, where e is this. Modulo 65537, i is 2^8.
FERMAT_SHIFTS = (0, 2, 1, 3)

_PSI = root_of_unity(4 * ROWS, Q)
OMEGA = pow(_PSI, 4, Q)


def prime_roots(part: int) -> list[int]:
    return [pow(_PSI, FERMAT_SHIFTS[part] + 4 * bit_reverse(row, 6), Q) for row in range(ROWS)]


def _block_roots(root: int) -> list[int]:
    return [(root << 4 * bit_reverse(row, 3)) % FERMAT for row in range(8)]


@cache
def fermat_block_root(shift: int, block: int) -> int:
    """An eighth root of the block's power of two. All residues but 2^15 fit a signed halfword, and
    of the eight roots this is the first that puts that one in no table."""
    wanted = pow(2, shift + 4 * bit_reverse(block, 3), FERMAT)
    generator = primitive_roots(4 * ROWS, FERMAT)[0]
    for root in (pow(generator, k, FERMAT) for k in range(4 * ROWS)):
        powers = [pow(root, j, FERMAT) for j in range(1, 8)]
        stored = [*powers, *(pow(128 * one, -1, FERMAT) for one in powers)]
        if pow(root, 8, FERMAT) == wanted and 1 << 15 not in stored + _block_roots(root)[::2]:
            return root
    raise ValueError(f"no root suits block {block} with shift {shift}")


def fermat_roots(part: int) -> list[int]:
    blocks = (fermat_block_root(FERMAT_SHIFTS[part], block) for block in range(8))
    return [root for block in blocks for root in _block_roots(block)]
