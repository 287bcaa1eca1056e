/* The plain calls of saber.h. Each touches no secret itself, and leaves through the wipe. */
#include "declassify.h"
#include "fo.h"
#include "key_check.h"

/* A generator that hands out given coins; its context points at a cursor. */
static int next_coins(void *context, uint8_t *out, size_t size) {
    const uint8_t **cursor = context;
    saber_copy(out, *cursor, size);
    *cursor += size;
    return 0;
}

int SABER_NAME(keypair)(uint8_t *pk, uint8_t *sk, saber_rng *rng, void *context) {
    saber_mark mark;
    int status = fo_keypair(pk, sk, rng, context, &mark);
    return saber_wipe_stack(status, mark);
}

int SABER_NAME(keypair_derand)(uint8_t *pk, uint8_t *sk, const uint8_t coins[96]) {
    return SABER_NAME(keypair)(pk, sk, coins ? next_coins : NULL, (void *)&coins);
}

int SABER_NAME(encaps)(uint8_t *ct, uint8_t *ss, const uint8_t *pk, saber_rng *rng, void *context) {
    const fo_public_key key = {pk, NULL, NULL};
    saber_mark mark;
    int status = fo_encaps(ct, ss, &key, rng, context, &mark);
    return saber_wipe_stack(status, mark);
}

int SABER_NAME(encaps_derand)(uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                              const uint8_t coins[32]) {
    return SABER_NAME(encaps)(ct, ss, pk, coins ? next_coins : NULL, (void *)&coins);
}

int SABER_NAME(decaps)(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    const fo_secret_key key = {
        .public_key = {sk + SABER_SK_PK, NULL, sk + SABER_SK_HASH},
        .sk = sk,
        .secret_polys = NULL,
        .z = sk + SABER_SK_Z,
    };
    saber_mark mark;
    int status = fo_decaps(ss, ct, &key, &mark);
    return saber_wipe_stack(status, mark);
}

SABER_NOINLINE static int check_secret_key(const uint8_t *sk, saber_mark *mark) {
    const uint8_t *pk = sk + SABER_SK_PK;
    saber_sink b = {NULL, pk, 0};

    *mark = indcpa_check(&b, &b.difference, sk, pk); /* deeper than the hash */
    return declassify_nonzero(b.difference) || key_hash_differs(pk) ? SABER_ERR_KEY : SABER_OK;
}

int SABER_NAME(check_secret_key)(const uint8_t *sk) {
    saber_mark mark;
    int status = check_secret_key(sk, &mark);
    return saber_wipe_stack(status, mark);
}
