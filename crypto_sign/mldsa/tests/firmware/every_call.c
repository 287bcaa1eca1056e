/* Every public call of ML-DSA, for the tests of the stack, the wipe and interrupts. Each seed gives
 * other rejections, so only the calls that sample nothing take one path. */
#include "mldsa.h"
#include "mldsa_params.h"
#include "rig.h"

#define CALL(family, kind, name, ...) RIG_CALL(family, kind, MLDSA_NAME(name), __VA_ARGS__)

uint32_t rig_every_call(uint32_t seed) {
    struct {
        uint8_t pk[MLDSA_PK_BYTES], sk[MLDSA_SK_BYTES], sig[MLDSA_SIG_BYTES], mu[MLDSA_MUBYTES];
    } x;
    mldsa_mu_state state;
    uint8_t m[150], coins[MLDSA_SEEDBYTES];

    (void)rig_rng(&seed, m, sizeof m);
    (void)rig_rng(&seed, coins, sizeof coins);
    CALL("key", RIG_SECRET, keypair_derand, W(x.pk), W(x.sk), W(coins));
    CALL("key", RIG_SECRET, keypair, W(x.pk), W(x.sk), W(rig_rng), W(&seed));
    CALL("key", RIG_SECRET, check_secret_key, W(x.sk));
    CALL("verifying", RIG_PUBLIC, check_public_key, W(x.pk));

    CALL("verifying", RIG_STEADY, mu_start_from_secret_key, W(&state), W(m), W(3), W(x.sk));
    CALL("verifying", RIG_STEADY, mu_start, W(&state), W(m), W(3), W(x.pk));
    CALL("verifying", RIG_STEADY, mu_update, W(&state), W(m), W(sizeof m));
    CALL("verifying", RIG_STEADY, mu_finish, W(x.mu), W(&state));

    CALL("signing", RIG_SECRET, sign_derand, W(x.sig), W(m), W(sizeof m), W(m), W(3), W(x.sk),
         W(coins));
    const uint32_t digest = rig_fold(0, x.sig, sizeof x.sig);
    CALL("signing", RIG_SECRET, sign_mu_derand, W(x.sig), W(x.mu), W(x.sk), W(coins));
    rig_require(rig_fold(0, x.sig, sizeof x.sig) == digest, "mu gives another signature");
    CALL("signing", RIG_SECRET, sign, W(x.sig), W(m), W(sizeof m), W(m), W(3), W(x.sk), W(rig_rng),
         W(&seed));
    CALL("verifying", RIG_SECRET, verify_mu, W(x.sig), W(sizeof x.sig), W(x.mu), W(x.pk));
    CALL("signing", RIG_SECRET, sign_mu, W(x.sig), W(x.mu), W(x.sk), W(rig_rng), W(&seed));
    CALL("verifying", RIG_SECRET, verify, W(x.sig), W(sizeof x.sig), W(m), W(sizeof m), W(m), W(3),
         W(x.pk));
    return rig_fold(digest, &x, sizeof x);
}
