/* The calls of mlkem.h. Each touches no secret itself, and leaves through the wipe. */
#include "mlkem_fo.h"

SABER_INLINE void by_coins(fo_call *call, const uint8_t *coins) {
    call->with.coins = coins;
    call->rng = NULL;
}

SABER_INLINE void by_generator(fo_call *call, mlkem_rng *rng, void *context) {
    call->rng = rng;
    call->with.context = rng ? context : NULL;
}

int MLKEM_NAME(keypair)(uint8_t *pk, uint8_t *sk, mlkem_rng *rng, void *context) {
    fo_call call;
    by_generator(&call, rng, context);
    int status = fo_keypair(pk, sk, &call);
    return saber_wipe_stack(status, call.with.mark);
}

int MLKEM_NAME(keypair_derand)(uint8_t *pk, uint8_t *sk, const uint8_t coins[64]) {
    fo_call call;
    by_coins(&call, coins);
    int status = fo_keypair(pk, sk, &call);
    return saber_wipe_stack(status, call.with.mark);
}

int MLKEM_NAME(encaps)(uint8_t *ct, uint8_t *ss, const uint8_t *pk, mlkem_rng *rng, void *context) {
    fo_call call;
    by_generator(&call, rng, context);
    int status = fo_encaps(ct, ss, pk, &call);
    return saber_wipe_stack(status, call.with.mark);
}

int MLKEM_NAME(encaps_derand)(uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                              const uint8_t coins[32]) {
    fo_call call;
    by_coins(&call, coins);
    int status = fo_encaps(ct, ss, pk, &call);
    return saber_wipe_stack(status, call.with.mark);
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
