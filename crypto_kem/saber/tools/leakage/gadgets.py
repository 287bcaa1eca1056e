"""The gadgets that are Saber's own, and a fault to plant among them."""

from common.masking.leakage.gadgets import SOURCE, Call, boolean, masks, public
from crypto_kem.saber.tools.sets import N, ParameterSet
from scripts.leakage.planted import Planted

SCRATCH_BYTES = 1536


def calls(params: ParameterSet) -> dict[str, Call]:
    out, coins = public(bytes(SCRATCH_BYTES)), boolean(N * params.mu // 8, total=SCRATCH_BYTES)
    return {
        "to-arithmetic": ("saber_masked_to_arithmetic", [out, boolean(128), masks(516), 4]),
        "sampler": (f"{params.name}_masked_sample", [out, coins, SOURCE]),
    }


ONE_BIT = Planted(
    "crypto_kem/saber/masked/saber_masked_decaps.c",
    "        saber_masked_conclude(&sink->verdict, masks);\n",
    "        uint32_t bit = sink->verdict.share[0] & 1;\n"
    "        saber_share_xor(&sink->verdict.share[0], &bit, 1);\n"
    "        saber_share_xor(&sink->verdict.share[1], &bit, 1);\n",
    "saber_share_xor+*",
)
"""One bit of the verdict loses its mask: bit 0 of share 1 becomes the verdict itself."""
