"""The kernels of mlkem_kernels.h against FIPS 203's definitions, at the ends of their ranges."""

import random

import numpy as np
import pytest

from crypto_kem.mlkem.m4fspeed.tables import SUM_BOUND
from crypto_kem.mlkem.tests.cases import build_of
from crypto_kem.mlkem.tests.kernels import call, extremes, halves, poly_after
from crypto_kem.mlkem.thumb2.tables import NTT_BOUND, U
from crypto_kem.mlkem.tools.definitions import compressed, decompressed, packed, product, transform
from crypto_kem.mlkem.tools.sets import Q
from tests.support.disassembly import routines

FACTOR = {"ref": pow(2, -16, Q), "m4fspeed": 1} | dict.fromkeys(("m0", "m3speed"), -pow(2, -32, Q))
LARGEST_SUM = {"ref": Q - 1, "m0": 4 * U, "m3speed": 4 * U, "m4fspeed": SUM_BOUND}
each_variant = pytest.mark.parametrize("variant", FACTOR)


@each_variant
def test_the_transform(variant):
    for poly in extremes(0, Q - 1):
        assert list(poly_after(variant, "ntt", halves(poly)) % Q) == list(transform(poly))


@each_variant
@pytest.mark.parametrize("eta", [2, 3])
def test_the_transform_of_noise(variant, eta):
    for poly in extremes(-eta, eta):
        result = poly_after(variant, "ntt_small", bytes(512), packed(poly + eta, 4), eta)
        assert list(result % Q) == list(transform(poly))
        assert abs(result).max() <= NTT_BOUND


@each_variant
def test_the_inverse(variant):
    for poly in extremes(-LARGEST_SUM[variant], LARGEST_SUM[variant]):
        result = poly_after(variant, "inverse", halves(poly))
        assert list(transform(result) * FACTOR[variant] % Q) == list(poly % Q)
        assert abs(result).max() <= 8 * U


@each_variant
def test_products(variant):
    a = np.full(256, Q - 1)
    for s in extremes(-NTT_BOUND, NTT_BOUND):
        wanted = product(a, s) % Q * FACTOR[variant]
        for name, start in (("multiply", 0), ("multiply_add", s)):
            result = poly_after(variant, name, halves(s), halves(a), halves(s), 256, 0)
            assert list(result % Q) == list((start + wanted) % Q)


@each_variant
@pytest.mark.parametrize("terms", [2, 3, 4])
def test_inner_products(variant, terms):
    a = np.full(256, 4095)
    for s in extremes(-NTT_BOUND, NTT_BOUND):
        operands = packed(a, 12) * terms, halves(s) * terms
        result = poly_after(variant, f"dot{terms}", bytes(512), *operands)
        assert list(result % Q) == list(terms * product(a, s) % Q * FACTOR[variant] % Q)
        assert abs(result).max() <= LARGEST_SUM[variant]


@each_variant
@pytest.mark.parametrize("bits", [1, 4, 5, 10, 11])
def test_compression_of_every_value(variant, bits):
    noise = np.random.default_rng(bits).integers(-2, 3, 256) * (bits > 1)
    for start in range(-8 * U - Q - 2, 8 * U + Q + 2, 256):
        values = np.arange(start, start + 256)
        wanted = compressed(values, bits)
        operands = halves(values - noise), packed(noise + 2, 4)
        result, _ = call(variant, f"compress{bits}", bytes(32 * bits), *operands)
        assert result == packed(wanted, bits)


@each_variant
def test_encoding_of_every_halfword(variant):
    for values in np.arange(-1 << 15, 1 << 15).reshape(-1, 256):
        assert call(variant, "encode12", bytes(384), halves(values))[0] == packed(values % Q, 12)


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
    before = np.arange(-128, 128) * 100
    for values in np.random.default_rng(0).permutation(2048).reshape(-1, 256) % (1 << bits):
        wanted = kept * before + sign * decompressed(values, bits)
        assert list(poly_after(variant, name, halves(before), packed(values, bits))) == list(wanted)


@each_variant
def test_rejection_keeps_just_the_values_below_q(variant):
    generator = random.Random(0)
    samples = [generator.choices([0, Q - 1, Q, 4095], k=64) for _ in range(20)]
    for values in ([Q] * 64, [Q - 1] * 64, *samples):
        wanted = [value for value in values if value < Q]
        result, count = call(variant, "keep_below_q", bytes(128), packed(values, 12), 96)
        assert (count, result) == (len(wanted), halves(wanted).ljust(128, b"\0"))


@each_variant
def test_a_value_beyond_q_is_found_in_every_place(variant):
    for others in (0, 2047, 2048, Q - 1):
        for index in range(32):
            for value in (Q - 1, Q, 4095):
                values = [others] * index + [value] + [others] * (31 - index)
                assert bool(call(variant, "beyond_q", packed(values, 12), 48)[1]) == (value >= Q)


@pytest.mark.parametrize("variant", ["m3speed", "m4fspeed"])
def test_every_loop_fits_the_flash_cache(variant):
    loops = {
        name: max((-(one.target or 0) for one in routine.instructions), default=0)
        for name, routine in routines(build_of(variant).library()).items()
        if name.startswith("mlkem_")
    }
    assert loops["mlkem_ntt"] > 100
    assert {name: size for name, size in loops.items() if size > 1024 - 32} == {}
