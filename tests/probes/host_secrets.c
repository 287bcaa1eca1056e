/* Every call on the host, with its secrets marked as undefined for valgrind to track. With an
 * argument, it branches on the shared secret, which valgrind must then report. */
#include <stdio.h>
#include <valgrind/memcheck.h>

#include "exchange.h"

static int secret_rng(void *state, uint8_t *out, size_t size) {
    (void)rig_rng(state, out, size);
    (void)VALGRIND_MAKE_MEM_UNDEFINED(out, size);
    return 0;
}

int main(int argc, char **argv) {
    static rig_exchange x;
    static SABER_NAME(expanded_public) public_key;
    static SABER_NAME(expanded_secret) secret_key;
    uint32_t seed = 1;
    (void)argv;

    int status = SABER_NAME(keypair)(x.pk, x.sk, secret_rng, &seed);
    status |= SABER_NAME(check_secret_key)(x.sk);
    status |= SABER_NAME(expand_public)(&public_key, x.pk);
    status |= SABER_NAME(expand_secret)(&secret_key, x.sk);
    status |= SABER_NAME(encaps)(x.ct, x.sent, x.pk, secret_rng, &seed);
    status |= SABER_NAME(decaps)(x.received, x.ct, x.sk);
    status |= SABER_NAME(encaps_expanded)(x.ct, x.sent, &public_key, secret_rng, &seed);
    x.ct[0] ^= 1;
    status |= SABER_NAME(decaps_expanded)(x.received, x.ct, &secret_key);
    if (argc > 1 && x.received[0] == x.sent[0]) {
        rig_print("equal ");
    }
    rig_print(status ? "failed" : "ok");
    return status;
}
