"""Exact products of matrices modulo a number: an odd one below 2^27, or a power of two."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from scripts.bounds.forms import ProofError

Integers = NDArray[np.int64]

_EXACT_IN_A_DOUBLE = 53


def residues(values: Integers, modulus: int) -> Integers:
    """From 0 up."""
    return values - values // modulus * modulus if modulus % 2 else values & modulus - 1


def reduced(matrix: csr_array, modulus: int) -> csr_array:
    """The matrix, changed in place to hold its residues that are not zero."""
    matrix.data = residues(matrix.data, modulus)
    matrix.eliminate_zeros()
    return matrix


def _check_room(left: csr_array, modulus: int) -> None:
    """A sum that wraps modulo 2^64 is right modulo a smaller power of two, and no other number."""
    if modulus % 2 and int(np.diff(left.indptr).max(initial=0)) * modulus**2 >> 63:
        raise ProofError(f"sums modulo {modulus} do not fit 64 bits")


def times(left: csr_array, right: csr_array, modulus: int) -> csr_array:
    """Both hold residues."""
    _check_room(left, modulus)
    return reduced(left @ right, modulus)


def times_dense(left: csr_array, right: Integers, modulus: int) -> Integers:
    _check_room(left, modulus)
    return residues(left @ right, modulus)


def both_dense(left: Integers, right: Integers, modulus: int) -> Integers:
    """In doubles, which are far quicker. `left` is cut into digits so that no sum is rounded."""
    bits = (modulus - 1).bit_length()
    width = _EXACT_IN_A_DOUBLE - bits - (left.shape[1] - 1).bit_length()
    if width < 1:
        raise ProofError(f"sums modulo {modulus} do not fit a double")
    doubles, total = right.astype(np.float64), np.zeros((), np.int64)
    for at in reversed(range(0, bits, width)):
        digit = (left >> at & (1 << width) - 1).astype(np.float64)
        total = residues((digit @ doubles).astype(np.int64) + (total << width), modulus)
    return total
