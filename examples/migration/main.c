/* A device in the middle of a migration: it answers old peers with Saber and new ones with ML-KEM.
 * Both take the same generator, and the image holds one Keccak. */
#include <mlkem.h>
#include <saber.h>
#include <string.h>

#include "semihosting.h"

/* On your board, read its hardware generator here. QEMU's STM32 has none, so this asks the host. */
static int random_bytes(void *context, uint8_t *out, size_t size) {
    (void)context;
    return semihosting_read("/dev/urandom", out, size);
}

/* The calls have the same types, so a table can choose by what the peer announces. Never choose by
 * size: both ciphertexts have 1,088 bytes. */
static const struct {
    const char *name;
    int (*keypair)(uint8_t *pk, uint8_t *sk, saber_rng *rng, void *context);
    int (*encaps)(uint8_t *ct, uint8_t *ss, const uint8_t *pk, saber_rng *rng, void *context);
    int (*decaps)(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);
} KEMS[] = {
    {"Saber", saber_keypair, saber_encaps, saber_decaps},
    {"ML-KEM-768", mlkem768_keypair, mlkem768_encaps, mlkem768_decaps},
};

/* ML-KEM's keys are the larger. */
static uint8_t pk[MLKEM768_PUBLICKEYBYTES], sk[MLKEM768_SECRETKEYBYTES];
static uint8_t ct[MLKEM768_CIPHERTEXTBYTES];

int main(void) {
    if (saber_self_test() != SABER_OK || mlkem768_self_test() != MLKEM_OK) {
        semihosting_print("a self test FAILED\n");
        return 1;
    }
    int failures = 0;
    for (size_t i = 0; i < sizeof KEMS / sizeof KEMS[0]; i++) {
        uint8_t sent[MLKEM768_BYTES], received[MLKEM768_BYTES];
        const int failed = KEMS[i].keypair(pk, sk, random_bytes, NULL) != 0 ||
                           KEMS[i].encaps(ct, sent, pk, random_bytes, NULL) != 0 ||
                           KEMS[i].decaps(received, ct, sk) != 0 ||
                           memcmp(sent, received, sizeof sent) != 0; /* for the demonstration */
        semihosting_print(KEMS[i].name);
        semihosting_print(failed ? ": FAILED\n" : ": both sides hold the same secret\n");
        failures += failed;
    }
    return failures;
}
