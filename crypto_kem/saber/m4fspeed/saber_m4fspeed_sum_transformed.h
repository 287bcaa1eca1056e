/* The part of saber_arith.h for strategies A and C: products are summed in the transform domain. */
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

/* `count` words of a product, from word `start` on. `s` holds just those. */
SABER_INLINE void m4fspeed_mac(arith_acc *acc, int first, const m4fspeed_transform *a,
                               const int32_t *s, size_t start, size_t count) {
    if (first) {
        saber_m4fspeed_multiply(acc->sum + start, a->words + start, s, start, count);
    } else {
        saber_m4fspeed_multiply_add(acc->sum + start, a->words + start, s, start, count);
    }
}

#if ARITH_SECRET_COMPACT

#define M4FSPEED_VACANT(acc, work) (work)

typedef struct {
    const uint8_t *packed;
    unsigned bits;
    int first;
} m4fspeed_term;

/* Out of line, so that the sponge's frames and the public transform use the same memory. */
SABER_NOINLINE __attribute__((unused)) static void m4fspeed_mac_halves(arith_acc *acc,
                                                                       const m4fspeed_term *term,
                                                                       const arith_secret *secret,
                                                                       arith_work *work) {
    m4fspeed_transform operand;
    m4fspeed_transform_packed(&operand, term->packed, term->bits);
    for (unsigned half = 0; half < 2; half++) {
        saber_m4fspeed_ntt_small_half(work->half_secret, secret, half);
        m4fspeed_mac(acc, term->first, &operand, work->half_secret, half * SABER_N / 2,
                     SABER_N / 2);
    }
}

SABER_INLINE void arith_mac(arith_acc *acc, int first, saber_source *source,
                            const arith_secret *secret, arith_work *work) {
    const m4fspeed_term term = {source_take(source, work->inbox, SABER_N), source->bits, first};
    m4fspeed_mac_halves(acc, &term, secret, work);
}

#else

#define M4FSPEED_VACANT(acc, work) (&(work)->operand)

SABER_INLINE void arith_public_from_source(arith_public *out, saber_source *source,
                                           arith_work *work) {
    m4fspeed_take(out, source, work->inbox);
}

SABER_INLINE void arith_mac(arith_acc *acc, int first, saber_source *source,
                            const arith_secret *secret, arith_work *work) {
    m4fspeed_take(&work->operand, source, work->inbox);
    m4fspeed_mac(acc, first, &work->operand, secret->words, 0, SABER_N);
}

#endif
#endif

SABER_INLINE uint16_t *arith_finish(arith_acc *acc, arith_work *work) {
    uint16_t *coefficients = M4FSPEED_VACANT(acc, work)->halfwords;
    (void)work;
    saber_m4fspeed_inverse_begin(acc->sum);
    saber_m4fspeed_inverse_store(coefficients, acc->sum);
    return coefficients;
}

#define ARITH_HAS_STORE_ROW
SABER_INLINE void arith_store_row(uint8_t *out, arith_acc *acc, arith_work *work) {
    (void)work;
    saber_m4fspeed_inverse_begin(acc->sum);
    saber_m4fspeed_inverse_row(out, acc->sum);
}

#define ARITH_HAS_FINISH_ROW
SABER_INLINE const uint8_t *arith_finish_row(arith_acc *acc, arith_work *work) {
    uint8_t *row = M4FSPEED_VACANT(acc, work)->row;
    arith_store_row(row, acc, work);
    return row;
}

#endif
