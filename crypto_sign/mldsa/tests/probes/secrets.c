/* Every call that takes a secret, with the secrets marked as undefined for valgrind to track. With
 * an argument, it branches on the key, which valgrind must then report. */
#include <stdio.h>
#include <valgrind/memcheck.h>

#include "mldsa.h"
#include "mldsa_params.h"

static int secret_rng(void *calls, uint8_t *out, size_t size) {
    const size_t call = ++*(size_t *)calls;
    for (size_t i = 0; i < size; i++) {
        out[i] = (uint8_t)(i + call);
    }
    (void)VALGRIND_MAKE_MEM_UNDEFINED(out, size);
    return 0;
}

int main(int argc, char **argv) {
    static uint8_t pk[MLDSA_PK_BYTES], sk[MLDSA_SK_BYTES], sig[MLDSA_SIG_BYTES];
    static MLDSA_NAME(expanded_secret) key;
    uint8_t m[200], mu[MLDSA_MUBYTES];
    mldsa_mu_state state;
    size_t calls = 0;
    (void)argv;

    int status = secret_rng(&calls, m, sizeof m);
    status |= MLDSA_NAME(keypair)(pk, sk, secret_rng, &calls);
    status |= MLDSA_NAME(check_secret_key)(sk);
    status |= MLDSA_NAME(public_from_secret)(pk, sk);
    (void)VALGRIND_MAKE_MEM_DEFINED(pk, sizeof pk);
    status |= MLDSA_NAME(check_key_pair)(pk, sk, secret_rng, &calls);
    status |= MLDSA_NAME(expand_secret)(&key, sk);
    status |= MLDSA_NAME(sign_expanded)(sig, m, sizeof m, m, 9, &key, secret_rng, &calls);
    status |= MLDSA_NAME(sign_digest)(sig, MLDSA_HASH_SHA256, m, 32, m, 9, sk, secret_rng, &calls);
    for (int n = 0; n < 4; n++) {
        status |= MLDSA_NAME(sign)(sig, m, sizeof m, m, 9, sk, secret_rng, &calls);
    }
    status |= MLDSA_NAME(mu_start_from_secret_key)(&state, m, 9, sk);
    status |= MLDSA_NAME(mu_update)(&state, m, sizeof m);
    status |= MLDSA_NAME(mu_finish)(mu, &state);
    status |= MLDSA_NAME(sign_mu)(sig, mu, sk, secret_rng, &calls);
    if (argc > 1 && sk[MLDSA_SK_S1] == sk[MLDSA_SK_S2]) {
        (void)puts("equal");
    }
    (void)puts(status ? "failed" : "ok");
    return status;
}
