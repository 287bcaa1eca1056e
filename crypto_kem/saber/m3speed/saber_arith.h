/* m3speed, m3speedstack and m3stack: two 16-bit NTTs, under any strategy; see saber_arith_api.h. */
#ifndef SABER_ARITH_H
#define SABER_ARITH_H

#include "saber_ntt16.h"

#define ARITH_NAME "m3speed"

#define ARITH_STACK_BYTES 40

typedef union {
    struct {
        saber_ntt16 poly;                     /* the public operand; under B and D, the product */
        int16_t secret_limb[NTT16_LIMB_SIZE]; /* under C and D */
    } ntt;
    struct { /* until the first layer has read it */
        uint8_t kept_clear[sizeof(saber_ntt16) - NTT16_INBOX_OVERLAP];
        uint8_t inbox[SABER_POLY_Q_BYTES];
    } packed;
} arith_work;

#if ARITH_SUM_MOD_Q
typedef union {
    uint16_t coefficients[SABER_N];
    uint32_t word_aligned;
} arith_acc;
#else
typedef saber_ntt16 arith_acc;
#endif

#if !ARITH_SECRET_COMPACT
typedef saber_ntt16 arith_secret;

SABER_INLINE void arith_secret_from_small(arith_secret *out, const saber_small *in,
                                          arith_work *work) {
    (void)work;
    ntt16_from_small(out, in);
}
#endif

SABER_INLINE void transform_next(saber_ntt16 *out, saber_source *source, arith_work *work) {
    ntt16_from_packed(out, source_take(source, work->packed.inbox, SABER_N), source->bits);
}

/* sum = the transform in `work` times the secret, plus the old sum unless `first`. */
SABER_INLINE void multiply_by_secret(saber_ntt16 *sum, int first, const arith_secret *secret,
                                     arith_work *work) {
#if ARITH_SECRET_COMPACT
    for (unsigned k = 0; k < NTT16_LIMBS; k++) {
        ntt16_limb_from_small(work->ntt.secret_limb, secret, k);
        ntt16_limb_mac(sum->limbs[k], first, work->ntt.poly.limbs[k], work->ntt.secret_limb, k);
    }
#else
    ntt16_mac(sum, first, &work->ntt.poly, secret);
#endif
}

SABER_INLINE void arith_mac(arith_acc *acc, int first, saber_source *source,
                            const arith_secret *secret, arith_work *work) {
    saber_ntt16 *poly = &work->ntt.poly;
    transform_next(poly, source, work);
#if ARITH_SUM_MOD_Q
    multiply_by_secret(poly, 1, secret, work);
    ntt16_invert(poly);
    (first ? saber_m3_crt : saber_m3_crt_add)(acc->coefficients, poly);
#else
    multiply_by_secret(acc, first, secret, work);
#endif
}

SABER_INLINE uint16_t *arith_finish(arith_acc *acc, arith_work *work) {
    (void)work;
#if !ARITH_SUM_MOD_Q
    ntt16_invert(acc);
    saber_m3_crt(acc->coefficients, acc);
#endif
    return acc->coefficients;
}

#if ARITH_STRATEGY == STRATEGY_A
#define ARITH_HAS_PUBLIC
typedef saber_ntt16 arith_public;

SABER_INLINE void arith_public_from_source(arith_public *out, saber_source *source,
                                           arith_work *work) {
    transform_next(out, source, work);
}

SABER_INLINE void arith_dot(arith_acc *acc, const arith_public a[SABER_RANK], unsigned bits,
                            const arith_secret s[SABER_RANK], arith_work *work) {
    (void)bits;
    (void)work;
    for (size_t j = 0; j < SABER_RANK; j++) {
        ntt16_mac(acc, j == 0, &a[j], &s[j]);
    }
}
#endif

#endif
