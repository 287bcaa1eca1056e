#include "mldsa_round.h"

#include "mldsa_group.h"

/* From (-q, q) to [0, q). */
SABER_INLINE uint32_t canonical(int32_t value) {
    return (uint32_t)value + MLDSA_Q * value_barrier((uint32_t)value >> 31);
}

SABER_NOINLINE void mldsa_power2round(uint8_t t1[MLDSA_T1_BYTES], uint8_t t0[MLDSA_T0_BYTES],
                                      const mldsa_poly product, const uint8_t s2[MLDSA_S_BYTES]) {
    const uint32_t low_bits = (1U << MLDSA_D) - 1;
    for (const int32_t *end = product + MLDSA_N; product != end; product += MLDSA_GROUP) {
        uint32_t highs = 0, lows = 0;
        mldsa_group secrets;
        group_load(&secrets, s2, MLDSA_S_BITS);
        SABER_UNROLL
        for (unsigned n = 0; n < MLDSA_GROUP; n++) {
            const int32_t s = MLDSA_ETA - (int32_t)group_field(&secrets, MLDSA_S_BITS, n);
            const uint32_t raised = canonical(product[n] + s) + low_bits / 2;
            group_append(t1, &highs, MLDSA_T1_BITS, n, raised >> MLDSA_D);
            group_append(t0, &lows, MLDSA_D, n, ~raised & low_bits); /* 2^12 - t0 */
        }
        s2 += MLDSA_S_BITS;
        t1 += MLDSA_T1_BITS;
        t0 += MLDSA_D;
    }
}

/* Decompose (algorithm 36) starts from x = w + gamma2 modulo q. Then w1 is 0 up to x = 2 gamma2,
 * and rises every 2 gamma2 from there: the first step is one longer than the rest, which is the
 * standard's case of q - 1. A reciprocal that is a little too small gives just these steps.
 * 2 gamma2 is STEP * 2^STEP_SHIFT, and the product stays within 32 bits. */
#define STEP_SHIFT (MLDSA_W1_VALUES == 44 ? 11 : 9)
#define STEP (2 * MLDSA_GAMMA2 >> STEP_SHIFT)

SABER_INLINE uint32_t high_part(uint32_t x) {
    return ((x + (1U << STEP_SHIFT) - 1) >> STEP_SHIFT) * ((1U << 24) / STEP) >> 24;
}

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

SABER_NOINLINE uint32_t mldsa_respond(uint8_t packed[MLDSA_Z_BYTES], const mldsa_poly pairs,
                                      uint32_t digit, uint32_t bound) {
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

/* The high part changes where r0 + c t0 leaves (-gamma2, gamma2]; if w1 is 0, -gamma2 is inside. */
SABER_NOINLINE uint32_t mldsa_make_hint(mldsa_low *low, const mldsa_poly ct0) {
    uint32_t weight = 0, too_large = 0;
    for (size_t g = 0; g < MLDSA_GROUPS; g++, ct0 += MLDSA_GROUP) {
        const uint32_t nonzero = low->bits[g];
        uint32_t hint = 0;
        mldsa_group group;
        group_load(&group, low->packed + g * MLDSA_Z_BITS, MLDSA_Z_BITS);
        SABER_UNROLL
        for (unsigned n = 0; n < MLDSA_GROUP; n++) {
            const uint32_t shift = (uint32_t)ct0[n];
            const uint32_t x =
                MLDSA_GAMMA1 + MLDSA_GAMMA2 + shift - group_field(&group, MLDSA_Z_BITS, n);
            const uint32_t leaves = (2 * MLDSA_GAMMA2 - x) | (x - (nonzero >> n & 1));
            hint = value_barrier(hint | leaves >> 31 << n);
            if (MLDSA_TAU << (MLDSA_D - 1) >= MLDSA_GAMMA2) {
                too_large |= (MLDSA_GAMMA2 - 1 - shift) | (MLDSA_GAMMA2 - 1 + shift);
            }
        }
        low->bits[g] = (uint8_t)hint;
        hint -= hint >> 1 & 0x55;
        hint = (hint & 0x33) + (hint >> 2 & 0x33);
        weight += (hint & 15) + (hint >> 4);
    }
    return weight + (MLDSA_OMEGA + 1) * value_barrier(too_large >> 31);
}

/* UseHint (algorithm 40): moves each hinted coefficient to the middle of its new step. */
SABER_NOINLINE void mldsa_use_hint(uint8_t w1[MLDSA_W1_BYTES], mldsa_poly w,
                                   const uint8_t *positions, size_t count) {
    for (size_t n = 0; n < count; n++) {
        const uint32_t x = canonical(w[positions[n]] + MLDSA_GAMMA2);
        int32_t middle = (int32_t)high_part(x) * (2 * MLDSA_GAMMA2);
        middle += x > (uint32_t)middle + MLDSA_GAMMA2 ? 2 * MLDSA_GAMMA2 : -2 * MLDSA_GAMMA2;
        w[positions[n]] = middle == MLDSA_Q - 1 ? 0 : middle;
    }
    for (const int32_t *end = w + MLDSA_N; w != end; w += MLDSA_GROUP, w1 += MLDSA_W1_BITS) {
        uint32_t highs = 0;
        SABER_UNROLL
        for (unsigned n = 0; n < MLDSA_GROUP; n++) {
            group_append(w1, &highs, MLDSA_W1_BITS, n, high_part(canonical(w[n] + MLDSA_GAMMA2)));
        }
    }
}
