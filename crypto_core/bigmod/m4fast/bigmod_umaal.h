/* Schoolbook products on UMAAL, and Montgomery's reduction by 128 bits at a time. bigmod_ring.h has
 * the contract, and bigmod_umaal.S that of each kernel. */
#ifndef BIGMOD_UMAAL_H
#define BIGMOD_UMAAL_H

#include "bigmod_in_words.h"
#include "bigmod_words.h"

#define ARITH_TAG 2
#define ARITH_WINDOW_BITS 5
#define ARITH_STACK_BYTES 64

typedef struct {
    uint32_t negated_inverse[4];
} arith_modulus;

typedef struct {
    uint32_t product[2 * BIGMOD_WORDS];
} arith_work;

void bigmod_umaal_multiply(uint32_t *t, const uint32_t *a, const uint32_t *b, size_t bytes);
void bigmod_umaal_square(uint32_t *t, const uint32_t *a, size_t bytes);
void bigmod_umaal_reduce(uint32_t *t, const uint32_t *n, const uint32_t inverse[4], size_t bytes);
void bigmod_umaal_finish(uint32_t *r, const uint32_t *t, const uint32_t *n, size_t bytes);

SABER_INLINE void arith_prepare(arith_modulus *modulus, const uint32_t *n, arith_work *work) {
    (void)work;
    bigmod_negated_inverse(modulus->negated_inverse, n, 4);
}

SABER_INLINE void arith_multiply(arith_value *r, const arith_value *a, const arith_value *b,
                                 const uint32_t *n, const arith_modulus *modulus,
                                 arith_work *work) {
    bigmod_umaal_multiply(work->product, a->words, b->words, BIGMOD_BYTES);
    bigmod_umaal_reduce(work->product, n, modulus->negated_inverse, BIGMOD_BYTES);
    bigmod_umaal_finish(r->words, work->product, n, BIGMOD_BYTES);
}

SABER_INLINE void arith_square(arith_value *r, const arith_value *a, const uint32_t *n,
                               const arith_modulus *modulus, arith_work *work) {
    bigmod_umaal_square(work->product, a->words, BIGMOD_BYTES);
    bigmod_umaal_reduce(work->product, n, modulus->negated_inverse, BIGMOD_BYTES);
    bigmod_umaal_finish(r->words, work->product, n, BIGMOD_BYTES);
}

#endif
