/* Numbers as `count` 32-bit words, lowest first. All runs in constant time, on every core. */
#ifndef BIGMOD_WORDS_H
#define BIGMOD_WORDS_H

#include "bytes.h"

/* The most stack that a function below takes. */
#define BIGMOD_WORDS_STACK_BYTES 128

/* a * b + c + d, which always fits. Without the DSP extension, a long multiply ends early on small
 * operands, or is a helper that may branch; so there it is made of four short ones. */
SABER_INLINE uint64_t bigmod_multiply_add(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
#if SABER_CORTEX_M && !defined(__ARM_FEATURE_DSP)
    const uint32_t a0 = a & 0xffff, a1 = a >> 16, b0 = b & 0xffff, b1 = b >> 16;
    const uint32_t low = a0 * b0 + (c & 0xffff) + (d & 0xffff);
    const uint32_t middle = a1 * b0 + (low >> 16) + (c >> 16);
    const uint32_t other = a0 * b1 + (middle & 0xffff) + (d >> 16);
    const uint32_t high = a1 * b1 + (middle >> 16) + (other >> 16);
    return (uint64_t)high << 32 | other << 16 | (low & 0xffff);
#else
    return (uint64_t)a * b + c + d;
#endif
}

/* All ones if `word` is zero, and else zero. */
SABER_INLINE uint32_t bigmod_zero_mask(uint32_t word) {
    return value_barrier((value_barrier(word | (0U - word)) >> 31) - 1);
}

/* From and to a big-endian string of 4 * count bytes. */
void bigmod_read(uint32_t *out, const uint8_t *in, size_t count);
void bigmod_write(uint8_t *out, const uint32_t *in, size_t count);

void bigmod_set(uint32_t *out, uint32_t value, size_t count);

/* x += y & mask, and x -= y & mask. They return the carry or the borrow; `y` may be `x`. */
uint32_t bigmod_add(uint32_t *x, const uint32_t *y, uint32_t mask, size_t count);
uint32_t bigmod_subtract(uint32_t *x, const uint32_t *y, uint32_t mask, size_t count);

/* x += y * factor. Returns the word above x. */
uint32_t bigmod_add_multiple(uint32_t *x, const uint32_t *y, uint32_t factor, size_t count);

/* 1 if x < y, and else 0. */
uint32_t bigmod_less(const uint32_t *x, const uint32_t *y, size_t count);

/* Brings a number below 2n, whose bit above the words is `top`, below n. */
void bigmod_reduce_once(uint32_t *x, uint32_t top, const uint32_t *n, size_t count);

/* Shifts x, which is not zero, up until its top bit is set. */
void bigmod_normalise(uint32_t *x, size_t count);

/* top * 2^bits / (limit + 1), rounded down, for a top that is at most the limit. */
uint32_t bigmod_fraction(uint32_t top, uint32_t limit, size_t bits);

/* x = x * 2^distance modulo m, for an x below m, whose top bit is set. */
void bigmod_shift_modulo(uint32_t *x, size_t distance, const uint32_t *m, size_t count);

/* -1/n modulo 2^(32 * count) for an odd n, by Hensel lifting. */
void bigmod_negated_inverse(uint32_t *out, const uint32_t *n, size_t count);

#endif
