#include "mldsa_key_check.h"

#include "mldsa.h"
#include "mldsa_declassify.h"
#include "mldsa_group.h"

SABER_NOINLINE uint32_t mldsa_blank_stretches(const uint8_t *bytes, size_t size) {
    uint32_t count = 0;
    for (const uint8_t *end = bytes + size; bytes != end; bytes += MLDSA_STRETCH_BYTES) {
        const uint32_t first = load32(bytes), fill = value_barrier(0U - (first & 1));
        const uint32_t other = (first ^ fill) | (load32(bytes + 4) ^ fill) |
                               (load32(bytes + 8) ^ fill) | (load32(bytes + 12) ^ fill);
        count += value_barrier(~other & (other - 1)) >> 31;
    }
    return count;
}

SABER_NOINLINE int mldsa_public_key_is_damaged(const uint8_t *pk) {
    if (mldsa_blank_stretches(pk, MLDSA_PK_BYTES) == 0) {
        return 0;
    }
    uint32_t t1 = 0;
    for (size_t at = MLDSA_PK_T1; at < MLDSA_PK_BYTES; at += 4) {
        t1 |= load32(pk + at);
    }
    return t1 != 0 || mldsa_blank_stretches(pk, MLDSA_PK_T1) != 0;
}

int MLDSA_NAME(check_public_key)(const uint8_t *pk) {
    return mldsa_blank_stretches(pk, MLDSA_PK_BYTES) == 0 ? MLDSA_OK : MLDSA_ERR_KEY;
}

/* The top bit of each field in a group. It stands for 2 eta, the largest legal field. */
#define TOP_BITS (MLDSA_ETA == 2 ? 0x924924U : 0x88888888U)
#define LOWER_BITS (MLDSA_ETA == 2 ? 0x6db6dbU : 0x77777777U)

SABER_NOINLINE int mldsa_secret_key_is_damaged(const uint8_t *sk) {
    uint32_t excess = 0;
    for (size_t at = MLDSA_SK_S1; at < MLDSA_SK_T0; at += MLDSA_S_BITS) {
        const uint32_t fields = load32(sk + at);
        excess |= fields & ((fields & LOWER_BITS) + LOWER_BITS);
    }
    excess = (excess & TOP_BITS) | mldsa_blank_stretches(sk, MLDSA_SK_BYTES);
    return (int)declassify_key_corrupt(excess);
}
