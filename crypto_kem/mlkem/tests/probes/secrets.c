/* Every call on the host, with its secrets marked as undefined for valgrind to track. With an
 * argument, it branches on the shared secret, which valgrind must then report. */
#include <stdio.h>
#include <valgrind/memcheck.h>

#include "mlkem.h"
#include "mlkem_params.h"

static int secret_rng(void *context, uint8_t *out, size_t size) {
    (void)context;
    for (size_t i = 0; i < size; i++) {
        out[i] = (uint8_t)(i + size);
    }
    (void)VALGRIND_MAKE_MEM_UNDEFINED(out, size);
    return 0;
}

int main(int argc, char **argv) {
    static uint8_t pk[MLKEM_PK_BYTES], sk[MLKEM_SK_BYTES], ct[MLKEM_CT_BYTES];
    static uint8_t sent[MLKEM_SEED_BYTES], received[MLKEM_SEED_BYTES];
    static MLKEM_NAME(expanded_public) public_key;
    static MLKEM_NAME(expanded_secret) secret_key;
    (void)argv;

    int status = MLKEM_NAME(keypair)(pk, sk, secret_rng, NULL);
    (void)VALGRIND_MAKE_MEM_DEFINED(pk, sizeof pk);
    (void)VALGRIND_MAKE_MEM_DEFINED(sk + MLKEM_SK_PK, sizeof pk);
    status |= MLKEM_NAME(check_secret_key)(sk);
    status |= MLKEM_NAME(encaps)(ct, sent, pk, secret_rng, NULL);
    status |= MLKEM_NAME(decaps)(received, ct, sk);
    status |= MLKEM_NAME(check_key_pair)(pk, sk, secret_rng, NULL);
    status |= MLKEM_NAME(expand_public)(&public_key, pk);
    status |= MLKEM_NAME(encaps_expanded)(ct, sent, &public_key, secret_rng, NULL);
    status |= MLKEM_NAME(expand_secret)(&secret_key, sk);
    status |= MLKEM_NAME(decaps_expanded)(received, ct, &secret_key);
    MLKEM_NAME(wipe_expanded_secret)(&secret_key);
    if (argc > 1 && received[0] == sent[0]) {
        (void)puts("equal");
    }
    (void)puts(status ? "failed" : "ok");
    return status;
}
