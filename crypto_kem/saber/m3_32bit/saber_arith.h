/* m3_32bit: one complete 32-bit NTT. Strategy A; see saber_arith_api.h. */
#ifndef SABER_ARITH_H
#define SABER_ARITH_H

#include "saber_m3_32bit.h"

#define ARITH_NAME "m3_32bit"

#if ARITH_STRATEGY != STRATEGY_A
#error "m3_32bit serves strategy A alone"
#endif

#define ARITH_STACK_BYTES 48
#define ARITH_HAS_PUBLIC

typedef saber_ntt32 arith_public, arith_secret, arith_acc;

typedef union {
    struct { /* while multiplying */
        arith_public poly;
        uint8_t inbox[SABER_POLY_Q_BYTES];
    } operand;
    uint16_t coefficients[SABER_N]; /* afterwards */
} arith_work;

SABER_INLINE void arith_secret_from_small(arith_secret *out, const saber_small *in,
                                          arith_work *work) {
    (void)work;
    ntt32_from_small(out, in);
}

SABER_INLINE void arith_public_from_source(arith_public *out, saber_source *source,
                                           arith_work *work) {
    ntt32_from_public(out, source_take(source, work->operand.inbox, SABER_N), source->bits);
}

SABER_INLINE void arith_mac(arith_acc *acc, int first, saber_source *source,
                            const arith_secret *secret, arith_work *work) {
    arith_public_from_source(&work->operand.poly, source, work);
    ntt32_mac(acc, first, &work->operand.poly, secret);
}

SABER_INLINE void arith_dot(arith_acc *acc, const arith_public a[SABER_RANK], unsigned bits,
                            const arith_secret s[SABER_RANK], arith_work *work) {
    (void)bits;
    (void)work;
    for (size_t j = 0; j < SABER_RANK; j++) {
        ntt32_mac(acc, j == 0, &a[j], &s[j]);
    }
}

SABER_INLINE uint16_t *arith_finish(arith_acc *acc, arith_work *work) {
    saber_m3_32_intt(work->coefficients, acc);
    return work->coefficients;
}

#endif
