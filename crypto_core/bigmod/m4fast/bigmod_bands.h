/* Schoolbook products and Montgomery's reduction, by bands of four words. bigmod_ring.h has the
 * contract, and bigmod_bands.inc that of each kernel. */
#ifndef BIGMOD_BANDS_H
#define BIGMOD_BANDS_H

#include "bigmod_in_words.h"
#include "bigmod_words.h"

#if !defined(__ARM_FEATURE_DSP) && !defined(BIGMOD_PUBLIC_OPERANDS)
#error "without UMAAL, the time of the bands depends on their operands"
#endif

#define ARITH_TAG 2
#define ARITH_WINDOW_BITS 5
#define ARITH_STACK_BYTES 64
#define ARITH_HAS_BAND

typedef struct {
    uint32_t negated_inverse;
} arith_modulus;

typedef struct {
    uint32_t product[2 * BIGMOD_WORDS];
} arith_work;

void bigmod_bands_clear(uint32_t *t, size_t bytes);
void bigmod_bands_add_product(uint32_t *t, const uint32_t *a, const uint32_t *b, size_t bytes,
                              const uint32_t *b_end);
void bigmod_bands_square(uint32_t *t, const uint32_t *a, size_t bytes);
void bigmod_bands_reduce(uint32_t *t, const uint32_t *n, uint32_t inverse, size_t bytes);
uint32_t bigmod_bands_add_halves(uint32_t *r, const uint32_t *t, size_t bytes);
void bigmod_bands_subtract(uint32_t *r, const uint32_t *n, uint32_t mask, size_t bytes);

SABER_INLINE void arith_prepare(arith_modulus *modulus, const uint32_t *n, arith_work *work) {
    (void)work;
    bigmod_negated_inverse(&modulus->negated_inverse, n, 1);
}

/* t / R is below R + n, so n is subtracted if it reaches R. */
SABER_INLINE void bands_reduce(arith_value *r, uint32_t *t, const uint32_t *n,
                               const arith_modulus *modulus) {
    bigmod_bands_reduce(t, n, modulus->negated_inverse, BIGMOD_BYTES);
    const uint32_t reaches_r = bigmod_bands_add_halves(r->words, t, BIGMOD_BYTES);
#ifdef BIGMOD_PUBLIC_OPERANDS
    if (!reaches_r) {
        return;
    }
#endif
    bigmod_bands_subtract(r->words, n, reaches_r, BIGMOD_BYTES);
}

SABER_INLINE void arith_multiply(arith_value *r, const arith_value *a, const arith_value *b,
                                 const uint32_t *n, const arith_modulus *modulus,
                                 arith_work *work) {
    bigmod_bands_clear(work->product, BIGMOD_BYTES);
    bigmod_bands_add_product(work->product, a->words, b->words, BIGMOD_BYTES,
                             b->words + BIGMOD_WORDS);
    bands_reduce(r, work->product, n, modulus);
}

SABER_INLINE void arith_square(arith_value *r, const arith_value *a, const uint32_t *n,
                               const arith_modulus *modulus, arith_work *work) {
    bigmod_bands_clear(work->product, BIGMOD_BYTES);
    bigmod_bands_square(work->product, a->words, BIGMOD_BYTES);
    bands_reduce(r, work->product, n, modulus);
}

SABER_INLINE void arith_band(uint32_t *t, const uint32_t *x, const uint32_t factor[4]) {
    bigmod_bands_add_product(t, x, factor, BIGMOD_BYTES, factor + 4);
}

#endif
