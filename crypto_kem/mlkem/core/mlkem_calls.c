/* The calls of mlkem.h. Each touches no secret itself, and leaves through the wipe. */
#include "mlkem_fo.h"

SABER_INLINE int keypair(uint8_t *pk, uint8_t *sk, const fo_randomness *randomness) {
    saber_mark mark;
    int status = fo_keypair(pk, sk, randomness, &mark);
    return saber_wipe_stack(status, mark);
}

int MLKEM_NAME(keypair)(uint8_t *pk, uint8_t *sk, mlkem_rng *rng, void *context) {
    const fo_randomness randomness = {rng, context, NULL};
    return keypair(pk, sk, &randomness);
}

int MLKEM_NAME(keypair_derand)(uint8_t *pk, uint8_t *sk, const uint8_t coins[64]) {
    const fo_randomness randomness = {NULL, NULL, coins};
    return keypair(pk, sk, &randomness);
}

SABER_INLINE int encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                        const fo_randomness *randomness) {
    saber_mark mark;
    int status = fo_encaps(ct, ss, pk, randomness, &mark);
    return saber_wipe_stack(status, mark);
}

int MLKEM_NAME(encaps)(uint8_t *ct, uint8_t *ss, const uint8_t *pk, mlkem_rng *rng, void *context) {
    const fo_randomness randomness = {rng, context, NULL};
    return encaps(ct, ss, pk, &randomness);
}

int MLKEM_NAME(encaps_derand)(uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                              const uint8_t coins[32]) {
    const fo_randomness randomness = {NULL, NULL, coins};
    return encaps(ct, ss, pk, &randomness);
}

int MLKEM_NAME(decaps)(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    saber_mark mark;
    int status = fo_decaps(ss, ct, sk, &mark);
    return saber_wipe_stack(status, mark);
}

int MLKEM_NAME(check_public_key)(const uint8_t *pk) {
    return fo_check_public_key(pk);
}

int MLKEM_NAME(check_secret_key)(const uint8_t *sk) {
    saber_mark mark;
    int status = fo_check_secret_key(sk, &mark);
    return saber_wipe_stack(status, mark);
}
