/* The arithmetic modulo q that a variant supplies. No kernel but mldsa_parse_uniform may branch on
 * its data. A transform has the standard's order (FIPS 204, algorithm 41), and is not reduced.
 *
 * A product carries a factor of the variant's own choice, the same in all of its kernels, which
 * the inverse removes. */
#ifndef MLDSA_ARITH_H
#define MLDSA_ARITH_H

#include "bytes.h"
#include "mldsa_params.h"

typedef int32_t mldsa_poly[MLDSA_N];

/* From (-q, q) to [0, q). With q hidden too, this is one product, and no chain of shifts. */
SABER_INLINE uint32_t canonical(int32_t value) {
    return (uint32_t)value + value_barrier(MLDSA_Q) * value_barrier((uint32_t)value >> 31);
}

/* From within 2^30 to within 3q/4. q is nearly 2^23, so rounding gives the multiple to take off. */
SABER_INLINE int32_t centred(int32_t value) {
    return value - ((value + (1 << 22)) >> 23) * MLDSA_Q;
}

/* in: |poly| <= q */
void mldsa_ntt(int32_t poly[MLDSA_N]);

/* Takes a product or a sum of them. It gives |poly| < 3q/4, so any coefficient that is below q/4
 * in truth comes out exactly. */
void mldsa_inverse_ntt(int32_t poly[MLDSA_N]);

/* The product of two transforms. `out` may be `a`. In every product, b is as mldsa_ntt left it. */
void mldsa_multiply(int32_t out[MLDSA_N], const int32_t a[MLDSA_N], const int32_t b[MLDSA_N]);

/* Keeps those of `count` three-byte candidates that are below q, and says how many (algorithm 14).
 * `count` is a positive multiple of 8. `in` is word-aligned, and may be the last three quarters of
 * out[0..count). */
size_t mldsa_parse_uniform(int32_t *out, const uint8_t *in, size_t count);

/* By rows alone: the sum of N products of adjacent transforms. All a but the last are of A. `out`
 * may be the first of them. */
void mldsa_dot4(int32_t out[MLDSA_N], const int32_t *a, const int32_t *b);
void mldsa_dot5(int32_t out[MLDSA_N], const int32_t *a, const int32_t *b);
void mldsa_dot6(int32_t out[MLDSA_N], const int32_t *a, const int32_t *b);
void mldsa_dot7(int32_t out[MLDSA_N], const int32_t *a, const int32_t *b);
void mldsa_dot8(int32_t out[MLDSA_N], const int32_t *a, const int32_t *b);

/* Adds `count` products, with a in [0, q), to sums of three bytes each, which are
 * signed and little-endian. `count` may be 0. A variant for hosts may define MLDSA_WITHOUT_SUMS
 * instead. */
void mldsa_multiply_add24(uint8_t *sums, const int32_t *a, const int32_t *b, size_t count);

#endif
