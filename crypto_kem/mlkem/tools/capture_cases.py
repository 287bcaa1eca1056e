"""What `python -m scripts.capture` needs to know of ML-KEM."""

import numpy as np

from crypto_kem.mlkem.tools.definitions import packed, transform
from crypto_kem.mlkem.tools.sets import SEED_BYTES, N, ParameterSet
from scripts.capture.stages import Stage

KEYPAIR_COIN_BYTES = 2 * SEED_BYTES

STAGES = (
    Stage("whole", False),
    Stage("multiply", False, "mlkem_ntt", "mlkem_compress1"),
    Stage("whole", True),
    Stage("refresh", True, "SET_masked_key_refresh", "mlkem_ntt", 0, False),
    Stage("multiply", True, "mlkem_ntt", "SET_masked_decode"),
    Stage("inverse", True, "mlkem_share_inverse", "SET_masked_decode"),
    Stage("decode", True, "SET_masked_decode", "saber_masked_sponge_start"),
    Stage("G", True, "saber_masked_sponge_start", "saber_masked_shake256", 0, False),
    Stage("sample", True, "SET_masked_add_noise", "mlkem_share_ntt", 0, False),
    Stage("encrypt", True, "saber_masked_shake256", "SET_masked_compare_v"),
    Stage("compare", True, "SET_masked_compare_v", "saber_masked_shake256"),
    Stage("J", True, "SET_masked_compare_v", "saber_masked_conclude"),
    Stage("select", True, "saber_masked_conclude", handles_ciphertext=False),
)


def with_secrets(params: ParameterSet, sk: bytes, seed: bytes, z: bytes) -> bytes:
    """The same public part, between a secret vector from `seed` and `z`."""
    ones = np.random.default_rng(list(seed)).binomial(2 * params.eta1, 0.5, (params.rank, N))
    s = np.concatenate([transform(poly - params.eta1) for poly in ones])
    return packed(s, 12) + sk[params.vector_bytes : -SEED_BYTES] + z
