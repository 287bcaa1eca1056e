/* Products of public polynomials with a secret that is held in arithmetic shares modulo q.
 *
 * SABER_SHAREMUL_STRATEGY is STRATEGY_A, STRATEGY_C or STRATEGY_D of strategy.h.
 *
 *   sharemul_secret   A: the transforms of all shares. C and D: the shares, only ever read
 *   sharemul_acc      the running sum of each share
 *   sharemul_work     scratch, which carries nothing between calls and is left without share data
 *
 *   sharemul_prepare(secret, shares, work)    A only
 *   sharemul_mac(acc, first, source, secret, work)
 *       Takes one polynomial from the source, and adds its product with each share to that share's
 *       sum, which holds nothing yet if `first`. Exact for sums of up to four products.
 *   sharemul_finish(acc, share, work)
 *       That share's 256 coefficients, in its own part of `acc`, right modulo 2^bits of the source.
 *
 * This file passes pointers only. A kernel sees one share, and scratch is zeroed between shares. */
#ifndef SABER_SHAREMUL_H
#define SABER_SHAREMUL_H

#include "params.h"
#include "sharemul_kernels.h"
#include "source.h"
#include "strategy.h"

#ifndef SABER_SHARES
#define SABER_SHARES 2
#endif
#if SABER_SHAREMUL_STRATEGY != STRATEGY_A && SABER_SHAREMUL_STRATEGY != STRATEGY_C &&              \
    SABER_SHAREMUL_STRATEGY != STRATEGY_D
#error "define SABER_SHAREMUL_STRATEGY as STRATEGY_A, STRATEGY_C or STRATEGY_D"
#endif
#if SABER_SHARES < 1
#error "SABER_SHARES must be at least 1"
#endif

/* The most that a kernel takes below its caller. sharemul_mac also calls the sponge. */
#define SHAREMUL_STACK_BYTES 88

/* One share of a polynomial, packed at 13 bits. */
typedef struct {
    uint32_t words[SABER_N * SABER_EQ / 32];
} saber_share;

/* Residues modulo 769, and in the end a sum modulo 2^16. */
typedef union {
    int16_t lanes[SABER_N];
    uint16_t coefficients[SABER_N];
    uint32_t alignment;
} sharemul_poly16;

/* Residues modulo 44683393, or room for smaller things. */
typedef union {
    int32_t words[SABER_N];
    int16_t lanes[2 * SABER_N];
    uint8_t inbox[sizeof(saber_share)];
} sharemul_poly32;

SABER_INLINE void sharemul_unpack(int16_t *out, const uint8_t *in, unsigned bits, size_t gap) {
    (bits == SABER_EQ ? saber_sharemul_unpack13 : saber_sharemul_unpack10)(out, in, gap);
}

SABER_INLINE void sharemul_transform32(sharemul_poly32 *out, const void *in, unsigned bits) {
    sharemul_unpack(out->lanes + SABER_N / 4, in, bits, sizeof *out / 4);
    saber_sharemul_ntt32_in_place(out->words);
}

SABER_INLINE void sharemul_transform16(int16_t *out, const void *in, unsigned bits) {
    sharemul_unpack(out, in, bits, sizeof(sharemul_poly16) / 4);
    saber_sharemul_ntt16(out);
}

/* Both transforms from one unpacking. `in` may lie in `out32`. */
SABER_INLINE void sharemul_transform(int32_t *out32, int16_t *out16, const void *in,
                                     unsigned bits) {
    sharemul_unpack(out16, in, bits, sizeof(sharemul_poly16) / 4);
    saber_sharemul_ntt32(out32, out16);
    saber_sharemul_ntt16(out16);
}

SABER_INLINE void sharemul_product32(int32_t *total, int first, const int32_t *a,
                                     const int32_t *s) {
    (first ? saber_sharemul_multiply32 : saber_sharemul_multiply_add32)(total, a, s, 0, SABER_N);
}

#if SABER_SHAREMUL_STRATEGY == STRATEGY_A

typedef struct {
    struct {
        int32_t wide[SABER_N];
        int16_t narrow[SABER_N / 4 * 3]; /* in the short form */
    } share[SABER_SHARES];
} sharemul_secret;

typedef struct {
    sharemul_poly32 wide; /* the inbox, until that is unpacked */
    sharemul_poly16 narrow;
} sharemul_work;

#else

typedef struct {
    saber_share share[SABER_SHARES];
} sharemul_secret;

typedef struct {
    sharemul_poly32 operand; /* the public one; under C, for one modulus after the other */
    sharemul_poly32 share;   /* under D the inbox, until that is unpacked */
#if SABER_SHAREMUL_STRATEGY == STRATEGY_C
    uint8_t inbox[sizeof(saber_share)];
#else
    sharemul_poly16 narrow; /* the public operand modulo 769 */
#endif
} sharemul_work;

#endif

#if SABER_SHAREMUL_STRATEGY == STRATEGY_D

typedef struct {
    sharemul_poly16 share[SABER_SHARES];
} sharemul_acc;

SABER_INLINE uint16_t *sharemul_finish(sharemul_acc *acc, size_t share, sharemul_work *work) {
    (void)work;
    return acc->share[share].coefficients;
}

#else

typedef struct {
    struct {
        int32_t wide[SABER_N];
        sharemul_poly16 narrow;
    } share[SABER_SHARES];
} sharemul_acc;

SABER_INLINE uint16_t *sharemul_finish(sharemul_acc *acc, size_t share, sharemul_work *work) {
    sharemul_poly16 *narrow = &acc->share[share].narrow;
    (void)work;
    saber_sharemul_intt32(acc->share[share].wide);
    saber_sharemul_intt16(narrow->lanes);
    saber_sharemul_crt(narrow->lanes, acc->share[share].wide);
    return narrow->coefficients;
}

#endif

#if SABER_SHAREMUL_STRATEGY == STRATEGY_A

SABER_INLINE void sharemul_prepare(sharemul_secret *secret, const saber_share in[SABER_SHARES],
                                   sharemul_work *work) {
    for (size_t i = 0; i < SABER_SHARES; i++) {
        sharemul_transform(secret->share[i].wide, work->narrow.lanes, &in[i], SABER_EQ);
        saber_sharemul_shorten16(secret->share[i].narrow, work->narrow.lanes);
        saber_sharemul_clear(&work->narrow, sizeof work->narrow);
    }
}

SABER_INLINE void sharemul_mac(sharemul_acc *acc, int first, saber_source *source,
                               const sharemul_secret *secret, sharemul_work *work) {
    const uint8_t *packed = source_take(source, work->wide.inbox, SABER_N);
    sharemul_transform(work->wide.words, work->narrow.lanes, packed, source->bits);
    for (size_t i = 0; i < SABER_SHARES; i++) {
        sharemul_product32(acc->share[i].wide, first, work->wide.words, secret->share[i].wide);
        (first ? saber_sharemul_multiply16_short : saber_sharemul_multiply_add16_short)(
            acc->share[i].narrow.lanes, work->narrow.lanes, secret->share[i].narrow);
    }
}

#elif SABER_SHAREMUL_STRATEGY == STRATEGY_C

SABER_INLINE void sharemul_mac(sharemul_acc *acc, int first, saber_source *source,
                               const sharemul_secret *secret, sharemul_work *work) {
    const uint8_t *packed = source_take(source, work->inbox, SABER_N);
    sharemul_transform32(&work->operand, packed, source->bits);
    for (size_t i = 0; i < SABER_SHARES; i++) {
        sharemul_transform32(&work->share, &secret->share[i], SABER_EQ);
        sharemul_product32(acc->share[i].wide, first, work->operand.words, work->share.words);
        saber_sharemul_clear(&work->share, sizeof work->share);
    }
    sharemul_transform16(work->operand.lanes, packed, source->bits);
    for (size_t i = 0; i < SABER_SHARES; i++) {
        sharemul_transform16(work->share.lanes, &secret->share[i], SABER_EQ);
        (first ? saber_sharemul_multiply16 : saber_sharemul_multiply_add16)(
            acc->share[i].narrow.lanes, work->operand.lanes, work->share.lanes);
        saber_sharemul_clear(&work->share, sizeof(sharemul_poly16));
    }
}

#else

SABER_INLINE void sharemul_mac(sharemul_acc *acc, int first, saber_source *source,
                               const sharemul_secret *secret, sharemul_work *work) {
    int32_t *wide = work->share.words;
    int16_t *narrow = work->share.lanes + SABER_N; /* behind the fractions that `wide` leaves */
    const uint8_t *packed = source_take(source, work->share.inbox, SABER_N);
    sharemul_transform(work->operand.words, work->narrow.lanes, packed, source->bits);
    if (first) {
        saber_sharemul_clear(acc, sizeof *acc);
    }
    for (size_t i = 0; i < SABER_SHARES; i++) {
        sharemul_transform32(&work->share, &secret->share[i], SABER_EQ);
        sharemul_product32(wide, 1, work->operand.words, wide);
        saber_sharemul_intt32(wide);
        saber_sharemul_crt_add32(acc->share[i].coefficients, wide);

        sharemul_transform16(narrow, &secret->share[i], SABER_EQ);
        saber_sharemul_multiply16(narrow, work->narrow.lanes, narrow);
        saber_sharemul_intt16(narrow);
        saber_sharemul_crt_add16(acc->share[i].coefficients, work->share.lanes);
        saber_sharemul_clear(&work->share, sizeof work->share);
    }
}

#endif

#endif
