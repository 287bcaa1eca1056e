/* ref: the schoolbook product, reduced a word at a time. bigmod_ring.h has the contract. */
#ifndef BIGMOD_ARITH_H
#define BIGMOD_ARITH_H

#include "bigmod_in_words.h"
#include "bigmod_words.h"

#define ARITH_TAG 1
#define ARITH_WINDOW_BITS 4
#define ARITH_STACK_BYTES BIGMOD_WORDS_STACK_BYTES

typedef struct {
    uint32_t negated_inverse;
} arith_modulus;

typedef struct {
    uint32_t product[2 * BIGMOD_WORDS];
} arith_work;

SABER_INLINE void arith_prepare(arith_modulus *modulus, const uint32_t *n, arith_work *work) {
    (void)work;
    bigmod_negated_inverse(&modulus->negated_inverse, n, 1);
}

SABER_INLINE void arith_multiply(arith_value *r, const arith_value *a, const arith_value *b,
                                 const uint32_t *n, const arith_modulus *modulus,
                                 arith_work *work) {
    uint32_t *low = work->product, *high = low + BIGMOD_WORDS;

    bigmod_set(low, 0, BIGMOD_WORDS);
    for (size_t i = 0; i < BIGMOD_WORDS; i++) {
        high[i] = bigmod_add_multiple(low + i, a->words, b->words[i], BIGMOD_WORDS);
    }
    for (size_t i = 0; i < BIGMOD_WORDS; i++) { /* each carry waits in the word that was cleared */
        low[i] = bigmod_add_multiple(low + i, n, low[i] * modulus->negated_inverse, BIGMOD_WORDS);
    }
    const uint32_t beyond_r = bigmod_add(high, low, ~0U, BIGMOD_WORDS);
    (void)bigmod_subtract(high, n, 0U - beyond_r, BIGMOD_WORDS);
    arith_load(r, high);
}

SABER_INLINE void arith_square(arith_value *r, const arith_value *a, const uint32_t *n,
                               const arith_modulus *modulus, arith_work *work) {
    arith_multiply(r, a, a, n, modulus, work);
}

#endif
