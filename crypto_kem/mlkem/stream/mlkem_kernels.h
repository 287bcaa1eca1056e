/* The arithmetic of a variant that streams. Each kernel's source states its bounds.
 *
 * A polynomial is 256 signed halfwords, aligned to 4, in the standard's order; any value stands for
 * its residue. A small polynomial is 128 bytes, aligned to 4: a nibble for each coefficient, lowest
 * first, which holds it plus eta. Other byte strings lie at any address.
 *
 * The variant's mlkem_variant.h defines MLKEM_KERNEL_STACK_BYTES, the most that a kernel takes in
 * an optimised build, and MLKEM_PRODUCT_FACTOR, which all products carry modulo q. */
#ifndef MLKEM_KERNELS_H
#define MLKEM_KERNELS_H

#include <stdint.h>

#include "mlkem_params.h"
#include "mlkem_variant.h"

typedef union {
    int16_t values[MLKEM_N];
    uint32_t words[MLKEM_N / 2];
} mlkem_poly;

typedef union {
    uint8_t nibbles[MLKEM_N / 2];
    uint32_t words[MLKEM_N / 8];
} mlkem_small;

/* Algorithm 9: of values in [0, q), or as far as the kernel states; and of a small polynomial. */
void mlkem_ntt(int16_t *poly);
void mlkem_ntt_small(int16_t *out, const uint8_t *small, unsigned eta);

/* Algorithm 10, of a sum of products. It takes their factor off. */
void mlkem_inverse(int16_t *poly);

/* Divides by the products' factor, so that products with the result are exact. */
void mlkem_unscale(int16_t *poly);

/* Algorithm 11 on `count` values, which start at number `first` of their polynomials. Both are
 * multiples of 8, and count is not 0. */
void mlkem_multiply(int16_t *sum, const int16_t *a, const int16_t *s, size_t count, size_t first);
void mlkem_multiply_add(int16_t *sum, const int16_t *a, const int16_t *s, size_t count,
                        size_t first);

/* The sum of 2, 3 or 4 products of a polynomial at 12 bits and a transformed one. */
void mlkem_dot2(int16_t *out, const uint8_t *packed, const mlkem_poly *s);
void mlkem_dot3(int16_t *out, const uint8_t *packed, const mlkem_poly *s);
void mlkem_dot4(int16_t *out, const uint8_t *packed, const mlkem_poly *s);

/* Appends to `out` those 12-bit values of `in` that are below q, and says how many. `size` is a
 * positive multiple of 24, and `in` is aligned to 4. The output may run into input that has been
 * read. For public data alone. */
size_t mlkem_keep_below_q(int16_t *out, const uint8_t *in, size_t size);

/* Nonzero exactly if some 12-bit value is q or more. `size` is a positive multiple of 24. */
uint32_t mlkem_beyond_q(const uint8_t *in, size_t size);

/* ByteEncode12 of the residues. */
void mlkem_encode12(uint8_t *out, const int16_t *poly);

/* ByteEncode of Compress of poly + small, whose eta is 2. `out` may be poly. */
void mlkem_compress4(uint8_t *out, const int16_t *poly, const uint8_t *small);
void mlkem_compress5(uint8_t *out, const int16_t *poly, const uint8_t *small);
void mlkem_compress10(uint8_t *out, const int16_t *poly, const uint8_t *small);
void mlkem_compress11(uint8_t *out, const int16_t *poly, const uint8_t *small);

/* The same at one bit, without a small polynomial. */
void mlkem_compress1(uint8_t *out, const int16_t *poly);

/* Decompress of ByteDecode: stored, added or subtracted. */
void mlkem_decompress10(int16_t *poly, const uint8_t *in);
void mlkem_decompress11(int16_t *poly, const uint8_t *in);
void mlkem_decompress_add1(int16_t *poly, const uint8_t *in);
void mlkem_decompress_subtract4(int16_t *poly, const uint8_t *in);
void mlkem_decompress_subtract5(int16_t *poly, const uint8_t *in);

#endif
