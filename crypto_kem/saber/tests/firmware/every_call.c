/* Every public call of Saber, for the tests of the stack, the wipe and interrupts. */
#include "exchange.h"

#define CALL(name, ...) RIG_CALL("plain", RIG_STEADY, SABER_NAME(name), __VA_ARGS__)
#define PUBLIC_CALL(name, ...) RIG_CALL("plain", RIG_PUBLIC, SABER_NAME(name), __VA_ARGS__)
#define MASKED_CALL(name, ...) RIG_CALL("masked", RIG_STEADY, SABER_NAME(name), __VA_ARGS__)

static void agree(rig_exchange *x) {
    rig_require(rig_equal(x->sent, x->received, sizeof x->sent), "the secrets differ");
    x->received[0] ^= 1;
}

static void plain_calls(rig_exchange *x, uint32_t *seed) {
    uint8_t coins[SABER_KEYPAIRCOINBYTES];

    (void)rig_rng(seed, coins, sizeof coins);
    CALL(keypair_derand, W(x->pk), W(x->sk), W(coins));
    CALL(encaps_derand, W(x->ct), W(x->sent), W(x->pk), W(coins));
    CALL(keypair, W(x->pk), W(x->sk), W(rig_rng), W(seed));
    CALL(check_secret_key, W(x->sk));
    CALL(encaps, W(x->ct), W(x->sent), W(x->pk), W(rig_rng), W(seed));
    CALL(decaps, W(x->received), W(x->ct), W(x->sk));
    agree(x);
}

static uint32_t expanded_calls(rig_exchange *x, uint32_t *seed) {
    union {
        SABER_NAME(expanded_public) public_key;
        SABER_NAME(expanded_secret) secret_key;
    } key;

    /* One public key for all seeds, since the call need not wipe what it reads of that. */
    uint8_t ct[SABER_CT_BYTES];
    uint32_t fixed = 1;

    (void)rig_rng(&fixed, ct, SABER_PK_BYTES);
    PUBLIC_CALL(check_public_key, W(ct));
    PUBLIC_CALL(expand_public, W(&key), W(ct));
    CALL(encaps_expanded, W(ct), W(x->received), W(&key), W(rig_rng), W(seed));
    CALL(expand_secret, W(&key), W(x->sk));
    CALL(decaps_expanded, W(x->received), W(x->ct), W(&key));
    agree(x);
    return rig_fold(0, ct, sizeof ct);
}

#ifdef SABER_MASKED
static void masked_calls(rig_exchange *x, uint32_t *seed) {
    SABER_NAME(masked_key) key;
    SABER_NAME(masked_cache) cache;
    uint8_t shares[2 * SABER_SEED_BYTES];

    MASKED_CALL(masked_import, W(&key), W(x->sk), W(rig_rng), W(seed));
    MASKED_CALL(check_masked_key, W(&key), W(rig_rng), W(seed));
    MASKED_CALL(masked_decaps_shares, W(shares), W(x->ct), W(&key), W(rig_rng), W(seed));
    MASKED_CALL(masked_decaps, W(x->received), W(x->ct), W(&key), W(rig_rng), W(seed));
    agree(x);
    RIG_CALL("masked", RIG_PUBLIC, SABER_NAME(masked_expand), W(&cache), W(&key));
    MASKED_CALL(masked_decaps_shares_expanded, W(shares), W(x->ct), W(&key), W(&cache), W(rig_rng),
                W(seed));
    MASKED_CALL(masked_decaps_expanded, W(x->received), W(x->ct), W(&key), W(&cache), W(rig_rng),
                W(seed));
    agree(x);
}
#endif

uint32_t rig_every_call(uint32_t seed) {
    rig_exchange x;

    plain_calls(&x, &seed);
    volatile uint32_t digest = expanded_calls(&x, &seed);
#ifdef SABER_MASKED
    masked_calls(&x, &seed);
#endif
    return rig_fold(digest, &x, sizeof x);
}
