/* Schoolbook products on MLA, in blocks of five signed 14-bit limbs. bigmod_ring.h has the
 * contract, and bigmod_mla.S that of each kernel. */
#ifndef BIGMOD_MLA_H
#define BIGMOD_MLA_H

#define MLA_BLOCKS ((BIGMOD_BITS + 2 + 69) / 70)

#define ARITH_TAG 3
#define ARITH_SIGNED
#define ARITH_LIMB_BITS 14
#define ARITH_LIMBS (5 * MLA_BLOCKS)
#define ARITH_WINDOW_BITS 5
#define ARITH_STACK_BYTES 80

#include "bigmod_in_limbs.h"
#include "bigmod_words.h"

typedef struct {
    bigmod_limb negated_inverse, limbs[ARITH_LIMBS];
} arith_modulus;

typedef struct {
    bigmod_limb product[2 * ARITH_LIMBS];
} arith_work;

void bigmod_mla_multiply(bigmod_limb *t, const void *a, const void *b, size_t blocks);
void bigmod_mla_square(bigmod_limb *t, const void *a, size_t blocks);
void bigmod_mla_reduce(bigmod_limb *t, const void *modulus, void *r, size_t blocks);

SABER_INLINE void arith_prepare(arith_modulus *modulus, const uint32_t *n, arith_work *work) {
    (void)work;
    limbs_of_modulus(&modulus->negated_inverse, modulus->limbs, n);
}

SABER_INLINE void arith_multiply(arith_value *r, const arith_value *a, const arith_value *b,
                                 const uint32_t *n, const arith_modulus *modulus,
                                 arith_work *work) {
    (void)n;
    bigmod_mla_multiply(work->product, a, b, MLA_BLOCKS);
    bigmod_mla_reduce(work->product, modulus, r, MLA_BLOCKS);
}

SABER_INLINE void arith_square(arith_value *r, const arith_value *a, const uint32_t *n,
                               const arith_modulus *modulus, arith_work *work) {
    (void)n;
    bigmod_mla_square(work->product, a, MLA_BLOCKS);
    bigmod_mla_reduce(work->product, modulus, r, MLA_BLOCKS);
}

#endif
