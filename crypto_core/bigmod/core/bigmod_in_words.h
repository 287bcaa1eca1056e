/* For multipliers whose values are plain words, anywhere below R = 2^BIGMOD_BITS. */
#ifndef BIGMOD_IN_WORDS_H
#define BIGMOD_IN_WORDS_H

#include "bigmod_params.h"
#include "bytes.h"

#define ARITH_R_BITS BIGMOD_BITS

typedef struct {
    uint32_t words[BIGMOD_WORDS];
} arith_value;

SABER_INLINE void arith_load(arith_value *out, const uint32_t *words) {
    saber_copy((uint8_t *)out, (const uint8_t *)words, BIGMOD_BYTES);
}

SABER_INLINE uint32_t arith_store(uint32_t *words, const arith_value *a) {
    saber_copy((uint8_t *)words, (const uint8_t *)a, BIGMOD_BYTES);
    return 0;
}

#endif
