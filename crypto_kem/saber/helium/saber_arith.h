/* helium: one complete 32-bit NTT on the Cortex-M55. Strategy A; see saber_arith_api.h. */
#ifndef SABER_ARITH_H
#define SABER_ARITH_H

#include "bytes.h"
#include "saber_helium_ntt.h"

#define ARITH_NAME "helium"

#if ARITH_STRATEGY != STRATEGY_A
#error "helium serves strategy A alone"
#endif

#define ARITH_STACK_BYTES 104

typedef struct {
    int32_t words[SABER_N];
} arith_public, arith_secret, arith_acc;

typedef struct {
    union {
        arith_public operand;
        uint16_t coefficients[SABER_N]; /* of a finished sum */
    } wide;
    uint8_t inbox[SABER_POLY_Q_BYTES];
} arith_work;

SABER_INLINE void arith_secret_from_small(arith_secret *out, const saber_small *small,
                                          arith_work *work) {
    (void)work;
    saber_helium_ntt_small(out->words, small);
}

#define ARITH_HAS_PUBLIC

SABER_INLINE void arith_public_from_source(arith_public *out, saber_source *source,
                                           arith_work *work) {
    const uint8_t *packed = source_take(source, work->inbox, SABER_N);
    if (source->bits == SABER_EQ && (uintptr_t)packed % 2 != 0) { /* it is read by halfwords */
        saber_copy(work->inbox, packed, SABER_POLY_Q_BYTES);
        packed = work->inbox;
    }
    (source->bits == SABER_EQ ? saber_helium_ntt_packed13 : saber_helium_ntt_packed10)(out->words,
                                                                                       packed);
}

SABER_INLINE void helium_mac(arith_acc *acc, int first, const arith_public *a,
                             const arith_secret *secret) {
    (first ? saber_helium_multiply : saber_helium_multiply_add)(acc->words, a->words,
                                                                secret->words);
}

SABER_INLINE void arith_mac(arith_acc *acc, int first, saber_source *source,
                            const arith_secret *secret, arith_work *work) {
    arith_public_from_source(&work->wide.operand, source, work);
    helium_mac(acc, first, &work->wide.operand, secret);
}

SABER_INLINE void arith_dot(arith_acc *acc, const arith_public row[SABER_RANK], unsigned bits,
                            const arith_secret secrets[SABER_RANK], arith_work *work) {
    (void)bits;
    (void)work;
    for (size_t j = 0; j < SABER_RANK; j++) {
        helium_mac(acc, j == 0, &row[j], &secrets[j]);
    }
}

SABER_INLINE uint16_t *arith_finish(arith_acc *acc, arith_work *work) {
    saber_helium_inverse(work->wide.coefficients, acc->words);
    return work->wide.coefficients;
}

#define ARITH_HAS_STORE_ROW
#define ARITH_HAS_FINISH_ROW

SABER_INLINE void arith_store_row(uint8_t *out, arith_acc *acc, arith_work *work) {
    saber_helium_round_row(out, arith_finish(acc, work));
}

SABER_INLINE const uint8_t *arith_finish_row(arith_acc *acc, arith_work *work) {
    arith_store_row(work->inbox, acc, work);
    return work->inbox;
}

#endif
