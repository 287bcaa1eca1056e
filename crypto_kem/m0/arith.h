/* m0: one in-place Karatsuba product at a time. Strategy D; see arith_api.h. */
#ifndef SABER_ARITH_H
#define SABER_ARITH_H

#include "karatsuba.h"

#if ARITH_STRATEGY != STRATEGY_D
#error "m0 has no transform domain: it serves strategy D alone"
#endif

#define ARITH_STACK_BYTES 288

typedef saber_karatsuba_poly arith_acc;
typedef saber_karatsuba_work arith_work;

SABER_INLINE void arith_mac(arith_acc *acc, int first, saber_source *source,
                            const arith_secret *secret, arith_work *work) {
    /* The work's last bytes: unpacking, which starts at its first, never catches up with them. */
    uint8_t *inbox = (uint8_t *)(work + 1) - SABER_POLY_Q_BYTES;
    const uint8_t *packed = source_take(source, inbox, SABER_N);
    saber_unpack(work->vector.coefficients, packed, source->bits, SABER_N);
    saber_karatsuba_mac(acc, work, secret, first);
}

SABER_INLINE uint16_t *arith_finish(arith_acc *acc, arith_work *work) {
    (void)work;
    return acc->coefficients;
}

#endif
