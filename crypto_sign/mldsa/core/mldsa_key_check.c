#include "mldsa_key_check.h"

#include "mldsa.h"
#include "mldsa_declassify.h"

int MLDSA_NAME(check_public_key)(const uint8_t *pk) {
    if (SABER_CHECK_BUFFERS({pk, MLDSA_PK_BYTES, BUFFER_IN})) {
        return MLDSA_ERR_INPUT;
    }
    return mldsa_public_key_is_blank(pk) ? MLDSA_ERR_KEY : MLDSA_OK;
}

/* The top bit of each field in a group. It stands for 2 eta, the largest legal field. */
#define TOP_BITS (MLDSA_ETA == 2 ? 0x924924U : 0x88888888U)
#define LOWER_BITS (MLDSA_ETA == 2 ? 0x6db6dbU : 0x77777777U)

SABER_NOINLINE int mldsa_secret_key_is_malformed(const uint8_t *sk) {
    uint32_t excess = 0;
    for (size_t at = MLDSA_SK_S1; at < MLDSA_SK_T0; at += MLDSA_S_BITS) {
        const uint32_t fields = load32(sk + at);
        excess |= fields & ((fields & LOWER_BITS) + LOWER_BITS);
    }
    excess = (excess & TOP_BITS) | saber_blank_stretches(sk, MLDSA_SK_BYTES, FILL_ERASED);
    return (int)declassify_key_corrupt(excess);
}
