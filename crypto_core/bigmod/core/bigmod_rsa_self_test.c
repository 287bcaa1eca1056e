/* Known answers of the RSA calls, for a check at boot. Anyone can derive their key. */
#include "bigmod_known_answers.h"
#include "bigmod_rsa.h"

#ifdef BIGMOD_HALF_NAME

static const uint8_t signature[] = BIGMOD_SELF_TEST_SIGNATURE;
static const uint8_t digest[] = BIGMOD_SELF_TEST_DIGEST;

int BIGMOD_NAME(rsa_verify_self_test)(void) {
    static const uint8_t n[] = BIGMOD_SELF_TEST_N;
    const uint8_t *const other_digest = signature;

    int failed = BIGMOD_NAME(rsa_verify_sha256)(signature, BIGMOD_BYTES, digest, n,
                                                BIGMOD_SELF_TEST_E) != BIGMOD_OK;
    failed |= BIGMOD_NAME(rsa_verify_sha256)(signature, BIGMOD_BYTES, other_digest, n,
                                             BIGMOD_SELF_TEST_E) != BIGMOD_ERR_SIGNATURE;
    return failed ? BIGMOD_ERR_SELF_TEST : BIGMOD_OK;
}

static int known_bytes(void *context, uint8_t *out, size_t size) {
    (void)context;
    saber_copy(out, signature, size);
    return 0;
}

int BIGMOD_NAME(rsa_self_test)(void) {
    static const rsa_key key = BIGMOD_SELF_TEST_KEY;
    uint8_t number[BIGMOD_BYTES];

    int failed = BIGMOD_NAME(rsa_verify_self_test)();
    failed |= BIGMOD_NAME(rsa_public)(number, signature, key.n, key.e);
    failed |= saber_difference(number + BIGMOD_BYTES - sizeof digest, digest, sizeof digest) != 0;
    failed |= BIGMOD_NAME(rsa_private)(number, number, &key, known_bytes, NULL);
    return saber_self_test_verdict(failed, number, signature, BIGMOD_BYTES);
}

#endif
