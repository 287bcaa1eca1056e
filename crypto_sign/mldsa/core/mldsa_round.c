/* The passes of mldsa_round.h, but for those of mldsa_attempt.c. */
#include "mldsa_round.h"

#include "mldsa_group.h"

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

/* The high part changes where r0 + c t0 leaves (-gamma2, gamma2]; if w1 is 0, -gamma2 is inside. */
uint32_t mldsa_make_hint(mldsa_low *low, const mldsa_poly ct0) {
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

SABER_NOINLINE void mldsa_use_hint(uint8_t w1[MLDSA_W1_BYTES], mldsa_poly w,
                                   const uint8_t *positions, size_t count) {
    move_hinted(w, positions, count);
    for (const int32_t *end = w + MLDSA_N; w != end; w += MLDSA_GROUP, w1 += MLDSA_W1_BITS) {
        uint32_t highs = 0;
        SABER_UNROLL
        for (unsigned n = 0; n < MLDSA_GROUP; n++) {
            group_append(w1, &highs, MLDSA_W1_BITS, n, high_part(canonical(w[n] + MLDSA_GAMMA2)));
        }
    }
}
