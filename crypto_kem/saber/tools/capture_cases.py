"""What `python -m scripts.capture` needs to know of Saber."""

from crypto_kem.saber.tools import oracle
from crypto_kem.saber.tools.sets import EQ, SEED_BYTES, ParameterSet
from scripts.capture.stages import Stage

KEYPAIR_COIN_BYTES = 3 * SEED_BYTES

STAGES = (
    Stage("whole", False),
    Stage("multiply", False, "SET_indcpa_decrypt", "SET_message_decode"),
    Stage("decode", False, "SET_message_decode", "SET_key_is_cut"),
    Stage("G", False, "saber_sponge_sha3_512", "SET_indcpa_encrypt", handles_ciphertext=False),
    Stage("encrypt", False, "SET_indcpa_encrypt", "saber_copy_if"),
    Stage("select", False, "saber_copy_if", "saber_sponge_sha3_256", handles_ciphertext=False),
    Stage("H", False, "saber_sponge_sha3_256", passed=1),
    Stage("whole", True),
    Stage("refresh", True, "SET_masked_key_refresh", "SET_masked_decrypt", 0, False),
    Stage("multiply", True, "SET_masked_decrypt", "SET_masked_decode"),
    Stage("inverse", True, "saber_sharemul_intt32", "SET_masked_decode"),
    Stage("decode", True, "SET_masked_decode", "SET_masked_encrypt"),
    Stage("G", True, "saber_masked_sponge_start", "saber_masked_sponge_start", 0, False),
    Stage("sample", True, "SET_masked_sample", "saber_masked_sponge_squeeze", 0, False),
    Stage("encrypt", True, "saber_masked_sponge_start", "saber_masked_conclude", passed=1),
    Stage("compare", True, "SET_masked_compare_message", "saber_masked_conclude"),
    Stage("select", True, "saber_masked_conclude", "saber_sponge_sha3_256", 0, False),
    Stage("H", True, "saber_masked_sponge_start", passed=2),
)


def with_secrets(params: ParameterSet, sk: bytes, seed: bytes, z: bytes) -> bytes:
    """The same public part, between the secret vector of `seed` and `z`."""
    return oracle.pack(oracle.secret(params, seed), EQ) + sk[params.secret_bytes : -SEED_BYTES] + z
