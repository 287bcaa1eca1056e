/* neon: one 32-bit NTT on AArch64, with sums in 64 bits. Strategy A; see saber_arith_api.h. */
#ifndef SABER_ARITH_H
#define SABER_ARITH_H

#include "saber_neon_ntt.h"

#define ARITH_NAME "neon"

#if ARITH_STRATEGY != STRATEGY_A
#error "neon serves strategy A alone"
#endif

#define ARITH_STACK_BYTES 64

/* For speed alone: the kernels take any address. */
#define NEON_ALIGNED __attribute__((aligned(16)))

typedef struct NEON_ALIGNED {
    int32_t words[2 * SABER_N]; /* each block times its zeta, and then as it is */
} arith_secret;

typedef struct NEON_ALIGNED {
    int64_t wide[SABER_N];
} arith_acc;

typedef struct {
    int32_t words[SABER_N];
} arith_public;

typedef struct NEON_ALIGNED {
    arith_public operand; /* or a secret on its way, or the reduced sum */
    union {
        uint8_t bytes[SABER_POLY_Q_BYTES]; /* the inbox, or a packed row */
        uint16_t coefficients[SABER_N];
    } narrow;
} arith_work;

SABER_INLINE void arith_secret_from_small(arith_secret *out, const saber_small *small,
                                          arith_work *work) {
    saber_neon_ntt_small(work->operand.words, small);
    saber_neon_twist(out->words, work->operand.words);
}

#define ARITH_HAS_PUBLIC
#define ARITH_SECRET_IS_LARGE

SABER_INLINE void arith_public_from_source(arith_public *out, saber_source *source,
                                           arith_work *work) {
    const uint8_t *packed = source_take(source, work->narrow.bytes, SABER_N);
    if (source->bits == SABER_EQ) {
        saber_neon_ntt_packed13(out->words, packed);
    } else {
        saber_neon_ntt_packed10(out->words, packed);
    }
}

SABER_INLINE void neon_mac(arith_acc *acc, int first, const arith_public *a,
                           const arith_secret *secret) {
    if (first) {
        saber_neon_multiply(acc->wide, a->words, secret->words);
    } else {
        saber_neon_multiply_add(acc->wide, a->words, secret->words);
    }
}

SABER_INLINE void arith_mac(arith_acc *acc, int first, saber_source *source,
                            const arith_secret *secret, arith_work *work) {
    arith_public_from_source(&work->operand, source, work);
    neon_mac(acc, first, &work->operand, secret);
}

SABER_INLINE void arith_dot(arith_acc *acc, const arith_public row[SABER_RANK], unsigned bits,
                            const arith_secret secrets[SABER_RANK], arith_work *work) {
    (void)bits;
    (void)work;
    for (size_t j = 0; j < SABER_RANK; j++) {
        neon_mac(acc, j == 0, &row[j], &secrets[j]);
    }
}

SABER_INLINE uint16_t *arith_finish(arith_acc *acc, arith_work *work) {
    saber_neon_reduce(work->operand.words, acc->wide);
    saber_neon_inverse(work->narrow.coefficients, work->operand.words);
    return work->narrow.coefficients;
}

#define ARITH_HAS_STORE_ROW
#define ARITH_HAS_FINISH_ROW

SABER_INLINE void arith_store_row(uint8_t *out, arith_acc *acc, arith_work *work) {
    saber_neon_round_row(out, arith_finish(acc, work));
}

SABER_INLINE const uint8_t *arith_finish_row(arith_acc *acc, arith_work *work) {
    arith_store_row(work->narrow.bytes, acc, work);
    return work->narrow.bytes;
}

#endif
