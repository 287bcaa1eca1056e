/* The plain calls of saber.h. Each touches no secret itself, and leaves through the wipe. */
#include "saber_fo.h"

SABER_INLINE int keypair(uint8_t *pk, uint8_t *sk, saber_random source) {
    SABER_ENTER();
    saber_mark mark;
    int status = fo_keypair(pk, sk, &source, &mark);
    return saber_wipe_stack(status, mark);
}

int SABER_NAME(keypair)(uint8_t *pk, uint8_t *sk, saber_rng *rng, void *context) {
    return keypair(pk, sk, saber_from_generator(rng, context));
}

int SABER_NAME(keypair_derand)(uint8_t *pk, uint8_t *sk, const uint8_t coins[96]) {
    return keypair(pk, sk, saber_from_coins(coins));
}

SABER_INLINE int encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk, saber_random source) {
    SABER_ENTER();
    const fo_public_key key = {pk, NULL, NULL};
    saber_mark mark;

    if (fo_check_encaps_buffers(ct, ss, pk, SABER_PK_BYTES)) {
        return SABER_ERR_INPUT;
    }
    int status = fo_encaps(ct, ss, &key, &source, &mark);
    return saber_wipe_stack(status, mark);
}

int SABER_NAME(encaps)(uint8_t *ct, uint8_t *ss, const uint8_t *pk, saber_rng *rng, void *context) {
    return encaps(ct, ss, pk, saber_from_generator(rng, context));
}

int SABER_NAME(encaps_derand)(uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                              const uint8_t coins[32]) {
    return encaps(ct, ss, pk, saber_from_coins(coins));
}

int SABER_NAME(decaps)(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    SABER_ENTER();
    if (fo_check_decaps_buffers(ss, ct, sk, SABER_SK_BYTES)) {
        return SABER_ERR_INPUT;
    }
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
