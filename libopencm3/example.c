/* One Saber key exchange on a board, with the hardware generator. */
#include <saber.h>
#include <string.h>

#include "hal.h"

static uint8_t pk[SABER_PUBLICKEYBYTES], sk[SABER_SECRETKEYBYTES], ct[SABER_CIPHERTEXTBYTES];
static uint8_t sent[SABER_BYTES], received[SABER_BYTES];

static const char *exchange(void) {
    if (saber_keypair(pk, sk, hal_rng, NULL) != SABER_OK ||
        saber_encaps(ct, sent, pk, hal_rng, NULL) != SABER_OK) {
        return "ERROR the random generator fails";
    }
    if (saber_decaps(received, ct, sk) != SABER_OK) {
        return "ERROR the secret key is corrupt";
    }
    /* Only a demonstration compares secrets, and with memcmp. */
    return memcmp(sent, received, SABER_BYTES) == 0 ? "OK both sides have the same secret"
                                                    : "ERROR the secrets differ";
}

int main(void) {
    hal_setup(CLOCK_FAST);
    hal_send_str(exchange());
    hal_halt();
}
