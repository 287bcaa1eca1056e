/* The two passes of mldsa_round.h that every signing attempt runs. */
#include "mldsa_group.h"
#include "mldsa_round.h"

SABER_NOINLINE void mldsa_decompose(uint8_t w1[MLDSA_W1_BYTES], mldsa_low *low,
                                    const mldsa_poly w) {
    uint8_t *w0 = low->packed;
    for (size_t g = 0; g < MLDSA_GROUPS; g++, w += MLDSA_GROUP) {
        uint32_t highs = 0, lows = 0, nonzero = 0;
        SABER_UNROLL
        for (unsigned n = 0; n < MLDSA_GROUP; n++) {
            const uint32_t x = canonical(w[n] + MLDSA_GAMMA2), high = high_part(x);
            const uint32_t minus_low = MLDSA_GAMMA2 - x + high * (2 * MLDSA_GAMMA2);
            group_append(w1, &highs, MLDSA_W1_BITS, n, high);
            group_append(w0, &lows, MLDSA_Z_BITS, n, MLDSA_GAMMA1 + minus_low);
            nonzero |= ((high + 63) >> 6) << n;
        }
        low->bits[g] = (uint8_t)nonzero;
        w1 += MLDSA_W1_BITS;
        w0 += MLDSA_Z_BITS;
    }
}

uint32_t mldsa_respond(uint8_t packed[MLDSA_Z_BYTES], const mldsa_poly pairs, uint32_t digit,
                       uint32_t bound) {
    const uint32_t least = MLDSA_GAMMA1 - bound + 1, most = MLDSA_GAMMA1 + bound - 1;
    uint32_t outside = 0;
    for (const int32_t *end = pairs + MLDSA_N; pairs != end; pairs += MLDSA_GROUP) {
        uint32_t pending = 0;
        mldsa_group group;
        group_load(&group, packed, MLDSA_Z_BITS);
        SABER_UNROLL
        for (unsigned n = 0; n < MLDSA_GROUP; n++) {
            /* Rounding drops the digit below, whatever its sign. */
            const uint32_t top = (uint32_t)pairs[n] * digit + MLDSA_DIGIT(0) / 2;
            const uint32_t field = group_field(&group, MLDSA_Z_BITS, n) +
                                   (uint32_t)((int32_t)top >> (32 - MLDSA_DIGIT_BITS));
            outside = value_barrier(outside | (field - least) | (most - field));
            group_append(packed, &pending, MLDSA_Z_BITS, n, field);
        }
        packed += MLDSA_Z_BITS;
    }
    return outside;
}
