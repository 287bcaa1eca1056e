/* m4fspeed and m4fspeedstack: one 32-bit NTT, under strategies A, B and C; see arith_api.h. */
#ifndef SABER_ARITH_H
#define SABER_ARITH_H

#include "m4fspeed_ntt.h"

#if ARITH_STRATEGY == STRATEGY_D
#error "m4fspeed serves strategies A, B and C"
#endif

#define ARITH_STACK_BYTES 80

typedef struct {
    int32_t words[SABER_N];
} m4fspeed_transform;

typedef struct {
    union {
        m4fspeed_transform transform;    /* of the public operand; under B, then the product */
        uint16_t coefficients[SABER_N];  /* a finished sum */
        uint8_t row[SABER_POLY_P_BYTES]; /* or a packed one */
    } poly;
    union {
        uint8_t inbox[SABER_POLY_Q_BYTES]; /* until the public operand is transformed */
#if ARITH_SECRET_COMPACT
        int32_t half_secret[SABER_N / 2]; /* afterwards */
#endif
    } spare;
} arith_work;

SABER_INLINE void m4fspeed_take(m4fspeed_transform *out, saber_source *source, arith_work *work) {
    const uint8_t *packed = source_take(source, work->spare.inbox, SABER_N);
    if (source->bits == SABER_EQ) {
        saber_m4fspeed_ntt_packed13(out->words, packed);
    } else {
        saber_m4fspeed_ntt_packed10(out->words, packed);
    }
}

SABER_INLINE void m4fspeed_mac(int32_t *total, int first, const int32_t *a, const int32_t *s,
                               size_t start, size_t count) {
    if (first) {
        saber_m4fspeed_multiply(total + start, a + start, s, start, count);
    } else {
        saber_m4fspeed_multiply_add(total + start, a + start, s, start, count);
    }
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

typedef union {
    uint16_t coefficients[SABER_N];
    uint32_t word_aligned;
} arith_acc;

SABER_INLINE void arith_mac(arith_acc *acc, int first, saber_source *source,
                            const arith_secret *secret, arith_work *work) {
    int32_t *product = work->poly.transform.words;
    m4fspeed_take(&work->poly.transform, source, work);
    saber_m4fspeed_multiply(product, product, secret->words, 0, SABER_N);
    saber_m4fspeed_inverse_begin(product);
    if (first) {
        saber_m4fspeed_inverse_store(acc->coefficients, product);
    } else {
        saber_m4fspeed_inverse_add(acc->coefficients, product);
    }
}

SABER_INLINE uint16_t *arith_finish(arith_acc *acc, arith_work *work) {
    (void)work;
    return acc->coefficients;
}

#else

typedef m4fspeed_transform arith_acc;

SABER_INLINE void arith_mac(arith_acc *acc, int first, saber_source *source,
                            const arith_secret *secret, arith_work *work) {
    const int32_t *a = work->poly.transform.words;
    m4fspeed_take(&work->poly.transform, source, work);
#if ARITH_SECRET_COMPACT
    for (unsigned half = 0; half < 2; half++) {
        int32_t *s = work->spare.half_secret;
        saber_m4fspeed_ntt_small_half(s, secret, half);
        m4fspeed_mac(acc->words, first, a, s, half * SABER_N / 2, SABER_N / 2);
    }
#else
    m4fspeed_mac(acc->words, first, a, secret->words, 0, SABER_N);
#endif
}

SABER_INLINE uint16_t *arith_finish(arith_acc *acc, arith_work *work) {
    saber_m4fspeed_inverse_begin(acc->words);
    saber_m4fspeed_inverse_store(work->poly.coefficients, acc->words);
    return work->poly.coefficients;
}

#define ARITH_HAS_FINISH_ROW
SABER_INLINE const uint8_t *arith_finish_row(arith_acc *acc, arith_work *work) {
    saber_m4fspeed_inverse_begin(acc->words);
    saber_m4fspeed_inverse_row(work->poly.row, acc->words);
    return work->poly.row;
}

#endif

#if ARITH_STRATEGY == STRATEGY_A

#define ARITH_HAS_PUBLIC
typedef m4fspeed_transform arith_public;

SABER_INLINE void arith_public_from_source(arith_public *out, saber_source *source,
                                           arith_work *work) {
    m4fspeed_take(out, source, work);
}

SABER_INLINE void arith_dot(arith_acc *acc, const arith_public row[SABER_RANK], unsigned bits,
                            const arith_secret secrets[SABER_RANK], arith_work *work) {
    (void)bits;
    (void)work;
    for (size_t j = 0; j < SABER_RANK; j++) {
        m4fspeed_mac(acc->words, j == 0, row[j].words, secrets[j].words, 0, SABER_N);
    }
}

#endif

#endif
