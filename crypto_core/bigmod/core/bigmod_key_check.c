/* The pairwise consistency test of an RSA key. */
#include "bigmod_declassify.h"
#include "bigmod_rsa.h"

#ifdef BIGMOD_HALF_NAME

/* The number 0, 1, 2, ... is below any modulus, and so long that every power of it is reduced. It
 * is public, and so is all else if the keys match. If not, a root under the private key lies here.
 */
SABER_NOINLINE static int round_trip(const uint8_t *n, uint32_t e, const rsa_key *key,
                                     bigmod_rng *rng, void *context, saber_mark *mark) {
    uint8_t number[BIGMOD_BYTES];
    uint32_t difference = 0;

    *mark = saber_mark_below(number, SABER_CALL_STACK_BYTES);
    if (SABER_CHECK_BUFFERS({n, BIGMOD_BYTES, BUFFER_IN}, {key, sizeof *key, BUFFER_IN})) {
        return BIGMOD_ERR_INPUT;
    }
    for (size_t i = 0; i < sizeof number; i++) {
        number[i] = (uint8_t)i;
    }
    int status = BIGMOD_NAME(rsa_public)(number, number, n, e);
    if (status == BIGMOD_OK) {
        status = BIGMOD_NAME(rsa_private)(number, number, key, rng, context);
    }
    if (status != BIGMOD_OK) {
        return status == BIGMOD_ERR_RNG ? status : BIGMOD_ERR_KEY;
    }
    for (size_t i = 0; i < sizeof number; i++) {
        difference = value_barrier(difference | (uint8_t)(number[i] ^ i));
    }
    return declassify_root_wrong(difference) ? BIGMOD_ERR_KEY : BIGMOD_OK;
}

int BIGMOD_NAME(rsa_check_key_pair)(const uint8_t *n, uint32_t e, const rsa_key *key,
                                    bigmod_rng *rng, void *context) {
    SABER_ENTER();
    saber_mark mark;
    int status = round_trip(n, e, key, rng, context, &mark);
    return saber_wipe_stack(status, mark);
}

#endif
