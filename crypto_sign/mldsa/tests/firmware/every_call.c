/* Every public call of ML-DSA, for the tests of the stack, the wipe and interrupts. Each seed gives
 * other rejections, so only the calls that sample nothing take one path. */
#include "mldsa.h"
#include "mldsa_params.h"
#include "rig.h"

#define CALL(family, kind, name, ...) RIG_CALL(family, kind, MLDSA_NAME(name), __VA_ARGS__)

typedef struct {
    uint8_t pk[MLDSA_PK_BYTES], sk[MLDSA_SK_BYTES], sig[MLDSA_SIG_BYTES], mu[MLDSA_MUBYTES];
    uint8_t m[150], coins[MLDSA_SEEDBYTES];
} buffers;

#define SIGNATURE W(x->sig), W(sizeof x->sig)
#define MESSAGE W(x->m), W(sizeof x->m), W(x->m), W(3)
#define DIGEST W(MLDSA_HASH_SHA384), W(x->m), W(48), W(x->m), W(3)

/* Out of line, so that the object is gone when the plain calls run. */
__attribute__((noinline)) static void expanded_calls(buffers *x, uint32_t *seed) {
    union {
        MLDSA_NAME(expanded_secret) secret;
        MLDSA_NAME(expanded_public) public;
    } key;

    CALL("expanded", RIG_SECRET, expand_secret, W(&key), W(x->sk));
#ifndef RIG_BRIEF
    CALL("expanded", RIG_SECRET, sign_expanded_derand, W(x->sig), MESSAGE, W(&key), W(x->coins));
#endif
    CALL("expanded", RIG_SECRET, sign_expanded, W(x->sig), MESSAGE, W(&key), W(rig_rng), W(seed));
    MLDSA_NAME(wipe_expanded_secret)(&key.secret);
    CALL("verifying", RIG_SECRET, expand_public, W(&key), W(x->pk));
    CALL("verifying", RIG_SECRET, verify_expanded, SIGNATURE, MESSAGE, W(&key));
}

uint32_t rig_every_call(uint32_t seed) {
    buffers all, *const x = &all;
    mldsa_mu_state state;

    (void)rig_rng(&seed, x->m, sizeof x->m);
    (void)rig_rng(&seed, x->coins, sizeof x->coins);
    CALL("key", RIG_SECRET, keypair_derand, W(x->pk), W(x->sk), W(x->coins));
    CALL("key", RIG_SECRET, keypair, W(x->pk), W(x->sk), W(rig_rng), W(&seed));
    CALL("key", RIG_SECRET, check_secret_key, W(x->sk));
    CALL("pair", RIG_SECRET, public_from_secret, W(x->pk), W(x->sk));
    CALL("verifying", RIG_PUBLIC, check_public_key, W(x->pk));

    CALL("verifying", RIG_SECRET, mu_start_from_secret_key, W(&state), W(x->m), W(3), W(x->sk));
    CALL("verifying", RIG_STEADY, mu_start, W(&state), W(x->m), W(3), W(x->pk));
    CALL("verifying", RIG_STEADY, mu_update, W(&state), W(x->m), W(sizeof x->m));
    CALL("verifying", RIG_STEADY, mu_finish, W(x->mu), W(&state));

    expanded_calls(x, &seed);
    CALL("verifying", RIG_SECRET, verify, SIGNATURE, MESSAGE, W(x->pk));
    CALL("signing", RIG_SECRET, sign, W(x->sig), MESSAGE, W(x->sk), W(rig_rng), W(&seed));
    CALL("verifying", RIG_SECRET, verify_mu, SIGNATURE, W(x->mu), W(x->pk));
    CALL("small", RIG_SECRET, verify_small, SIGNATURE, MESSAGE, W(x->pk));
#ifndef RIG_BRIEF
    CALL("small", RIG_SECRET, verify_mu_small, SIGNATURE, W(x->mu), W(x->pk));
    CALL("signing", RIG_SECRET, sign_derand, W(x->sig), MESSAGE, W(x->sk), W(x->coins));
    const uint32_t digest = rig_fold(0, x->sig, sizeof x->sig);
    CALL("signing", RIG_SECRET, sign_mu_derand, W(x->sig), W(x->mu), W(x->sk), W(x->coins));
    rig_require(rig_fold(0, x->sig, sizeof x->sig) == digest, "mu gives another signature");
    CALL("signing", RIG_SECRET, sign_mu, W(x->sig), W(x->mu), W(x->sk), W(rig_rng), W(&seed));
    CALL("signing", RIG_SECRET, sign_digest_derand, W(x->sig), DIGEST, W(x->sk), W(x->coins));
    CALL("signing", RIG_SECRET, sign_digest, W(x->sig), DIGEST, W(x->sk), W(rig_rng), W(&seed));
    CALL("verifying", RIG_SECRET, verify_digest, SIGNATURE, DIGEST, W(x->pk));
    CALL("small", RIG_SECRET, verify_digest_small, SIGNATURE, DIGEST, W(x->pk));
    CALL("verifying", RIG_PUBLIC, verify_self_test, W(0));
    CALL("small", RIG_PUBLIC, verify_small_self_test, W(0));
    CALL("pair", RIG_SECRET, check_key_pair, W(x->pk), W(x->sk), W(rig_rng), W(&seed));
#endif
    return rig_fold(0, x, sizeof *x);
}
