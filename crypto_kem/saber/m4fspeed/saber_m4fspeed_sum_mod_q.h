/* saber_arith.h for strategy B: each product is transformed back, and summed modulo q. */
#ifndef SABER_M4FSPEED_SUM_MOD_Q_H
#define SABER_M4FSPEED_SUM_MOD_Q_H

typedef union {
    uint16_t coefficients[SABER_N];
    uint32_t word_aligned;
} arith_acc;

SABER_INLINE void arith_mac(arith_acc *acc, int first, saber_source *source,
                            const arith_secret *secret, arith_work *work) {
    int32_t *product = work->operand.words;
    m4fspeed_take(&work->operand, source, work->inbox);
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

#endif
