"""The Neon kernels against FIPS 203's definitions, at the ends of their ranges."""

import numpy as np
import pytest

from crypto_kem.mlkem.neon.tables import INVERSE_BOUND, NTT_BOUND, SUM_BOUND
from crypto_kem.mlkem.tests import kernels
from crypto_kem.mlkem.tests.kernels import (
    GAMMAS,
    POWERS,
    compressed,
    decompressed,
    extremes,
    halves,
    packed,
    product,
    transform,
)
from crypto_kem.mlkem.tools.sets import Q


def call(name, *arguments):
    return kernels.call("neon", f"neon_{name}", *arguments)


def poly_after(name, *arguments):
    return kernels.poly_after("neon", f"neon_{name}", *arguments)


def split(poly):
    return np.reshape(poly, (16, 8, 2)).swapaxes(1, 2).ravel()


def joined(poly):
    return np.reshape(poly, (16, 2, 8)).swapaxes(1, 2).ravel()


def test_the_transform():
    aligned = (np.where(row > Q // 2, 1 - Q, Q - 1).repeat(2) for row in POWERS[::9])
    for poly in (*extremes(1 - Q, Q - 1), *aligned):
        result = poly_after("ntt", halves(poly))
        assert list(joined(result) % Q) == list(transform(poly))
        assert abs(result).max() <= NTT_BOUND


def test_the_twist():
    for poly in extremes(-NTT_BOUND, NTT_BOUND):
        result = poly_after("twist", bytes(256), halves(split(poly)))
        assert list(result % Q) == list(poly[1::2] * GAMMAS % Q)
        assert abs(result).max() < Q


def test_the_inverse():
    for poly in extremes(-SUM_BOUND, SUM_BOUND):
        result = poly_after("inverse", halves(split(poly)))
        assert list(transform(result)) == list(poly % Q)
        assert abs(result).max() <= INVERSE_BOUND


@pytest.mark.parametrize("terms", [2, 3, 4])
@pytest.mark.parametrize(("name", "most"), [("dot", Q - 1), ("packed_dot", 4095)])
def test_inner_products(name, most, terms):
    generator = np.random.default_rng(terms)
    cases = [([np.full(256, most)] * terms, [s] * terms) for s in extremes(-NTT_BOUND, NTT_BOUND)]
    cases.append([generator.integers(0, limit, (terms, 256)) for limit in (most, NTT_BOUND)])
    for row, vector in cases:
        left = halves(row) if name == "dot" else packed(np.ravel(row), 12)
        right = b"".join(halves(split(s)) + halves(s[1::2] * GAMMAS % Q) for s in vector)
        result = poly_after(f"{name}{terms}", bytes(512), left, right)
        assert list(joined(result) % Q) == list(sum(map(product, row, vector)) % Q)
        assert abs(result).max() <= SUM_BOUND


def test_the_sum():
    first, second = np.arange(256) * 7, np.arange(256) * -70
    assert list(poly_after("add", halves(first), halves(second))) == list(first + second)


@pytest.mark.parametrize("eta", [2, 3])
def test_every_field_of_coins_in_every_place(eta):
    for turn in range(1 << 2 * eta):
        fields = (np.random.default_rng(0).integers(0, 64, 256) + turn) % (1 << 2 * eta)
        wanted = [(n % (1 << eta)).bit_count() - (n >> eta).bit_count() for n in map(int, fields)]
        assert list(poly_after(f"binomial{eta}", bytes(512), packed(fields, 2 * eta))) == wanted


@pytest.mark.parametrize("bits", [1, 4, 5, 10, 11])
def test_compression_of_every_value(bits):
    noise = np.random.default_rng(bits).integers(-2, 3, 256) * (bits > 1)
    for start in range(-INVERSE_BOUND - Q - 2, INVERSE_BOUND + Q + 2, 256):
        values = np.arange(start, start + 256)
        result, _ = call(f"compress{bits}", bytes(32 * bits), halves(values - noise), halves(noise))
        assert result == packed(compressed(values, bits), bits)


def test_encoding_of_every_halfword():
    for values in np.arange(-1 << 15, 1 << 15).reshape(-1, 256):
        assert call("encode12", bytes(384), halves(split(values)))[0] == packed(values % Q, 12)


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
def test_decompression_of_every_value(name, bits, kept, sign):
    before = np.arange(-128, 128) * (INVERSE_BOUND // 128)
    for values in np.random.default_rng(0).permutation(2048).reshape(-1, 256) % (1 << bits):
        wanted = kept * before + sign * decompressed(values, bits)
        assert list(poly_after(name, halves(before), packed(values, bits))) == list(wanted)


def test_rejection_with_every_mask_in_every_vector():
    for first in range(256):
        keeps = ((first + np.arange(14)[:, None] * 37) >> np.arange(8) & 1).ravel()
        places = np.arange(112)
        values = np.where(keeps, Q - 1 - places * 29, Q + places % 2 * (4095 - Q))
        result, count = call("keep_below_q", bytes(224), packed(values, 12) + b"\xff" * 4, 168)
        assert result[: 2 * count] == halves(values[values < Q])


@pytest.mark.parametrize(("value", "kept"), [(Q - 1, 56), (Q, 0)])
def test_rejection_stays_within_its_room(value, kept):
    assert call("keep_below_q", bytes(112), packed([value] * 56, 12) + bytes(4), 84)[1] == kept


def test_a_value_beyond_q_is_found_in_every_place():
    for others in (0, Q - 1):
        for index in range(64):
            for value in (Q - 1, Q, 4095):
                values = [others] * index + [value] + [others] * (63 - index)
                assert call("beyond_q", packed(values, 12), 96)[1] == (value >= Q)
