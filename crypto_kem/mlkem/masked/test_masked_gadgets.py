"""Each of ML-KEM's own gadgets against its plain function."""

import random
import re
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from common.masking.tests.shares import ALL, SOURCE, joined, split, words
from common.masking.tests.shares import gadget as shared_gadget
from crypto_kem.mlkem.tests.cases import build_of, each_set
from crypto_kem.mlkem.tests.masked_device import MASKED
from crypto_kem.mlkem.tools.definitions import compressed, decompressed, packed, twelves
from crypto_kem.mlkem.tools.leakage.gadgets import SCRATCH_BYTES
from crypto_kem.mlkem.tools.sets import SETS, N, Q

gadget = partial(shared_gadget, build=build_of(MASKED))
WIDE_PLANES = 17
RESIDUES = np.resize(np.arange(Q), (14, N))


def halves(values):
    return np.asarray(values).astype("<i2").tobytes()


def values_of(data):
    return np.frombuffer(data, "<i2").astype(np.int64)


def centred(values):
    return (values + Q // 2) % Q - Q // 2


def bits_of(data):
    return np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little").astype(np.int64)


def test_masks_are_the_first_digits_of_random_fractions():
    data = bytes(8) + b"\xff" * 8 + random.Random(0).randbytes(2 * N - 16)
    fractions = np.frombuffer(data, "<u8").tolist()
    digits = [(x * Q**n >> 64) % Q for x in fractions for n in range(1, 5)]
    assert gadget("mlkem_share_make_masks")(data) == [halves(digits)]


@pytest.mark.parametrize("sign", [1, -1])
def test_a_mask_is_added_to_any_twelve_bits(sign):
    generator = np.random.default_rng(0)
    for share in generator.permutation(4096).reshape(-1, N):
        for mask in (generator.integers(Q, size=N), np.full(N, Q - 1), np.zeros(N, int)):
            made, _ = gadget("mlkem_share_add_mask")(packed(share, 12), halves(mask), sign % 2**32)
            assert (twelves(made) == (share + sign * mask) % Q).all()


@pytest.mark.parametrize(
    ("name", "eta", "doubled"),
    [("mlkem512", 3, False), *(("mlkem768", 2, n) for n in (False, True))],
)
def test_noise_for_every_value_of_the_coins(name, eta, doubled):
    generator, numbers = random.Random(0), np.random.default_rng(0)
    edges = np.resize([*range(-1664, -1644), *range(1645, 1665)], N)
    for x0 in (*centred(RESIDUES), edges, edges, edges):
        coins = packed(numbers.permutation(N) % 4**eta, 2 * eta)
        message, x1 = generator.randbytes(32), numbers.integers(-13320, 13321, N)
        scratch = split(coins, generator).ljust(SCRATCH_BYTES, b"\xa5")
        z0, z1, *_ = gadget(f"{name}_masked_add_noise")(
            halves(x0), halves(x1), scratch, SOURCE, eta, doubled and split(message, generator)
        )
        sample = bits_of(coins).reshape(N, 2, eta).sum(axis=2) @ [1, -1]
        wanted = 2 * sample + bits_of(message) if doubled else sample
        assert not ((values_of(z0) + values_of(z1) - x0 - x1 - wanted) % Q).any()
        assert abs(values_of(z0)).max() <= Q // 2 + 20 >= abs(values_of(z1) - x1).max() + Q // 2


def test_what_each_pass_sees_is_the_same_for_every_number():
    """By exhaustion over share 0 and the mask of the number, on the real passes."""

    def run(name, poly, number):
        numbers = bytes([number % 32 << 3]) * N
        rows = (gadget(f"mlkem_share_{name}")(halves(row), numbers)[0] for row in poly)
        return np.array([values_of(row) for row in rows])

    def table(name):
        """What the pass makes of each residue, with the top bit of a number clear and set."""
        return [run(name, centred(RESIDUES), top).ravel()[:Q] for top in (0, 16)]

    negate, subtract, x0 = table("negate_if"), table("subtract_top"), centred(np.arange(Q))
    views = []
    for number in (0, 9):
        seen = Counter()
        for a1 in range(32):
            a0, poly = (number - a1) % 32, x0
            for place, (step, share) in enumerate([(negate, a1), (subtract, a0), (negate, a1)]):
                seen.update((place, share, x) for x in poly.tolist())
                poly = step[share >> 4][poly % Q]
            seen.update((3, a0, x) for x in poly.tolist())
        views.append(seen)
    assert all(view == views[0] for view in views)


def test_the_fractions_are_within_3_for_every_share_and_term():
    """The two are multiplied apart, and added. The rows have 16 of their bits, so it takes two."""
    order = np.arange(N).reshape(8, 4, 4, 2).transpose(0, 3, 2, 1).reshape(8, 32)

    def upper_half(terms, share, up):
        made, _ = gadget("mlkem_share_switch")(halves(terms), halves(share), 0, up)
        rows, fields = np.frombuffer(made, np.uint8).reshape(8, 2, 32).astype(int), np.empty(N, int)
        fields[order] = rows[:, 0] | rows[:, 1] << 8
        return fields

    for x in np.arange(-(2**15), 2**15).reshape(-1, N):
        for terms, share in ((x, 0 * x), (0 * x, x)):
            found = upper_half(terms, share, 6) << 10 | upper_half(terms, share, 16)
            error = (found - (share + terms / 2) * 2**26 / Q + 2**25) % 2**26 - 2**25
            assert abs(error).max() < 1.5


@each_set
def test_the_planes_suffice_for_every_sharing_and_one_fewer_would_not(params):
    """Two fractions, each within 3 and then cut to a multiple of `cell`, add up to a multiple of
    it above their sum less two cells. That must tell each end of an interval from its neighbour."""
    source = Path(__file__).with_name("mlkem_masked_round.c").read_text()
    stated = dict(re.findall(r"#define (\w+)_PLANES (.*)", source))

    def suffice(planes, d, width):
        cell, window = 2 ** (26 - planes), 2 ** (26 - d)
        inner, outer = ((width + n) / 2 * 2**26 / Q for n in (-1, 1))
        middle = (window + cell) / 2
        fit = middle - inner - 6 > cell and middle + inner + 6 < window
        return fit and middle - outer + 6 < 0 and middle + outer - 6 >= window + cell

    for name, d in (("DECODE", 1), ("U", params.du), ("V", params.dv), ("SMALL", 9)):
        planes = eval(stated[name], {"MLKEM_DV": params.dv})
        widths = {7} if name == "SMALL" else set(np.bincount(compressed(np.arange(Q), d)))
        assert all(suffice(planes, d, width) for width in widths), name
        assert not all(suffice(planes - 1, d, width) for width in widths), name


def rounded(symbol, ct, poly, generator, *before):
    """The scratch, the verdict and the buffers `before`, for shares anywhere in their halfwords."""
    machine, numbers = gadget(symbol).machine, np.random.default_rng(generator.getrandbits(32))
    machine.free_buffers()
    second = numbers.integers(-(2**15), 2**15, N)
    first = centred(poly - second) + Q * numbers.integers(-9, 10, N)
    sink = machine.put(SOURCE + words(machine.put_readonly(ct, 1)) + split(words(ALL), generator))
    placed = [machine.put(one) if isinstance(one, bytes) else one for one in before]
    scratch = machine.put(b"\xa5" * SCRATCH_BYTES)
    machine.call(symbol, sink, *placed, machine.put(halves(first) + halves(second)), scratch)
    planes = bits_of(joined(machine.get(scratch, 64 * WIDE_PLANES))).reshape(-1, N)
    return planes, bits_of(joined(machine.get(sink + 12, 8))), machine, placed


@each_set
def test_decoding_of_every_difference(params):
    generator = random.Random(0)
    for turn, w in enumerate(np.tile(RESIDUES, (8, 1))):
        v = (np.arange(N) + turn) % 2**params.dv
        ct = bytes(32 * params.du * params.rank) + packed(v, params.dv)
        poly = w + decompressed(v, params.dv)
        *_, machine, (out,) = rounded(
            f"{params.name}_masked_decode", ct, poly, generator, bytes(64)
        )
        assert joined(machine.get(out, 64)) == packed(compressed(-w, 1), 1)


@each_set
@pytest.mark.parametrize("part", ["u", "v"])
def test_comparison_of_every_value_with_its_own_field_and_both_neighbours(part, params):
    generator, row = random.Random(0), params.rank - 1
    d, before = (params.du, [row]) if part == "u" else (params.dv, [])
    start = 32 * params.du * (row if part == "u" else params.rank)
    for x in RESIDUES:
        for off in (0, 1, -1, np.array([generator.getrandbits(d) * (n == 77) for n in range(N)])):
            fields = packed((compressed(x, d) + off) % 2**d, d)
            ct = (generator.randbytes(start) + fields).ljust(params.ct_bytes, b"\xff")
            symbol = f"{params.name}_masked_compare_{part}"
            planes, verdict, *_ = rounded(symbol, ct, x, generator, *before)
            differs = np.broadcast_to(off != 0, N)
            assert (planes[-d:].any(axis=0) == differs).all()
            assert (verdict != differs.reshape(-1, 32).any(axis=0)).all()


@pytest.mark.parametrize("params", [SETS["mlkem512"], SETS["mlkem768"]], ids=["eta3", "eta2"])
def test_just_the_small_values_pass(params):
    generator, symbol = random.Random(0), f"{params.name}_masked_require_small"
    for start in range(0, Q, 32):
        x = np.zeros((8, 32), int)
        x[start // 32 % 8] = tried = centred(np.arange(start, start + 32))
        assert (rounded(symbol, b"-", x.ravel(), generator)[1] == (abs(tried) <= params.eta1)).all()
