/* Every public call of ML-KEM, for the tests of the stack, the wipe and interrupts. Each seed gives
 * another public matrix, so only the calls that sample none take one path. */
#include "mlkem.h"
#include "mlkem_params.h"
#include "rig.h"

#define CALL(kind, name, ...) RIG_CALL("plain", kind, MLKEM_NAME(name), __VA_ARGS__)

#ifdef SABER_MASKED
#define MASKED_CALL(kind, name, ...) RIG_CALL("masked", kind, MLKEM_NAME(name), __VA_ARGS__)

static void masked_calls(const uint8_t *sk, const uint8_t *ct, const uint8_t *sent,
                         uint32_t *seed) {
    MLKEM_NAME(masked_key) key;
    MLKEM_NAME(masked_cache) cache;
    uint8_t out[2 * MLKEM_SEED_BYTES];

    MASKED_CALL(RIG_STEADY, masked_import, W(&key), W(sk), W(rig_rng), W(seed));
    MASKED_CALL(RIG_SECRET, check_masked_key, W(&key), W(rig_rng), W(seed));
    MASKED_CALL(RIG_SECRET, masked_decaps_shares, W(out), W(ct), W(&key), W(rig_rng), W(seed));
    MASKED_CALL(RIG_SECRET, masked_decaps, W(out), W(ct), W(&key), W(rig_rng), W(seed));
    rig_require(rig_equal(sent, out, MLKEM_SEED_BYTES), "the masked secrets differ");
    MASKED_CALL(RIG_PUBLIC, masked_expand, W(&cache), W(&key));
    MASKED_CALL(RIG_STEADY, masked_decaps_shares_expanded, W(out), W(ct), W(&key), W(&cache),
                W(rig_rng), W(seed));
    MASKED_CALL(RIG_STEADY, masked_decaps_expanded, W(out), W(ct), W(&key), W(&cache), W(rig_rng),
                W(seed));
    rig_require(rig_equal(sent, out, MLKEM_SEED_BYTES), "the cached secrets differ");
}
#endif

uint32_t rig_every_call(uint32_t seed) {
    struct {
        uint8_t pk[MLKEM_PK_BYTES], sk[MLKEM_SK_BYTES], ct[MLKEM_CT_BYTES];
        uint8_t sent[MLKEM_SEED_BYTES], received[MLKEM_SEED_BYTES];
    } x;
    union {
        MLKEM_NAME(expanded_public) public_key;
        MLKEM_NAME(expanded_secret) secret_key;
    } key;
    uint8_t coins[MLKEM_KEYPAIRCOINBYTES];

    (void)rig_rng(&seed, coins, sizeof coins);
    CALL(RIG_SECRET, keypair_derand, W(x.pk), W(x.sk), W(coins));
    CALL(RIG_SECRET, encaps_derand, W(x.ct), W(x.sent), W(x.pk), W(coins));
    CALL(RIG_SECRET, keypair, W(x.pk), W(x.sk), W(rig_rng), W(&seed));
    CALL(RIG_PUBLIC, check_public_key, W(x.pk));
    CALL(RIG_SECRET, check_secret_key, W(x.sk));
    CALL(RIG_SECRET, encaps, W(x.ct), W(x.sent), W(x.pk), W(rig_rng), W(&seed));
    CALL(RIG_SECRET, decaps, W(x.received), W(x.ct), W(x.sk));
    rig_require(rig_equal(x.sent, x.received, sizeof x.sent), "the secrets differ");
    CALL(RIG_PUBLIC, expand_public, W(&key), W(x.pk));
    CALL(RIG_STEADY, encaps_expanded, W(x.ct), W(x.sent), W(&key), W(rig_rng), W(&seed));
    CALL(RIG_SECRET, expand_secret, W(&key), W(x.sk));
    CALL(RIG_STEADY, decaps_expanded, W(x.received), W(x.ct), W(&key));
    rig_require(rig_equal(x.sent, x.received, sizeof x.sent), "the expanded secrets differ");
#ifdef SABER_MASKED
    masked_calls(x.sk, x.ct, x.sent, &seed);
#endif
    RIG_CALL("pair", RIG_SECRET, MLKEM_NAME(check_key_pair), W(x.pk), W(x.sk), W(rig_rng),
             W(&seed));
    return rig_fold(0, &x, sizeof x);
}
