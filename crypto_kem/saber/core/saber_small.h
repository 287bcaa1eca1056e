/* A secret polynomial in four bits a coefficient: the form in which the core hands secrets to the
 * arithmetic, whether they were sampled or read from a key. */
#ifndef SABER_SMALL_H
#define SABER_SMALL_H

#include <stdint.h>

#include "saber_params.h"
#include "target.h"

/* Byte i holds coefficient i in its low nibble and coefficient i + 128 in its high one, each in
 * two's complement and within [-mu/2, mu/2]. The first layer of an NTT pairs just those. */
typedef union {
    uint8_t bytes[SABER_N / 2];
    uint32_t words[SABER_N / 8];
} saber_small;

/* The coefficient in the low four bits of `nibble`, modulo 2^32. */
SABER_INLINE uint32_t small_coefficient(uint32_t nibble) {
    return ((nibble & 15) ^ 8) - 8;
}

#ifdef SABER_RANK

#define small_from_coins SABER_NAME(small_from_coins)
#define small_from_key SABER_NAME(small_from_key)
#define small_to_key SABER_NAME(small_to_key)

/* Samples the centred binomial distribution. */
void small_from_coins(saber_small *out, const uint8_t coins[SABER_COIN_BYTES]);

/* Reads 13-bit coefficients. Returns zero exactly if all are in range; if not, `out` is garbage. */
uint32_t small_from_key(saber_small *out, const uint8_t in[SABER_POLY_Q_BYTES]);

void small_to_key(uint8_t out[SABER_POLY_Q_BYTES], const saber_small *in);

#endif

#endif
