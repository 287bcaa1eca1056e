/* The calls of mlkem.h, but for those of mlkem_expanded.c. Each touches no secret itself, and
 * leaves through the wipe. */
#include "mlkem_fo.h"
#include "mlkem_key_check.h"

SABER_INLINE int keypair(uint8_t *pk, uint8_t *sk, saber_random source) {
    SABER_ENTER();
    fo_call call = {source, 0};
    int status = fo_keypair(pk, sk, &call);
    return saber_wipe_stack(status, call.mark);
}

int MLKEM_NAME(keypair)(uint8_t *pk, uint8_t *sk, mlkem_rng *rng, void *context) {
    return keypair(pk, sk, saber_from_generator(rng, context));
}

int MLKEM_NAME(keypair_derand)(uint8_t *pk, uint8_t *sk, const uint8_t coins[64]) {
    return keypair(pk, sk, saber_from_coins(coins));
}

SABER_INLINE int encaps(uint8_t *ct, uint8_t *ss, const uint8_t *pk, saber_random source) {
    SABER_ENTER();
    fo_call call = {source, 0};
    int status = fo_encaps(ct, ss, pk, &call);
    return saber_wipe_stack(status, call.mark);
}

int MLKEM_NAME(encaps)(uint8_t *ct, uint8_t *ss, const uint8_t *pk, mlkem_rng *rng, void *context) {
    return encaps(ct, ss, pk, saber_from_generator(rng, context));
}

int MLKEM_NAME(encaps_derand)(uint8_t *ct, uint8_t *ss, const uint8_t *pk,
                              const uint8_t coins[32]) {
    return encaps(ct, ss, pk, saber_from_coins(coins));
}

int MLKEM_NAME(decaps)(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    SABER_ENTER();
    saber_mark mark;
    int status = fo_decaps(ss, ct, sk, &mark);
    return saber_wipe_stack(status, mark);
}

int MLKEM_NAME(encaps_expanded)(uint8_t *ct, uint8_t *ss, const MLKEM_NAME(expanded_public) * key,
                                mlkem_rng *rng, void *context) {
    SABER_ENTER();
    fo_call call = {saber_from_generator(rng, context), 0};
    int status = fo_encaps_expanded(ct, ss, (const expanded_public *)key, &call);
    return saber_wipe_stack(status, call.mark);
}

int MLKEM_NAME(decaps_expanded)(uint8_t *ss, const uint8_t *ct,
                                const MLKEM_NAME(expanded_secret) * key) {
    SABER_ENTER();
    saber_mark mark;
    int status = fo_decaps_expanded(ss, ct, (const expanded_secret *)key, &mark);
    return saber_wipe_stack(status, mark);
}

int MLKEM_NAME(check_public_key)(const uint8_t *pk) {
    if (!pk) {
        return MLKEM_ERR_INPUT;
    }
    return public_key_is_bad(pk) ? MLKEM_ERR_KEY : MLKEM_OK;
}

int MLKEM_NAME(check_secret_key)(const uint8_t *sk) {
    SABER_ENTER();
    if (!sk) {
        return MLKEM_ERR_INPUT;
    }
    saber_mark mark;
    int status = key_check_secret(sk, &mark);
    return saber_wipe_stack(status, mark);
}

SABER_NOINLINE static int exchange(const uint8_t *pk, const uint8_t *sk, fo_call *call) {
    uint8_t ct[MLKEM_CT_BYTES], sent[MLKEM_SEED_BYTES];
    saber_mark mark;
    int status = fo_encaps(ct, sent, pk, call);

    if (status != MLKEM_OK) {
        return status;
    }
    status = fo_decaps(ct, ct, sk, &mark);
    call->mark = saber_deeper(call->mark, mark);
    if (status == MLKEM_OK && declassify_pair_mismatched(saber_difference(ct, sent, sizeof sent))) {
        return MLKEM_ERR_KEY;
    }
    return status;
}

int MLKEM_NAME(check_key_pair)(const uint8_t *pk, const uint8_t *sk, mlkem_rng *rng,
                               void *context) {
    SABER_ENTER();
    fo_call call = {saber_from_generator(rng, context), 0};
    int status = exchange(pk, sk, &call);
    return saber_wipe_stack(status, call.mark);
}
