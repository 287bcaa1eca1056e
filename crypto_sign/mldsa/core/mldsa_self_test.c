/* Known answers. The key is no secret, so nothing here needs wiping. */
#include "mldsa_known_answers.h"
#include "mldsa_verify.h"

SABER_STATIC_ASSERT(the_header_has_these_sizes,
                    MLDSA_PK_BYTES + MLDSA_SK_BYTES + MLDSA_SIG_BYTES == KNOWN_BYTES);

static const uint8_t zeros[32] = {0}, m = KNOWN_MESSAGE; /* the seed, rnd and the context */

int MLDSA_NAME(self_test)(void) {
    static const uint8_t digest[32] = KNOWN_DIGEST;
    uint8_t pk[MLDSA_PK_BYTES + MLDSA_SK_BYTES + MLDSA_SIG_BYTES];
    uint8_t *const sk = pk + MLDSA_PK_BYTES, *const sig = sk + MLDSA_SK_BYTES;

    const int failed =
        MLDSA_NAME(keypair_derand)(pk, sk, zeros) != MLDSA_OK ||
        MLDSA_NAME(sign_derand)(sig, &m, 1, zeros, 1, sk, zeros) != MLDSA_OK ||
        MLDSA_NAME(verify)(sig, MLDSA_SIG_BYTES, &m, 1, zeros, 1, pk) != MLDSA_OK ||
        MLDSA_NAME(verify)(sig, MLDSA_SIG_BYTES, &m, 1, zeros, 0, pk) != MLDSA_ERR_SIGNATURE;
    if (!failed) {
        saber_sponge_sha3_256(pk, pk, sizeof pk);
    }
    return saber_self_test_verdict(failed, pk, digest, sizeof digest);
}

static const uint8_t known_pk[MLDSA_PK_BYTES] = KNOWN_PUBLIC_KEY;
static const uint8_t known_sig[MLDSA_SIG_BYTES] = KNOWN_SIGNATURE;

/* It goes past the public call, to take no more stack than that. */
SABER_INLINE int test_verifier(mldsa_verifier *verifier) {
    verify_request request = {NULL, sizeof known_sig, {NULL, 1, NULL, 1, FORM_PURE},
                              NULL, NO_BLANK_KEY,     0};

    /* In the initialiser, these would be data that position-independent code must relocate. */
    request.sig = known_sig;
    request.key = known_pk;
    request.message.ctx = zeros;
    request.message.bytes = &m;
    if (verifier(&request) != MLDSA_OK) {
        return MLDSA_ERR_SELF_TEST;
    }
    request.message.bytes = zeros;
    return verifier(&request) == MLDSA_ERR_SIGNATURE ? MLDSA_OK : MLDSA_ERR_SELF_TEST;
}

int MLDSA_NAME(verify_self_test)(void) {
    return test_verifier(mldsa_verify_with_bytes);
}

int MLDSA_NAME(verify_small_self_test)(void) {
    return test_verifier(mldsa_verify_in_small_room);
}
