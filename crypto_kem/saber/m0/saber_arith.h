/* m0: one in-place Karatsuba product at a time. Strategy D; see saber_arith_api.h. */
#ifndef SABER_ARITH_H
#define SABER_ARITH_H

#include "saber_karatsuba.h"

#define ARITH_NAME "m0"

#if ARITH_STRATEGY != STRATEGY_D
#error "m0 has no transform domain: it serves strategy D alone"
#endif

#define ARITH_STACK_BYTES 288

typedef saber_karatsuba_poly arith_acc;

typedef union {
    saber_karatsuba_work product;
    /* The inbox is the end of these: unpacking, which starts at the front, never catches up. */
    uint8_t bytes[sizeof(saber_karatsuba_work)];
} arith_work;

SABER_INLINE void arith_mac(arith_acc *acc, int first, saber_source *source,
                            const arith_secret *secret, arith_work *work) {
    saber_karatsuba_poly *vector = &work->product.vector;
    uint8_t *inbox = work->bytes + sizeof work->bytes - SABER_POLY_Q_BYTES;
    const uint8_t *packed = source_take(source, inbox, SABER_N);
    if ((uintptr_t)packed % 4 != 0) {
        saber_copy(inbox, packed, (size_t)SABER_N / 8 * source->bits);
        packed = inbox;
    }
    work->product.total = source->bits == SABER_EQ ? saber_karatsuba_unpack13(vector, packed)
                                                   : saber_karatsuba_unpack10(vector, packed);
    saber_karatsuba_mac(acc, &work->product, secret, first);
}

SABER_INLINE uint16_t *arith_finish(arith_acc *acc, arith_work *work) {
    (void)work;
    return acc->coefficients;
}

#endif
