/* Packed polynomials to coefficients (FIPS 204, algorithms 18 and 19). The bytes of y, z or t1 may
 * be the last ones of `out`. */
#ifndef MLDSA_UNPACK_H
#define MLDSA_UNPACK_H

#include "mldsa_arith.h"

#define mldsa_unpack_mask MLDSA_NAME(unpack_mask)
#define mldsa_unpack_response MLDSA_NAME(unpack_response)
#define mldsa_unpack_secret MLDSA_NAME(unpack_secret)
#define mldsa_unpack_pair MLDSA_NAME(unpack_pair)
#define mldsa_unpack_t0 MLDSA_NAME(unpack_t0)
#define mldsa_unpack_minus_t1 MLDSA_NAME(unpack_minus_t1)

SABER_INLINE uint8_t *last_bytes(mldsa_poly poly, size_t size) {
    return (uint8_t *)(poly + MLDSA_N) - size;
}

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

#endif
