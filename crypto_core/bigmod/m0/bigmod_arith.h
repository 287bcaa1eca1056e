/* m0: Montgomery's product on MULS, in blocks of five 14-bit limbs. bigmod_ring.h has the contract,
 * and bigmod_muls.S that of the kernel. */
#ifndef BIGMOD_ARITH_H
#define BIGMOD_ARITH_H

#define MULS_BLOCKS ((BIGMOD_BITS + 2 + 69) / 70)

#define ARITH_TAG 5
#define ARITH_LIMB_BITS 14
#define ARITH_LIMBS (5 * MULS_BLOCKS)
#define ARITH_WINDOW_BITS 3
#define ARITH_STACK_BYTES 88

#include "bigmod_in_limbs.h"
#include "bigmod_words.h"

typedef struct {
    bigmod_limb negated_inverse, limbs[ARITH_LIMBS];
} arith_modulus;

typedef struct {
    bigmod_limb quotient[ARITH_LIMBS];
} arith_work;

void bigmod_muls_montgomery(void *r, const void *a, const void *b, const void *modulus, void *m,
                            size_t blocks);

SABER_INLINE void arith_prepare(arith_modulus *modulus, const uint32_t *n, arith_work *work) {
    (void)work;
    limbs_of_modulus(&modulus->negated_inverse, modulus->limbs, n);
}

SABER_INLINE void arith_multiply(arith_value *r, const arith_value *a, const arith_value *b,
                                 const uint32_t *n, const arith_modulus *modulus,
                                 arith_work *work) {
    (void)n;
    bigmod_muls_montgomery(r, a, b, modulus, work, MULS_BLOCKS);
}

SABER_INLINE void arith_square(arith_value *r, const arith_value *a, const uint32_t *n,
                               const arith_modulus *modulus, arith_work *work) {
    arith_multiply(r, a, a, n, modulus, work);
}

#endif
