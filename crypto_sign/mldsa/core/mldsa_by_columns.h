/* mldsa_matrix.h for a small stack: one operand at a time meets its column of A, a block of the
 * stream at a time, and the k sums are kept at 24 bits. What a row leaves takes its sum's place. */
#ifndef MLDSA_BY_COLUMNS_H
#define MLDSA_BY_COLUMNS_H

#include "mldsa_sums.h"

typedef struct {
    union {
        struct {
            uint8_t sums[MLDSA_K * MLDSA_SUM_BYTES];
            mldsa_scratch scratch;
        } product;
#if MATRIX_FOR_SIGNING
        struct {
            mldsa_low lows[MLDSA_K];
            uint8_t commitment[MLDSA_COMMITMENT_BYTES];
            mldsa_poly spare;
        } response;
#elif MATRIX_FOR_VERIFYING
        saber_sponge sponge; /* for use before the first sum */
        int32_t words[(MLDSA_K - 1) * MLDSA_SUM_BYTES / 4 + MLDSA_N];
#endif
    } room;
    mldsa_poly poly;
    const uint8_t *rho;
    const int32_t *entries; /* if there is no rho */
} mldsa_matrix;

SABER_STATIC_ASSERT(a_low_part_is_smaller_than_a_sum,
                    sizeof(mldsa_low) + MLDSA_COMMITMENT_BYTES <= MLDSA_SUM_BYTES);

#define MATRIX_MARK MLDSA_LEAN_MARK
#define MATRIX_SCRATCH(m) (&(m)->room.product.scratch)
#define MATRIX_IDLE(m) ((m)->room.product.sums)
#define MATRIX_HIGHS(m) ((m)->room.product.sums)
#define MATRIX_LOWS(m) ((m)->room.response.lows)
#define MATRIX_COMMITMENT(m) ((m)->room.response.commitment)
#define MATRIX_SPARE(m) ((m)->room.response.spare)

SABER_INLINE void matrix_start(mldsa_matrix *m, const uint8_t *rho) {
    m->rho = rho;
}

SABER_INLINE void matrix_hold(mldsa_matrix *m, const int32_t *entries) {
    m->rho = NULL;
    m->entries = entries;
}

SABER_INLINE void matrix_from_zero(mldsa_matrix *m) {
    saber_wipe(m->room.product.sums, sizeof m->room.product.sums);
}

SABER_INLINE int32_t *matrix_operand(mldsa_matrix *m, size_t column) {
    (void)column;
    return m->poly;
}

SABER_INLINE void matrix_take(mldsa_matrix *m, size_t column) {
    mldsa_ntt(m->poly);
    for (size_t row = 0; row < MLDSA_K; row++) {
        uint8_t *const sums = m->room.product.sums + row * MLDSA_SUM_BYTES;
        if (!MATRIX_HELD || m->rho != NULL) {
            mldsa_start_entry(&MATRIX_SCRATCH(m)->sponge, m->rho, row, column);
            mldsa_add_entry(sums, m->poly, MATRIX_SCRATCH(m));
        } else {
            const int32_t *const entry = m->entries + (row * MATRIX_TERMS + column) * MLDSA_N;
            mldsa_multiply_add24(sums, entry, m->poly, MLDSA_N);
        }
    }
}

SABER_INLINE int32_t *matrix_row(mldsa_matrix *m, size_t row) {
    mldsa_unpack_sums(m->poly, m->room.product.sums + row * MLDSA_SUM_BYTES);
    mldsa_inverse_ntt(m->poly);
    return m->poly;
}

#endif
