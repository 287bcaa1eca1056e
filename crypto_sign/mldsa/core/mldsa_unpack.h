/* Packed polynomials to coefficients (FIPS 204, algorithms 18 and 19). */
#ifndef MLDSA_UNPACK_H
#define MLDSA_UNPACK_H

#include "mldsa_arith.h"

#define mldsa_unpack_mask MLDSA_NAME(unpack_mask)
#define mldsa_unpack_response MLDSA_NAME(unpack_response)
#define mldsa_unpack_secret MLDSA_NAME(unpack_secret)
#define mldsa_unpack_pair MLDSA_NAME(unpack_pair)
#define mldsa_unpack_t0 MLDSA_NAME(unpack_t0)
#define mldsa_unpack_minus_t1 MLDSA_NAME(unpack_minus_t1)
#define mldsa_unpack_sums MLDSA_NAME(unpack_sums)
#define mldsa_pack_sums MLDSA_NAME(pack_sums)

/* A product of the challenge and a secret is within beta, below 2^8. So two secrets can share one
 * polynomial as digits of nine bits, and one transform multiplies both. */
#define MLDSA_DIGIT_BITS 9

#define MLDSA_SUM_BITS 24
#define MLDSA_SUM_BYTES MLDSA_POLY_BYTES(MLDSA_SUM_BITS)

void mldsa_unpack_mask(mldsa_poly out, const uint8_t in[MLDSA_Z_BYTES]);

/* The same for z. The result has its top bit set unless |z| < gamma1 - beta. */
uint32_t mldsa_unpack_response(mldsa_poly out, const uint8_t in[MLDSA_Z_BYTES]);

void mldsa_unpack_secret(mldsa_poly out, const uint8_t in[MLDSA_S_BYTES]);

/* low + 2^9 high */
void mldsa_unpack_pair(mldsa_poly out, const uint8_t low[MLDSA_S_BYTES],
                       const uint8_t high[MLDSA_S_BYTES]);

void mldsa_unpack_t0(mldsa_poly out, const uint8_t in[MLDSA_T0_BYTES]);

/* -2^d t1 */
void mldsa_unpack_minus_t1(mldsa_poly out, const uint8_t in[MLDSA_T1_BYTES]);

/* The sums of mldsa_multiply_add24. Packing may be in place. */
void mldsa_unpack_sums(mldsa_poly out, const uint8_t in[MLDSA_SUM_BYTES]);
void mldsa_pack_sums(uint8_t out[MLDSA_SUM_BYTES], const mldsa_poly in);

#endif
