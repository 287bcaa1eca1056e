/* mldsa_matrix.h for speed: the whole vector is kept transformed, and a row is summed at once.
 * Signing expands A only once. So do the other calls with MLDSA_WHOLE_MATRIX, for a variant that
 * runs many streams side by side. */
#ifndef MLDSA_BY_ROWS_H
#define MLDSA_BY_ROWS_H

#if MATRIX_FOR_SIGNING || defined(MLDSA_WHOLE_MATRIX)
#define MATRIX_ROWS_HELD MLDSA_K
#else
#define MATRIX_ROWS_HELD 1
#endif

/* In verifying, c times -t1 2^d is one more term. */
#define MATRIX_TERMS (MLDSA_L + MATRIX_FOR_VERIFYING)

typedef struct {
    mldsa_scratch scratch, sampler;
    const uint8_t *rho, *t1;
    mldsa_poly poly, vector[MATRIX_TERMS], entries[MATRIX_ROWS_HELD * MATRIX_TERMS];
#if MATRIX_FOR_SIGNING
    mldsa_low lows[MLDSA_K];
#endif
} mldsa_matrix;

#define MATRIX_SCRATCH(m) (&(m)->scratch)
#define MATRIX_LOWS(m) ((m)->lows)
#define MATRIX_SPARE(m) ((m)->vector[0])

SABER_INLINE void matrix_start(mldsa_matrix *m, const uint8_t *rho) {
    m->rho = rho;
    if (MATRIX_ROWS_HELD == MLDSA_K) {
        mldsa_expand_rows(m->entries, MATRIX_TERMS, rho, 0, MLDSA_K, &m->sampler);
    }
}

#if MATRIX_FOR_VERIFYING
SABER_INLINE void matrix_from_challenge(mldsa_matrix *m, const uint8_t *commitment,
                                        const uint8_t *t1) {
    m->t1 = t1;
    mldsa_sample_challenge(m->vector[MLDSA_L], commitment, &m->sampler);
    mldsa_ntt(m->vector[MLDSA_L]);
}
#else
SABER_INLINE void matrix_from_zero(mldsa_matrix *m) {
    (void)m;
}
#endif

SABER_INLINE int32_t *matrix_operand(mldsa_matrix *m, size_t column) {
    return m->vector[column];
}

SABER_INLINE void matrix_take(mldsa_matrix *m, size_t column) {
    mldsa_ntt(m->vector[column]);
}

#if MATRIX_TERMS == 4
#define matrix_dot mldsa_dot4
#elif MATRIX_TERMS == 5
#define matrix_dot mldsa_dot5
#elif MATRIX_TERMS == 6
#define matrix_dot mldsa_dot6
#elif MATRIX_TERMS == 7
#define matrix_dot mldsa_dot7
#else
#define matrix_dot mldsa_dot8
#endif

SABER_INLINE void matrix_row(mldsa_matrix *m, size_t row) {
    mldsa_poly *const entries = m->entries + (MATRIX_ROWS_HELD == 1 ? 0 : row * MATRIX_TERMS);
    if (MATRIX_ROWS_HELD == 1) {
        mldsa_expand_rows(entries, MATRIX_TERMS, m->rho, row, 1, &m->sampler);
    }
#if MATRIX_FOR_VERIFYING
    mldsa_unpack_minus_t1(entries[MLDSA_L], m->t1 + row * MLDSA_T1_BYTES);
    mldsa_ntt(entries[MLDSA_L]);
#endif
    matrix_dot(m->poly, (const int32_t *)entries, (const int32_t *)m->vector);
    mldsa_inverse_ntt(m->poly);
}

#endif
