/* m3fast: Nussbaumer's transform, then Toeplitz products. Strategy A; see saber_arith_api.h. */
#ifndef SABER_ARITH_H
#define SABER_ARITH_H

#include "saber_nussbaumer.h"

#define ARITH_NAME "m3fast"

#if ARITH_STRATEGY != STRATEGY_A
#error "m3fast serves strategy A alone"
#endif

#define ARITH_STACK_BYTES 104

typedef saber_toeplitz_secret arith_secret;

typedef union {
    saber_toeplitz_sum sum;
    uint32_t scratch[2 * SABER_N]; /* of the inverse transform, once the sum is combined */
} arith_acc;

typedef struct {
    union {
        saber_nussbaumer_poly polys[2]; /* before a transform, and after an inverse one */
        saber_nussbaumer_residues residues;
    } operand;
    union {
        uint8_t inbox[SABER_POLY_Q_BYTES]; /* until it is unpacked */
        uint32_t scratch[SABER_N];         /* of the transform */
    } spare;
} arith_work;

SABER_INLINE void arith_secret_from_small(arith_secret *secret, const saber_small *small,
                                          arith_work *work) {
    saber_nussbaumer_poly *polys = work->operand.polys;
    saber_nussbaumer_spread(polys, small);
    saber_nussbaumer_forward(&work->operand.residues, &polys[0], &polys[1], work->spare.scratch);
    saber_toeplitz_matrices(secret, &work->operand.residues);
}

SABER_INLINE void arith_mac(arith_acc *acc, int first, saber_source *source,
                            const arith_secret *secret, arith_work *work) {
    saber_nussbaumer_poly *poly = work->operand.polys;
    const uint8_t *packed = source_take(source, work->spare.inbox, SABER_N);
    if (source->bits == SABER_EQ) {
        saber_nussbaumer_unpack13(poly, packed);
    } else {
        saber_nussbaumer_unpack10(poly, packed);
    }
    saber_nussbaumer_forward(&work->operand.residues, poly, poly, work->spare.scratch);
    if (first) {
        saber_toeplitz_mul(&acc->sum, secret, &work->operand.residues);
    } else {
        saber_toeplitz_mac(&acc->sum, secret, &work->operand.residues);
    }
}

SABER_INLINE uint16_t *arith_finish(arith_acc *acc, arith_work *work) {
    saber_toeplitz_combine(&work->operand.residues, &acc->sum);
    saber_nussbaumer_inverse(work->operand.polys, &work->operand.residues, acc->scratch);
    return work->operand.polys[0].coefficients;
}

#define ARITH_HAS_FINISH_ROW
SABER_INLINE const uint8_t *arith_finish_row(arith_acc *acc, arith_work *work) {
    (void)arith_finish(acc, work);
    return saber_nussbaumer_round(work->operand.polys);
}

#endif
