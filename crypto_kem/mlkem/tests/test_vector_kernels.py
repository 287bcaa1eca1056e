"""The Neon and Helium kernels against FIPS 203's definitions, at the ends of their ranges."""

import numpy as np
import pytest

from crypto_kem.mlkem.helium import tables as helium
from crypto_kem.mlkem.neon import tables as neon
from crypto_kem.mlkem.tests import kernels
from crypto_kem.mlkem.tests.kernels import extremes, halves
from crypto_kem.mlkem.tools.definitions import (
    GAMMAS,
    POWERS,
    compressed,
    decompressed,
    packed,
    product,
    transform,
)
from crypto_kem.mlkem.tools.halfwords import NTT_BOUND, SUM_BOUND
from crypto_kem.mlkem.tools.sets import Q

INVERSE_BOUND = {"neon": neon.INVERSE_BOUND, "helium": helium.INVERSE_BOUND}
each_variant = pytest.mark.parametrize("variant", INVERSE_BOUND)


def call(variant, name, *arguments):
    return kernels.call(variant, f"{variant}_{name}", *arguments)


def poly_after(variant, name, *arguments):
    return kernels.poly_after(variant, f"{variant}_{name}", *arguments)


def split(variant, poly):
    """In the order of its transforms."""
    return np.reshape(poly, (16, 8, 2)).swapaxes(1, 2).ravel() if variant == "neon" else poly


def joined(variant, poly):
    return np.reshape(poly, (16, 2, 8)).swapaxes(1, 2).ravel() if variant == "neon" else poly


@each_variant
def test_the_transform(variant):
    aligned = (np.where(row > Q // 2, 1 - Q, Q - 1).repeat(2) for row in POWERS[::9])
    for poly in (*extremes(1 - Q, Q - 1), *aligned):
        result = poly_after(variant, "ntt", halves(poly))
        assert list(joined(variant, result) % Q) == list(transform(poly))
        assert abs(result).max() <= NTT_BOUND


def test_neon_twists():
    for poly in extremes(-NTT_BOUND, NTT_BOUND):
        result = poly_after("neon", "twist", bytes(256), halves(split("neon", poly)))
        assert list(result % Q) == list(poly[1::2] * GAMMAS % Q)
        assert abs(result).max() < Q


@each_variant
def test_the_inverse(variant):
    for poly in extremes(-SUM_BOUND, SUM_BOUND):
        result = poly_after(variant, "inverse", halves(split(variant, poly)))
        assert list(transform(result)) == list(poly % Q)
        assert abs(result).max() <= INVERSE_BOUND[variant]


@each_variant
@pytest.mark.parametrize("terms", [2, 3, 4])
@pytest.mark.parametrize(("name", "most"), [("dot", Q - 1), ("packed_dot", 4095)])
def test_inner_products(variant, name, most, terms):
    generator = np.random.default_rng(terms)
    cases = [([np.full(256, most)] * terms, [s] * terms) for s in extremes(-NTT_BOUND, NTT_BOUND)]
    cases.append([generator.integers(0, limit, (terms, 256)) for limit in (most, NTT_BOUND)])
    for row, vector in cases:
        left = halves(row) if name == "dot" else packed(np.ravel(row), 12)
        twisted = (halves(s[1::2] * GAMMAS % Q) * (variant == "neon") for s in vector)
        right = b"".join(
            halves(split(variant, s)) + one for s, one in zip(vector, twisted, strict=True)
        )
        result = poly_after(variant, f"{name}{terms}", bytes(512), left, right)
        assert list(joined(variant, result) % Q) == list(sum(map(product, row, vector)) % Q)
        assert abs(result).max() <= SUM_BOUND


@each_variant
def test_the_sum(variant):
    first, second = np.arange(256) * 7, np.arange(256) * -70
    assert list(poly_after(variant, "add", halves(first), halves(second))) == list(first + second)


@each_variant
@pytest.mark.parametrize("eta", [2, 3])
def test_every_field_of_coins_in_every_place(variant, eta):
    for turn in range(1 << 2 * eta):
        fields = (np.random.default_rng(0).integers(0, 64, 256) + turn) % (1 << 2 * eta)
        wanted = [(n % (1 << eta)).bit_count() - (n >> eta).bit_count() for n in map(int, fields)]
        assert (
            list(poly_after(variant, f"binomial{eta}", bytes(512), packed(fields, 2 * eta)))
            == wanted
        )


@each_variant
@pytest.mark.parametrize("bits", [1, 4, 5, 10, 11])
def test_compression_of_every_value(variant, bits):
    noise = np.random.default_rng(bits).integers(-2, 3, 256) * (bits > 1)
    for start in range(-INVERSE_BOUND[variant] - Q - 2, INVERSE_BOUND[variant] + Q + 2, 256):
        values = np.arange(start, start + 256)
        result, _ = call(
            variant, f"compress{bits}", bytes(32 * bits), halves(values - noise), halves(noise)
        )
        assert result == packed(compressed(values, bits), bits)


@each_variant
def test_encoding_of_every_halfword(variant):
    for values in np.arange(-1 << 15, 1 << 15).reshape(-1, 256):
        assert call(variant, "encode12", bytes(384), halves(split(variant, values)))[0] == packed(
            values % Q, 12
        )


@each_variant
@pytest.mark.parametrize(
    ("name", "bits", "kept", "sign"),
    [
        ("decompress10", 10, 0, 1),
        ("decompress11", 11, 0, 1),
        ("decompress_add1", 1, 1, 1),
        ("decompress_subtract4", 4, 1, -1),
        ("decompress_subtract5", 5, 1, -1),
    ],
)
def test_decompression_of_every_value(variant, name, bits, kept, sign):
    before = np.arange(-128, 128) * (INVERSE_BOUND[variant] // 128)
    for values in np.random.default_rng(0).permutation(2048).reshape(-1, 256) % (1 << bits):
        wanted = kept * before + sign * decompressed(values, bits)
        assert list(poly_after(variant, name, halves(before), packed(values, bits))) == list(wanted)


def candidates(first):
    """A block, whose first vector keeps the lanes of that mask."""
    keeps = ((first + np.arange(14)[:, None] * 37) >> np.arange(8) & 1).ravel()
    places = np.arange(112)
    return np.where(keeps, Q - 1 - places * 29, Q + places % 2 * (4095 - Q))


def test_neon_rejects_with_every_mask_in_every_vector():
    for first in range(256):
        values = candidates(first)
        result, count = call(
            "neon", "keep_below_q", bytes(224), packed(values, 12) + b"\xff" * 4, 168
        )
        assert result[: 2 * count] == halves(values[values < Q])


@pytest.mark.parametrize(("value", "kept"), [(Q - 1, 56), (Q, 0)])
def test_neon_rejects_and_stays_within_its_room(value, kept):
    assert (
        call("neon", "keep_below_q", bytes(112), packed([value] * 56, 12) + bytes(4), 84)[1] == kept
    )


@each_variant
def test_a_value_beyond_q_is_found_in_every_place(variant):
    for others in (0, Q - 1):
        for index in range(64):
            for value in (Q - 1, Q, 4095):
                values = [others] * index + [value] + [others] * (63 - index)
                assert call(variant, "beyond_q", packed(values, 12), 96)[1] == (value >= Q)


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_helium_sums_packed_polynomials(count):
    for poly in (*extremes(0, 4095), np.arange(256) * 16):
        terms = [np.roll(poly, 2 * j) for j in range(count)]
        result = poly_after("helium", "packed_sum", bytes(512), packed(np.ravel(terms), 12), count)
        assert list(result % Q) == list(sum(terms) % Q)
        assert abs(result).max() <= SUM_BOUND


def kept_by_helium(values, kept):
    """The entry, which the machine fences, and its count."""
    block = packed(values, 12) + b"\xff" * 12
    return call("helium", "keep_below_q", b"\x55" * 512, block, kept)


def test_helium_rejects_with_every_mask_in_every_vector():
    for first in range(256):
        values = candidates(first)
        result, count = kept_by_helium(values, first % 100)
        assert result[: 2 * count] == b"\x55" * (first % 100 * 2) + halves(values[values < Q])


def test_helium_fills_an_entry_and_no_more():
    for kept in range(144, 256):
        for values in (np.arange(112), candidates(kept), np.full(112, Q)):
            wanted = values[values < Q][: 256 - kept]
            result, count = kept_by_helium(values, kept)
            assert min(count, 256) == kept + len(wanted)
            assert result[: 2 * count] == b"\x55" * 2 * kept + halves(wanted)
