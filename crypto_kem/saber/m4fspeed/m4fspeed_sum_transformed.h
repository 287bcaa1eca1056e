/* The part of arith.h for strategies A and C: products are summed in the transform domain. */
#ifndef SABER_M4FSPEED_SUM_TRANSFORMED_H
#define SABER_M4FSPEED_SUM_TRANSFORMED_H

/* The most public operands that are held at once. A fourth would take FireSaber past 8 KB. */
#define M4FSPEED_TERMS (SABER_RANK == 2 ? 2 : 3)

typedef union {
    int32_t sum[SABER_N];
#ifdef ARITH_HAS_INNER_PRODUCT
    m4fspeed_transform terms[M4FSPEED_TERMS]; /* before: the sum overwrites the first */
    struct {                                  /* until the last term is transformed */
        uint8_t taken[M4FSPEED_TERMS * sizeof(m4fspeed_transform) - M4FSPEED_OVERLAP_BYTES];
        uint8_t inbox[SABER_POLY_Q_BYTES];
    } end;
#endif
} arith_acc;

#if ARITH_STRATEGY == STRATEGY_A

SABER_INLINE void m4fspeed_dot(arith_acc *acc, const m4fspeed_transform *terms,
                               const arith_secret *secrets, unsigned count) {
    if (count == 2) {
        saber_m4fspeed_dot2(acc->sum, terms, secrets);
    } else if (count == 3) {
        saber_m4fspeed_dot3(acc->sum, terms, secrets);
    } else {
        saber_m4fspeed_dot4(acc->sum, terms, secrets);
    }
}

#define ARITH_HAS_PUBLIC
typedef m4fspeed_transform arith_public;

SABER_INLINE void arith_dot(arith_acc *acc, const arith_public row[SABER_RANK], unsigned bits,
                            const arith_secret secrets[SABER_RANK], arith_work *work) {
    (void)bits;
    (void)work;
    m4fspeed_dot(acc, row, secrets, SABER_RANK);
}

#endif

#ifdef ARITH_HAS_INNER_PRODUCT

/* Free once a sum is whole. */
#define M4FSPEED_VACANT(acc, work) (&(acc)->terms[1])

SABER_INLINE void arith_inner_product(arith_acc *acc, saber_source *source,
                                      const arith_secret secrets[SABER_RANK], arith_work *work) {
    (void)work;
    for (size_t j = 0; j < M4FSPEED_TERMS; j++) {
        m4fspeed_take(&acc->terms[j], source, acc->end.inbox);
    }
    m4fspeed_dot(acc, acc->terms, secrets, M4FSPEED_TERMS);
    for (size_t j = M4FSPEED_TERMS; j < SABER_RANK; j++) {
        m4fspeed_transform *term = M4FSPEED_VACANT(acc, work);
        m4fspeed_take(term, source, acc->end.inbox);
        saber_m4fspeed_multiply_add(acc->sum, term->words, secrets[j].words, 0, SABER_N);
    }
}

#else

#define M4FSPEED_VACANT(acc, work) (&(work)->operand)

#ifdef ARITH_HAS_PUBLIC
SABER_INLINE void arith_public_from_source(arith_public *out, saber_source *source,
                                           arith_work *work) {
    m4fspeed_take(out, source, work->spare.inbox);
}
#endif

/* `s` holds the secret's transform from word `start` on. */
SABER_INLINE void m4fspeed_mac(arith_acc *acc, int first, const int32_t *s, size_t start,
                               size_t count, const arith_work *work) {
    const int32_t *a = work->operand.words + start;
    if (first) {
        saber_m4fspeed_multiply(acc->sum + start, a, s, start, count);
    } else {
        saber_m4fspeed_multiply_add(acc->sum + start, a, s, start, count);
    }
}

SABER_INLINE void arith_mac(arith_acc *acc, int first, saber_source *source,
                            const arith_secret *secret, arith_work *work) {
    m4fspeed_take(&work->operand, source, work->spare.inbox);
#if ARITH_SECRET_COMPACT
    for (unsigned half = 0; half < 2; half++) {
        int32_t *s = work->spare.half_secret;
        saber_m4fspeed_ntt_small_half(s, secret, half);
        m4fspeed_mac(acc, first, s, half * SABER_N / 2, SABER_N / 2, work);
    }
#else
    m4fspeed_mac(acc, first, secret->words, 0, SABER_N, work);
#endif
}

#endif

SABER_INLINE uint16_t *arith_finish(arith_acc *acc, arith_work *work) {
    uint16_t *coefficients = M4FSPEED_VACANT(acc, work)->halfwords;
    (void)work;
    saber_m4fspeed_inverse_begin(acc->sum);
    saber_m4fspeed_inverse_store(coefficients, acc->sum);
    return coefficients;
}

#define ARITH_HAS_FINISH_ROW
SABER_INLINE const uint8_t *arith_finish_row(arith_acc *acc, arith_work *work) {
    uint8_t *row = M4FSPEED_VACANT(acc, work)->row;
    (void)work;
    saber_m4fspeed_inverse_begin(acc->sum);
    saber_m4fspeed_inverse_row(row, acc->sum);
    return row;
}

#endif
