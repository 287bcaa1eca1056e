"""The gadgets that are ML-KEM's own, and faults to plant among them."""

from __future__ import annotations

import struct

import numpy as np

from common.masking.leakage.gadgets import SOURCE, Buffer, Call, boolean, masks, public
from crypto_kem.mlkem.tools.sets import N, Q
from scripts.bounds.matrices import Integers
from scripts.leakage.assess import Inputs
from scripts.leakage.planted import Planted
from scripts.leakage.tracer import LANES, Bytes

SCRATCH_BYTES = 2304
"""Room for that of the sampler, or of the comparison."""

_CIPHERTEXT = 0x0800_0000
"""Any bytes of flash will do."""


def packed_rows(values: Integers) -> Bytes:
    """ByteEncode12 of each row."""
    pairs = (values[:, ::2] | values[:, 1::2] << 12).astype("<u4")
    return pairs.view(np.uint8).reshape(len(values), -1, 4)[:, :, :3].reshape(len(values), -1)


def _residues(data: Bytes) -> Integers:
    return np.asarray(data.view("<u4").astype(np.int64) * Q >> 32)


def _halves(values: Integers) -> Bytes:
    return ((values + Q // 2) % Q - Q // 2).astype("<i2").view(np.uint8)


def _shares(group: int, inputs: Inputs) -> Bytes:
    """Of a polynomial that is zero, or random."""
    mask = _residues(inputs.masks(4 * N))
    secret = _residues(inputs.secrets(4 * N)) if group else np.zeros((LANES, N), np.int64)
    return _halves(np.hstack([secret - mask, mask]))


def _numbers(group: int, inputs: Inputs) -> Bytes:
    """Boolean shares of numbers below 16, in the top five bits of bytes."""
    mask = inputs.masks(N) & 0xF8
    return np.hstack([mask ^ inputs.secrets(N) & 0x78 * group, mask])


def calls() -> dict[str, Call]:
    out, shares = public(bytes(SCRATCH_BYTES)), Buffer(4 * N, _shares)
    uniform = Buffer(2 * N, lambda _, inputs: _halves(_residues(inputs.masks(4 * N))))
    sink = boolean(4, total=20, fixed=0xFF, start=12)
    start = SOURCE.content(0, Inputs(0))

    def fill_sink(group: int, inputs: Inputs) -> Bytes:
        data = np.array(sink.content(group, inputs))
        data[:, :12] = memoryview(bytes(start) + struct.pack("<I", _CIPHERTEXT))
        return data

    def noise(name: str, eta: int, message: Buffer | int) -> Call:
        coins = boolean(64 * eta, total=SCRATCH_BYTES, fixed=0x33)  # far from the mean
        return f"{name}_masked_add_noise", [uniform, uniform, coins, SOURCE, eta, message]

    into = Buffer(20, fill_sink)
    return {
        "to-arithmetic": ("mlkem_masked_to_arithmetic", [out, Buffer(2 * N, _numbers), masks(4)]),
        "noise-2": noise("mlkem768", 2, 0),
        "noise-3": noise("mlkem512", 3, 0),
        "noise-message": noise("mlkem768", 2, boolean(32)),
        "decode": ("mlkem768_masked_decode", [into, out, shares, out]),
        "compare-u": ("mlkem768_masked_compare_u", [into, 0, shares, out]),
        "compare-17-planes": ("mlkem1024_masked_compare_v", [into, shares, out]),
    }


ONE_BIT = Planted(
    "crypto_kem/mlkem/masked/mlkem_masked_pke.c",
    "        saber_masked_conclude(&ct->verdict, masks);\n",
    "        uint32_t bit = ct->verdict.share[0] & 1;\n"
    "        saber_share_xor(&ct->verdict.share[0], &bit, 1);\n"
    "        saber_share_xor(&ct->verdict.share[1], &bit, 1);\n",
    "saber_share_xor+*",
)
"""One bit of the verdict loses its mask: bit 0 of share 1 becomes the verdict itself."""

FAULTS = {
    "both shares of the numbers meet": (
        "to-arithmetic",
        Planted(
            "crypto_kem/mlkem/masked/mlkem_masked_numbers.S",
            "        eor.w g, gamma, r\n",
            "        mov r, x\n",
            "mlkem_masked_to_arithmetic+*: mov r4, r5 (register overwritten)",
        ),
    ),
    "the noise goes into one share alone": (
        "noise-2",
        Planted(
            "crypto_kem/mlkem/masked/mlkem_masked_noise.c",
            "    gather_count(scratch, 1, message);\n",
            "    saber_share_xor(&scratch->boolean[0], &scratch->boolean[1], MLKEM_N / 4);\n"
            "    saber_share_clear(&scratch->boolean[1], sizeof scratch->boolean[1]);\n",
            "mlkem_share_add_low+*",
        ),
    ),
    "one share's fraction is written over the other's": (
        "compare-u",
        Planted(
            "crypto_kem/mlkem/masked/mlkem_masked_round.c",
            "&x->share[1], 0, lowest);\n",
            "    saber_share_copy(&scratch->terms, scratch->planes[0][16], PLANE_WORDS);\n"
            "    saber_share_copy(&scratch->terms, scratch->planes[1][16], PLANE_WORDS);\n",
            "saber_share_copy+*(memory cell overwritten)",
        ),
    ),
}
"""Each with the gadget in which it must be found."""
