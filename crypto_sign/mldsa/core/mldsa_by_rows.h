/* mldsa_matrix.h for speed: the whole vector is kept transformed, and a row is summed at once.
 * A is expanded a row at a time. A variant that runs MLDSA_LANES streams side by side takes more
 * where a row would leave a lane idle. */
#ifndef MLDSA_BY_ROWS_H
#define MLDSA_BY_ROWS_H

#ifndef MLDSA_LANES
#define MLDSA_LANES 1
#endif

#if MLDSA_L % MLDSA_LANES == 0
#define MATRIX_ROWS_AT_ONCE 1
#elif MLDSA_LANES == 2 /* k is even */
#define MATRIX_ROWS_AT_ONCE 2
#else
#define MATRIX_ROWS_AT_ONCE MLDSA_K
#endif

typedef struct {
    mldsa_scratch scratch;
    mldsa_poly vector[MATRIX_TERMS];
#if MATRIX_HELD
    mldsa_poly poly;
#else
    mldsa_poly entries[MATRIX_ROWS_AT_ONCE * MATRIX_TERMS];
    mldsa_scratch sampler;
#endif
#if MATRIX_FOR_SIGNING
    uint8_t masks[MLDSA_L * MLDSA_Z_BYTES];
    mldsa_low lows[MLDSA_K];
#elif MATRIX_FOR_VERIFYING
    uint8_t highs[MLDSA_K * MLDSA_W1_BYTES];
#endif
    const void *source; /* the entries, or rho */
} mldsa_matrix;

SABER_STATIC_ASSERT(a_row_of_t1_fits_the_sampler, MLDSA_T1_BYTES <= sizeof(mldsa_scratch));

#define MATRIX_MARK MLDSA_MARK
#define MATRIX_SCRATCH(m) (&(m)->scratch)
#define MATRIX_IDLE(m) ((uint8_t *)&(m)->sampler)
#define MATRIX_HIGHS(m) ((m)->highs)
#define MATRIX_LOWS(m) ((m)->lows)
#define MATRIX_COMMITMENT(m) ((uint8_t *)(m)->vector[1])
#define MATRIX_SPARE(m) ((m)->vector[0])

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

SABER_INLINE void matrix_from_zero(mldsa_matrix *m) {
    (void)m;
}

SABER_INLINE int32_t *matrix_operand(mldsa_matrix *m, size_t column) {
    return m->vector[column];
}

SABER_INLINE void matrix_take(mldsa_matrix *m, size_t column) {
    mldsa_ntt(m->vector[column]);
}

#if MATRIX_HELD

SABER_INLINE void matrix_hold(mldsa_matrix *m, const int32_t *entries) {
    m->source = entries;
}

SABER_INLINE int32_t *matrix_row(mldsa_matrix *m, size_t row) {
    const int32_t *const entries = m->source;
    matrix_dot(m->poly, entries + row * MATRIX_TERMS * MLDSA_N, (const int32_t *)m->vector);
    mldsa_inverse_ntt(m->poly);
    return m->poly;
}

#else

SABER_INLINE void matrix_start(mldsa_matrix *m, const uint8_t *rho) {
    m->source = rho;
}

/* A verifier fills the last of them before it asks for the row. */
SABER_INLINE mldsa_poly *matrix_entries(mldsa_matrix *m, size_t row) {
    return m->entries + row % MATRIX_ROWS_AT_ONCE * MATRIX_TERMS;
}

SABER_INLINE int32_t *matrix_row(mldsa_matrix *m, size_t row) {
    mldsa_poly *const entries = matrix_entries(m, row);
    if (row % MATRIX_ROWS_AT_ONCE == 0) {
        mldsa_expand_rows(entries, MATRIX_TERMS, m->source, row, MATRIX_ROWS_AT_ONCE, &m->sampler);
    }
    matrix_dot(entries[0], (const int32_t *)entries, (const int32_t *)m->vector);
    mldsa_inverse_ntt(entries[0]);
    return entries[0];
}

#endif

#endif
