/* m4fstack: the hybrid multi-moduli NTT, one product at a time. Strategy D (saber_arith_api.h). */
#ifndef SABER_ARITH_H
#define SABER_ARITH_H

#include "saber_hybrid.h"

#define ARITH_NAME "m4fstack"

#if ARITH_STRATEGY != STRATEGY_D
#error "m4fstack keeps nothing in the transform domain: it serves strategy D alone"
#endif

#define ARITH_STACK_BYTES HYBRID_STACK_BYTES

typedef saber_hybrid_sum arith_acc;
typedef saber_hybrid_work arith_work;

SABER_INLINE void arith_mac(arith_acc *acc, int first, saber_source *source,
                            const arith_secret *secret, arith_work *work) {
    work->request.bits = source->bits;
    work->request.first = (uint32_t)first;
    saber_hybrid_mac(acc, source_take(source, work->request.inbox, SABER_N), secret, work);
}

SABER_INLINE uint16_t *arith_finish(arith_acc *acc, arith_work *work) {
    (void)work;
    return acc->coefficients;
}

#endif
