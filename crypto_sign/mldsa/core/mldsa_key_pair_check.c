/* The pairwise consistency test. The calls that it makes wipe below their own frames. */
#include "mldsa.h"
#include "mldsa_declassify.h"
#include "mldsa_expand.h"

SABER_NOINLINE static int sign_and_verify(const uint8_t *pk, const uint8_t *sk, mldsa_rng *rng,
                                          void *context, saber_mark *mark) {
    static const uint8_t ctx[] = "pairwise consistency test";
    uint8_t sig[MLDSA_SIG_BYTES];

    *mark = MLDSA_MARK(&sig);
    int status = MLDSA_NAME(sign)(sig, NULL, 0, ctx, sizeof ctx, sk, rng, context);
    if (status == MLDSA_OK) {
        declassify_accepted_signature(sig, sizeof sig);
        status = MLDSA_NAME(verify)(sig, sizeof sig, NULL, 0, ctx, sizeof ctx, pk);
    }
    return status == MLDSA_ERR_SIGNATURE ? MLDSA_ERR_KEY : status;
}

int MLDSA_NAME(check_key_pair)(const uint8_t *pk, const uint8_t *sk, mldsa_rng *rng,
                               void *context) {
    SABER_ENTER();
    saber_mark mark;
    int status = sign_and_verify(pk, sk, rng, context, &mark);
    return saber_wipe_stack(status, mark);
}
