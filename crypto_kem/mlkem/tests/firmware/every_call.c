/* Every public call of ML-KEM, for the tests of the stack, the wipe and interrupts. Each seed gives
 * another public matrix, so only the calls that sample none take one path. */
#include "mlkem.h"
#include "mlkem_params.h"
#include "rig.h"

#define CALL(kind, name, ...) RIG_CALL("plain", kind, MLKEM_NAME(name), __VA_ARGS__)

uint32_t rig_every_call(uint32_t seed) {
    struct {
        uint8_t pk[MLKEM_PK_BYTES], sk[MLKEM_SK_BYTES], ct[MLKEM_CT_BYTES];
        uint8_t sent[MLKEM_SEED_BYTES], received[MLKEM_SEED_BYTES];
    } x;
    uint8_t coins[MLKEM_KEYPAIRCOINBYTES];

    (void)rig_rng(&seed, coins, sizeof coins);
    CALL(RIG_SECRET, keypair_derand, W(x.pk), W(x.sk), W(coins));
    CALL(RIG_SECRET, encaps_derand, W(x.ct), W(x.sent), W(x.pk), W(coins));
    CALL(RIG_SECRET, keypair, W(x.pk), W(x.sk), W(rig_rng), W(&seed));
    CALL(RIG_PUBLIC, check_public_key, W(x.pk));
    CALL(RIG_STEADY, check_secret_key, W(x.sk));
    CALL(RIG_SECRET, encaps, W(x.ct), W(x.sent), W(x.pk), W(rig_rng), W(&seed));
    CALL(RIG_SECRET, decaps, W(x.received), W(x.ct), W(x.sk));
    rig_require(rig_equal(x.sent, x.received, sizeof x.sent), "the secrets differ");
    return rig_fold(0, &x, sizeof x);
}
