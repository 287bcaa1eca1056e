/* Negacyclic multiplication modulo 2^13, as a Toeplitz matrix (the secret) times a vector (the
 * public polynomial). Karatsuba's identity, transposed, splits it into three of half the size:
 *
 *     out0 += T1 (v0 - v1) + (T0 + T1) v1          | T1  T0 |
 *     out1 -= T1 (v0 - v1) - (T1 + T2) v0     T =  | T2  T1 |
 *
 * Every product is added straight to the sum, so nothing of double length exists.
 *
 * A matrix of size n is 2n unsigned bytes, with entry (i, j) at n + i - j. Vectors and sums are
 * 16-bit lanes, two a word, of which the low 13 bits count and the others may be anything. */
#ifndef SABER_KARATSUBA_H
#define SABER_KARATSUBA_H

#include <stddef.h>
#include <stdint.h>

#include "saber_small.h"

typedef union {
    uint16_t coefficients[SABER_N];
    uint32_t pairs[SABER_N / 2];
} saber_karatsuba_poly;

typedef struct {
    saber_karatsuba_poly vector;
    uint32_t matrix[SABER_N / 4]; /* of size 128 */
    uint32_t total;               /* of the vector's coefficients */
} saber_karatsuba_work;

/* sum += secret * work->vector, where the sum counts as zero if `first`. It is exact in as many
 * bits as the vector and its total are, up to 13. secret: all */
void saber_karatsuba_mac(saber_karatsuba_poly *sum, saber_karatsuba_work *work,
                         const saber_small *secret, int first);

/* The contracts of these stand above their assembly. */
uint32_t saber_karatsuba_unpack13(saber_karatsuba_poly *out, const void *in);
uint32_t saber_karatsuba_unpack10(saber_karatsuba_poly *out, const void *in);
void saber_karatsuba_128(uint32_t sum[64], uint32_t matrix[64], uint32_t vector[64]);
void saber_karatsuba_add(uint32_t *lanes, const uint32_t *other, size_t bytes);
void saber_karatsuba_subtract(uint32_t *lanes, const uint32_t *other, size_t bytes);

#endif
