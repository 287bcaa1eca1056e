/* The kernels of m3fast and their number representations. Each kernel's contract stands above its
 * code, and crypto_kem/saber/m3fast/README.md has the mathematics. All arithmetic wraps modulo
 * 2^32. */
#ifndef SABER_NUSSBAUMER_H
#define SABER_NUSSBAUMER_H

#include <stdint.h>

#include "saber_small.h"

#define NUSSBAUMER_RESIDUES 32
#define TOEPLITZ_RESIDUES 31 /* all but the first, which is zero in every secret */
#define TOEPLITZ_POINTS 7

/* A polynomial in natural order. Word i is c[2i] + 2^16 c[2i + 1], as an integer: a negative
 * c[2i] borrows from its neighbour. */
typedef union {
    uint32_t pairs[SABER_N / 2];
    uint16_t coefficients[SABER_N];
} saber_nussbaumer_poly;

/* Coefficient m + 8h of the value at y^(r + 8t) is at[m][4r + t][h]. */
typedef struct {
    uint32_t at[8][NUSSBAUMER_RESIDUES][2];
} saber_nussbaumer_residues;

/* For each residue and point, the first column of a negacyclic 4 x 4 matrix. */
typedef union {
    int16_t at[TOEPLITZ_RESIDUES][TOEPLITZ_POINTS][4];
    uint32_t word_aligned;
} saber_toeplitz_secret;

/* For each residue and point, a sum of such matrices times vectors. */
typedef struct {
    uint32_t at[TOEPLITZ_RESIDUES][TOEPLITZ_POINTS][4];
} saber_toeplitz_sum;

void saber_nussbaumer_unpack13(saber_nussbaumer_poly *out, const uint8_t in[SABER_POLY_Q_BYTES]);
void saber_nussbaumer_unpack10(saber_nussbaumer_poly *out, const uint8_t in[SABER_POLY_P_BYTES]);
void saber_nussbaumer_spread(saber_nussbaumer_poly out[2], const saber_small *in);

void saber_nussbaumer_forward(saber_nussbaumer_residues *out, const saber_nussbaumer_poly *even,
                              const saber_nussbaumer_poly *odd, uint32_t scratch[SABER_N]);
void saber_nussbaumer_inverse(saber_nussbaumer_poly *out, const saber_nussbaumer_residues *in,
                              uint32_t scratch[2 * SABER_N]);
const uint8_t *saber_nussbaumer_round(saber_nussbaumer_poly *poly);

void saber_toeplitz_matrices(saber_toeplitz_secret *out, const saber_nussbaumer_residues *in);
void saber_toeplitz_mul(saber_toeplitz_sum *sum, const saber_toeplitz_secret *matrices,
                        const saber_nussbaumer_residues *vectors);
void saber_toeplitz_mac(saber_toeplitz_sum *sum, const saber_toeplitz_secret *matrices,
                        const saber_nussbaumer_residues *vectors);
void saber_toeplitz_combine(saber_nussbaumer_residues *out, const saber_toeplitz_sum *sum);

#endif
