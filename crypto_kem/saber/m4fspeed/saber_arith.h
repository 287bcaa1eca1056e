/* m4fspeed and m4fspeedstack: one 32-bit NTT, under strategies A, B and C (saber_arith_api.h). */
#ifndef SABER_ARITH_H
#define SABER_ARITH_H

#include "saber_m4fspeed_ntt.h"

#define ARITH_NAME "m4fspeed"

#if ARITH_STRATEGY == STRATEGY_D
#error "m4fspeed serves strategies A, B and C"
#endif

/* Under C, the public transform lies in the frame of m4fspeed_mac_halves. */
#define ARITH_STACK_BYTES (ARITH_SECRET_COMPACT ? 4 * SABER_N + 136 : 80)

#if ARITH_STRATEGY == STRATEGY_A && defined(ARITH_WHOLE_ROWS)

#define ARITH_HAS_INNER_PRODUCT
typedef uint32_t arith_work; /* unused: the scratch space lies in the sum */

#elif ARITH_SECRET_COMPACT

typedef union {
    uint8_t inbox[SABER_POLY_Q_BYTES]; /* until the public operand is transformed */
    int32_t half_secret[SABER_N / 2];  /* afterwards */
    uint16_t halfwords[SABER_N];       /* these two for a finished sum */
    uint8_t row[SABER_POLY_P_BYTES];
} arith_work;

#else

typedef struct {
    m4fspeed_transform operand; /* the public one; under B, then the product */
    uint8_t inbox[SABER_POLY_Q_BYTES];
} arith_work;

#endif

SABER_INLINE void m4fspeed_transform_packed(m4fspeed_transform *out, const uint8_t *packed,
                                            unsigned bits) {
    if (bits == SABER_EQ) {
        saber_m4fspeed_ntt_packed13(out->words, packed);
    } else {
        saber_m4fspeed_ntt_packed10(out->words, packed);
    }
}

SABER_INLINE void m4fspeed_take(m4fspeed_transform *out, saber_source *source, uint8_t *inbox) {
    const uint8_t *packed = source_take(source, inbox, SABER_N);
    m4fspeed_transform_packed(out, packed, source->bits);
}

#if !ARITH_SECRET_COMPACT

typedef m4fspeed_transform arith_secret;

SABER_INLINE void arith_secret_from_small(arith_secret *out, const saber_small *small,
                                          arith_work *work) {
    (void)work;
    saber_m4fspeed_ntt_small(out->words, small);
}

#endif

#if ARITH_SUM_MOD_Q
#include "saber_m4fspeed_sum_mod_q.h"
#else
#include "saber_m4fspeed_sum_transformed.h"
#endif

#endif
