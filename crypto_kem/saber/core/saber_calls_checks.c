/* The calls of saber.h that check keys. */
#include "saber_fo.h"
#include "saber_key_check.h"

int SABER_NAME(check_public_key)(const uint8_t *pk) {
    if (!pk) {
        return SABER_ERR_INPUT;
    }
    return key_is_blank(pk) ? SABER_ERR_KEY : SABER_OK;
}

SABER_NOINLINE static int check_secret_key(const uint8_t *sk, saber_mark *mark) {
    const uint8_t *pk = sk + SABER_SK_PK;
    saber_sink b = SINK(NULL, pk, NULL);

    declassify_public_part(pk, SABER_PK_BYTES);
    *mark = indcpa_check(&b, &b.difference, sk, pk); /* deeper than the hash */
    if (declassify_key_corrupt(b.difference) || key_hash_differs(pk) || key_is_blank(pk)) {
        return SABER_ERR_KEY;
    }
    return SABER_OK;
}

int SABER_NAME(check_secret_key)(const uint8_t *sk) {
    SABER_ENTER();
    if (!sk) {
        return SABER_ERR_INPUT;
    }
    saber_mark mark;
    int status = check_secret_key(sk, &mark);
    return saber_wipe_stack(status, mark);
}

/* The two calls wipe below themselves. */
SABER_NOINLINE static int check_key_pair(const uint8_t *pk, const uint8_t *sk, saber_rng *rng,
                                         void *context, saber_mark *mark) {
    uint8_t ct[SABER_CT_BYTES], sent[SABER_SEED_BYTES];
    int status = SABER_NAME(encaps)(ct, sent, pk, rng, context);

    if (status == SABER_OK) {
        status = SABER_NAME(decaps)(ct, ct, sk);
    }
    if (status == SABER_OK && declassify_key_corrupt(saber_difference(ct, sent, sizeof sent))) {
        status = SABER_ERR_KEY;
    }
    *mark = FO_MARK(ct);
    return status;
}

int SABER_NAME(check_key_pair)(const uint8_t *pk, const uint8_t *sk, saber_rng *rng,
                               void *context) {
    SABER_ENTER();
    saber_mark mark;
    int status = check_key_pair(pk, sk, rng, context, &mark);
    return saber_wipe_stack(status, mark);
}
