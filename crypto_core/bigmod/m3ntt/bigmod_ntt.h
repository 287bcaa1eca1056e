/* Montgomery's product by transforms modulo 12289 and 65537, on signed 11-bit limbs, for 2048 and
 * 4096 bits. bigmod_ring.h has the contract. */
#ifndef BIGMOD_NTT_H
#define BIGMOD_NTT_H

#include "bigmod_ntt_kernels.h"

/* The parts of a cyclic product, and so also of a negacyclic one. */
#define NTT_PARTS (BIGMOD_BITS / 2048)

#define ARITH_TAG 4
#define ARITH_SIGNED
#define ARITH_LIMB_BITS 11
#define ARITH_LIMBS (NTT_PARTS * NTT_PART_WORDS)
#define ARITH_WINDOW_BITS (BIGMOD_BITS == 2048 ? 5 : 4)
#define ARITH_STACK_BYTES 192

#include "bigmod_in_limbs.h"

/* Transforms: -1 / n modulo R in all parts, and n in the cyclic ones. */
typedef struct {
    int32_t negated_inverse[2][ARITH_LIMBS], n[ARITH_LIMBS];
} arith_modulus;

typedef union {
    int32_t coefficients[ARITH_LIMBS];
    uint32_t words[ARITH_R_BITS / 32];
    bigmod_limb limbs[ARITH_LIMBS];
} ntt_buffer;

typedef struct {
    ntt_piece pieces[NTT_PARTS];
    ntt_buffer first, second;
} arith_work;

#define ntt_prepare BIGMOD_NAME(ntt_prepare)
#define ntt_multiply BIGMOD_NAME(ntt_multiply)

void ntt_prepare(arith_modulus *modulus, const uint32_t *n, arith_work *work);

/* Squares `a` where `b` is null. */
void ntt_multiply(arith_value *r, const arith_value *a, const arith_value *b,
                  const arith_modulus *modulus, arith_work *work);

SABER_INLINE void arith_prepare(arith_modulus *modulus, const uint32_t *n, arith_work *work) {
    ntt_prepare(modulus, n, work);
}

SABER_INLINE void arith_multiply(arith_value *r, const arith_value *a, const arith_value *b,
                                 const uint32_t *n, const arith_modulus *modulus,
                                 arith_work *work) {
    (void)n;
    ntt_multiply(r, a, b, modulus, work);
}

SABER_INLINE void arith_square(arith_value *r, const arith_value *a, const uint32_t *n,
                               const arith_modulus *modulus, arith_work *work) {
    arith_multiply(r, a, NULL, n, modulus, work);
}

#endif
