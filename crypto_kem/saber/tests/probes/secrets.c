/* Every call on the host, with its secrets marked as undefined for valgrind to track. With an
 * argument, it branches on the shared secret, which valgrind must then report. */
#include <stdio.h>
#include <valgrind/memcheck.h>

#include "saber.h"
#include "saber_params.h"

static int secret_rng(void *state, uint8_t *out, size_t size) {
    uint32_t *seed = state;
    for (size_t i = 0; i < size; i++) {
        *seed = *seed * 69069U + 1;
        out[i] = (uint8_t)(*seed >> 24);
    }
    (void)VALGRIND_MAKE_MEM_UNDEFINED(out, size);
    return 0;
}

int main(int argc, char **argv) {
    static uint8_t pk[SABER_PK_BYTES], sk[SABER_SK_BYTES], ct[SABER_CT_BYTES];
    static uint8_t sent[SABER_SEED_BYTES], received[SABER_SEED_BYTES];
    static SABER_NAME(expanded_public) public_key;
    static SABER_NAME(expanded_secret) secret_key;
    uint32_t seed = 1;
    (void)argv;

    int status = SABER_NAME(keypair)(pk, sk, secret_rng, &seed);
    (void)VALGRIND_MAKE_MEM_DEFINED(pk, sizeof pk);
    status |= SABER_NAME(check_secret_key)(sk);
    status |= SABER_NAME(check_key_pair)(pk, sk, secret_rng, &seed);
    status |= SABER_NAME(expand_public)(&public_key, pk);
    status |= SABER_NAME(expand_secret)(&secret_key, sk);
    status |= SABER_NAME(encaps)(ct, sent, pk, secret_rng, &seed);
    status |= SABER_NAME(decaps)(received, ct, sk);
    status |= SABER_NAME(encaps_expanded)(ct, sent, &public_key, secret_rng, &seed);
    ct[0] ^= 1;
    status |= SABER_NAME(decaps_expanded)(received, ct, &secret_key);
    if (argc > 1 && received[0] == sent[0]) {
        (void)puts("equal");
    }
    (void)puts(status ? "failed" : "ok");
    return status;
}
