/* Rounding, and the tests of a signing attempt (FIPS 204, section 7.4), each in one pass with its
 * packing. Polynomials come from the inverse transform, so they lie within 3q/4. */
#ifndef MLDSA_ROUND_H
#define MLDSA_ROUND_H

#include "mldsa_unpack.h"

#define mldsa_power2round MLDSA_NAME(power2round)
#define mldsa_decompose MLDSA_NAME(decompose)
#define mldsa_respond MLDSA_NAME(respond)
#define mldsa_make_hint MLDSA_NAME(make_hint)
#define mldsa_use_hint MLDSA_NAME(use_hint)

/* Decompose (algorithm 36) starts from x = w + gamma2 modulo q. Then w1 is 0 up to x = 2 gamma2,
 * and rises every 2 gamma2 from there: the first step is one longer than the rest, which is the
 * standard's case of q - 1. A reciprocal that is a little too small gives just these steps.
 * 2 gamma2 is MLDSA_STEP * 2^MLDSA_STEP_SHIFT, and the product stays within 32 bits. */
#define MLDSA_STEP_SHIFT (MLDSA_W1_VALUES == 44 ? 11 : 9)
#define MLDSA_STEP (2 * MLDSA_GAMMA2 >> MLDSA_STEP_SHIFT)

SABER_INLINE uint32_t high_part(uint32_t x) {
    return ((x + (1U << MLDSA_STEP_SHIFT) - 1) >> MLDSA_STEP_SHIFT) * ((1U << 24) / MLDSA_STEP) >>
           24;
}

/* UseHint (algorithm 40): moves each hinted coefficient to the middle of its new step. */
SABER_INLINE void move_hinted(mldsa_poly w, const uint8_t *positions, size_t count) {
    for (size_t n = 0; n < count; n++) {
        const uint32_t x = canonical(w[positions[n]] + MLDSA_GAMMA2);
        int32_t middle = (int32_t)high_part(x) * (2 * MLDSA_GAMMA2);
        middle += x > (uint32_t)middle + MLDSA_GAMMA2 ? 2 * MLDSA_GAMMA2 : -2 * MLDSA_GAMMA2;
        w[positions[n]] = middle == MLDSA_Q - 1 ? 0 : middle;
    }
}

/* What signing keeps of a polynomial of w. */
typedef struct {
    uint8_t packed[MLDSA_Z_BYTES]; /* w0 and then r0, in the format of z */
    uint8_t bits[MLDSA_N / 8];     /* where w1 is not zero, and then the hint */
} mldsa_low;

/* Splits t = product + s2. `t0` may be the start of `product`. */
void mldsa_power2round(uint8_t t1[MLDSA_T1_BYTES], uint8_t t0[MLDSA_T0_BYTES],
                       const mldsa_poly product, const uint8_t s2[MLDSA_S_BYTES]);

void mldsa_decompose(uint8_t w1[MLDSA_W1_BYTES], mldsa_low *low, const mldsa_poly w);

/* Names digit 0 or 1 of a pair (mldsa_params.h): this factor moves it to the top of a word. */
#define MLDSA_DIGIT(n) (1U << (32 - MLDSA_DIGIT_BITS * ((n) + 1)))

/* Subtracts a digit of `pairs` from a polynomial in the format of z, or adds it if `digit` is
 * negated. The result has its top bit set, and `packed` no meaning, unless all is below `bound`. */
SABER_NOINLINE uint32_t mldsa_respond(uint8_t packed[MLDSA_Z_BYTES], const mldsa_poly pairs,
                                      uint32_t digit, uint32_t bound);

/* Turns low->bits into the hint, and gives its weight; more than omega if |c t0| reaches gamma2. */
SABER_NOINLINE uint32_t mldsa_make_hint(mldsa_low *low, const mldsa_poly ct0);

/* Spoils `w`. The `count` positions of the hint are public, and differ from each other. */
void mldsa_use_hint(uint8_t w1[MLDSA_W1_BYTES], mldsa_poly w, const uint8_t *positions,
                    size_t count);

#endif
