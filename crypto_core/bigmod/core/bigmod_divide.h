/* Long division by a public modulus. Its time depends on all its operands. */
#ifndef BIGMOD_DIVIDE_H
#define BIGMOD_DIVIDE_H

#include "bigmod_words.h"

/* A divisor m whose top bit is set, in `count` words. */
typedef struct {
    const uint32_t *negated; /* 2^(32 * count) - m */
    size_t count;
    uint32_t reciprocal; /* 2^64 / (its top word + 1) - 2^32 */
} bigmod_divisor;

/* Whether x < y. */
int bigmod_public_less(const uint32_t *x, const uint32_t *y, size_t count);

/* Makes a divisor of m, which is negated in place. Its lowest word is not zero. */
void bigmod_open_divisor(bigmod_divisor *divisor, uint32_t *m, size_t count);

/* For a t of count + 4 words that is below m * 2^128: t / m, or once in 2^30 cases one less. */
void bigmod_estimate_quotient(uint32_t quotient[4], const uint32_t *t,
                              const bigmod_divisor *divisor);

/* Brings a number below 2m, whose word above the others is `top`, below m. */
void bigmod_settle(uint32_t *t, uint32_t top, const bigmod_divisor *divisor);

#endif
