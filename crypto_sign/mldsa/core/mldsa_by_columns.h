/* mldsa_matrix.h for a small stack: one operand at a time meets its column of A, a block of the
 * stream at a time, and the k sums are kept at 24 bits. */
#ifndef MLDSA_BY_COLUMNS_H
#define MLDSA_BY_COLUMNS_H

#define SUM_WORDS (MLDSA_SUM_BYTES / 4)

typedef struct {
    union {
        struct { /* until the last row */
            uint8_t sums[MLDSA_K * MLDSA_SUM_BYTES];
            mldsa_scratch scratch;
        } product;
        struct { /* lows[i] covers no sum beyond row i */
            mldsa_low lows[MLDSA_K];
            mldsa_poly spare;
        } response;
        int32_t words[(MLDSA_K - 1) * SUM_WORDS + MLDSA_N]; /* a transform on top of each sum */
    } room;
    mldsa_poly poly;
    const uint8_t *rho;
} mldsa_matrix;

SABER_STATIC_ASSERT(a_low_part_is_no_larger_than_a_sum, sizeof(mldsa_low) <= MLDSA_SUM_BYTES);

#define MATRIX_SCRATCH(m) (&(m)->room.product.scratch)
#define MATRIX_LOWS(m) ((m)->room.response.lows)
#define MATRIX_SPARE(m) ((m)->room.response.spare)

SABER_INLINE void matrix_start(mldsa_matrix *m, const uint8_t *rho) {
    m->rho = rho;
}

#if MATRIX_FOR_VERIFYING
/* Each product is made where its sum will be, overhanging the next, and then shrinks in place. */
SABER_INLINE void matrix_from_challenge(mldsa_matrix *m, const uint8_t *commitment,
                                        const uint8_t *t1) {
    mldsa_sample_challenge(m->poly, commitment, MATRIX_SCRATCH(m));
    mldsa_ntt(m->poly);
    for (size_t row = 0; row < MLDSA_K; row++) {
        int32_t *const product = m->room.words + row * SUM_WORDS;
        mldsa_unpack_minus_t1(product, t1 + row * MLDSA_T1_BYTES);
        mldsa_ntt(product);
        mldsa_multiply(product, product, m->poly);
        mldsa_pack_sums((uint8_t *)product, product);
    }
}
#else
SABER_INLINE void matrix_from_zero(mldsa_matrix *m) {
    saber_wipe(m->room.product.sums, sizeof m->room.product.sums);
}
#endif

SABER_INLINE int32_t *matrix_operand(mldsa_matrix *m, size_t column) {
    (void)column;
    return m->poly;
}

SABER_INLINE void matrix_take(mldsa_matrix *m, size_t column) {
    mldsa_ntt(m->poly);
    mldsa_expand_column(m->room.product.sums, m->poly, m->rho, column, MATRIX_SCRATCH(m));
}

SABER_INLINE void matrix_row(mldsa_matrix *m, size_t row) {
    mldsa_unpack_sums(m->poly, m->room.product.sums + row * MLDSA_SUM_BYTES);
    mldsa_inverse_ntt(m->poly);
}

#endif
