/* The arithmetic modulo q that a variant supplies. No kernel but mldsa_parse_uniform may branch on
 * its data. A transform has the standard's order (FIPS 204, algorithm 41), and is not reduced.
 *
 * A product carries a factor of the variant's own choice, the same in all of its kernels, which
 * the inverse removes. */
#ifndef MLDSA_ARITH_H
#define MLDSA_ARITH_H

#include <stddef.h>
#include <stdint.h>

#include "mldsa_params.h"

typedef int32_t mldsa_poly[MLDSA_N];

/* in: |poly| <= q */
void mldsa_ntt(int32_t poly[MLDSA_N]);

/* Takes a product or a sum of them. It gives |poly| < 3q/4, so any coefficient that is below q/4
 * in truth comes out exactly. */
void mldsa_inverse_ntt(int32_t poly[MLDSA_N]);

/* The product of two transforms. `out` may be `a`. */
void mldsa_multiply(int32_t out[MLDSA_N], const int32_t a[MLDSA_N], const int32_t b[MLDSA_N]);

/* Keeps those of `count` three-byte candidates that are below q, and says how many (algorithm 14).
 * `count` is a positive multiple of 8. `in` is word-aligned, and may be the last three quarters of
 * out[0..count). */
size_t mldsa_parse_uniform(int32_t *out, const uint8_t *in, size_t count);

/* By rows alone: the sum of N products of adjacent transforms. All a but the last are of A. */
void mldsa_dot4(int32_t out[MLDSA_N], const int32_t *a, const int32_t *b);
void mldsa_dot5(int32_t out[MLDSA_N], const int32_t *a, const int32_t *b);
void mldsa_dot6(int32_t out[MLDSA_N], const int32_t *a, const int32_t *b);
void mldsa_dot7(int32_t out[MLDSA_N], const int32_t *a, const int32_t *b);
void mldsa_dot8(int32_t out[MLDSA_N], const int32_t *a, const int32_t *b);

/* By columns alone: adds `count` products, with a in [0, q), to sums of three bytes each, which
 * are signed and little-endian. `count` may be 0. */
void mldsa_multiply_add24(uint8_t *sums, const int32_t *a, const int32_t *b, size_t count);

#endif
