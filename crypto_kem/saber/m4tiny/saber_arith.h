/* m4tiny: the public polynomial is multiplied a chunk at a time, as the sponge gives it, and is
 * never whole in memory. Strategy D; see saber_arith_api.h. */
#ifndef SABER_ARITH_H
#define SABER_ARITH_H

#include "saber_schoolbook.h"

#define ARITH_NAME "m4tiny"

#if ARITH_STRATEGY != STRATEGY_D
#error "m4tiny has no transform domain: it serves strategy D alone"
#endif

#define ARITH_STACK_BYTES SCHOOLBOOK_STACK_BYTES

typedef saber_schoolbook_sum arith_acc;
typedef saber_schoolbook_chunk arith_work;

SABER_INLINE void arith_mac(arith_acc *acc, int first, saber_source *source,
                            const arith_secret *secret, arith_work *work) {
    if (first) {
        saber_schoolbook_clear(acc);
    }
    for (unsigned degree = 0; degree < SABER_N; degree += SCHOOLBOOK_CHUNK) {
        const uint8_t *packed = source_take(source, work->packed.inbox, SCHOOLBOOK_CHUNK);
        saber_schoolbook_unpack(work, packed, source->bits);
        schoolbook_mac(acc, work, secret, degree);
    }
}

SABER_INLINE uint16_t *arith_finish(arith_acc *acc, arith_work *work) {
    (void)work;
    saber_schoolbook_finish(acc);
    return acc->coefficients;
}

#endif
