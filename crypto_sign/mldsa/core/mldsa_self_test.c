/* A known answer. The key is no secret, so nothing here needs wiping. */
#include "bytes.h"
#include "mldsa.h"
#include "mldsa_known_answers.h"
#include "mldsa_params.h"
#include "sponge.h"

SABER_STATIC_ASSERT(the_header_has_these_sizes,
                    MLDSA_PK_BYTES + MLDSA_SK_BYTES + MLDSA_SIG_BYTES == KNOWN_BYTES);

int MLDSA_NAME(self_test)(void) {
    static const uint8_t digest[32] = {KNOWN_DIGEST};
    static const uint8_t zeros[32] = {0}, m = KNOWN_MESSAGE; /* the seed, rnd and the context */
    uint8_t pk[MLDSA_PK_BYTES + MLDSA_SK_BYTES + MLDSA_SIG_BYTES];
    uint8_t *const sk = pk + MLDSA_PK_BYTES, *const sig = sk + MLDSA_SK_BYTES;

    if (MLDSA_NAME(keypair_derand)(pk, sk, zeros) != MLDSA_OK ||
        MLDSA_NAME(sign_derand)(sig, &m, 1, zeros, 1, sk, zeros) != MLDSA_OK ||
        MLDSA_NAME(verify)(sig, MLDSA_SIG_BYTES, &m, 1, zeros, 1, pk) != MLDSA_OK ||
        MLDSA_NAME(verify)(sig, MLDSA_SIG_BYTES, &m, 1, zeros, 0, pk) != MLDSA_ERR_SIGNATURE) {
        return MLDSA_ERR_SELF_TEST;
    }
    saber_sponge_sha3_256(pk, pk, sizeof pk);
    return saber_difference(pk, digest, sizeof digest) ? MLDSA_ERR_SELF_TEST : MLDSA_OK;
}
