/* A whole key exchange in each parameter set, with nothing but saber.h and libsaber.a. */
#include <saber.h>

#include "semihosting.h"

/* On your board, read its hardware generator here. QEMU's STM32 has none, so this asks the host. */
static int random_bytes(void *context, uint8_t *out, size_t size) {
    (void)context;
    return semihosting_read("/dev/urandom", out, size);
}

static const struct {
    const char *name;
    int (*keypair)(uint8_t *pk, uint8_t *sk, saber_rng *rng, void *context);
    int (*encaps)(uint8_t *ct, uint8_t *ss, const uint8_t *pk, saber_rng *rng, void *context);
    int (*decaps)(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);
} SETS[] = {
    {"LightSaber", lightsaber_keypair, lightsaber_encaps, lightsaber_decaps},
    {"Saber", saber_keypair, saber_encaps, saber_decaps},
    {"FireSaber", firesaber_keypair, firesaber_encaps, firesaber_decaps},
};

static uint8_t pk[FIRESABER_PUBLICKEYBYTES], sk[FIRESABER_SECRETKEYBYTES];
static uint8_t ct[FIRESABER_CIPHERTEXTBYTES];

int main(void) {
    int failures = 0;
    for (size_t i = 0; i < sizeof SETS / sizeof SETS[0]; i++) {
        uint8_t sent[SABER_BYTES], received[SABER_BYTES];
        int failed = SETS[i].keypair(pk, sk, random_bytes, NULL) != SABER_OK ||
                     SETS[i].encaps(ct, sent, pk, random_bytes, NULL) != SABER_OK ||
                     SETS[i].decaps(received, ct, sk) != SABER_OK;
        if (!failed) {
            for (size_t at = 0; at < SABER_BYTES; at++) {
                failed |= sent[at] ^ received[at];
            }
        }
        semihosting_print(SETS[i].name);
        semihosting_print(failed ? ": FAILED\n" : ": both sides hold the same secret\n");
        failures += failed != 0;
    }
    return failures;
}
