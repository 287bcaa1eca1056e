/* Products of public polynomials with a secret that is held in arithmetic shares modulo q.
 *
 * SABER_SHAREMUL_STRATEGY is STRATEGY_A, STRATEGY_C or STRATEGY_D of saber_strategy.h.
 *
 *   sharemul_secret   A: the transforms of all shares. C and D: the shares, only ever read
 *   sharemul_public   both transforms of a public polynomial
 *   sharemul_acc      the running sum of each share
 *   sharemul_work     scratch, which carries nothing between calls and is left without share data
 *
 *   sharemul_prepare(secret, shares, work)    A only
 *   sharemul_mac(acc, first, source, secret, work)
 *       Takes one polynomial from the source, and adds its product with each share to that share's
 *       sum, which holds nothing yet if `first`. Exact for sums of up to four products.
 *   sharemul_public_from_source(out, source)
 *   sharemul_mac_public(acc, first, public, secret, work)
 *       The same in two steps, for a public polynomial that serves many times.
 *   sharemul_finish(acc, share, work)
 *       That share's 256 coefficients, in its own part of `acc`, right modulo 2^bits of the source.
 *
 * The C code passes pointers only. A kernel sees one share, and scratch is zeroed between shares.
 */
#ifndef SABER_SHAREMUL_H
#define SABER_SHAREMUL_H

#include "saber_params.h"
#include "saber_sharemul_kernels.h"
#include "saber_source.h"
#include "saber_strategy.h"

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

/* The most that a call takes below its caller, besides the sponge that a source may call. */
#define SHAREMUL_STACK_BYTES (128 + (SABER_SHAREMUL_STRATEGY == STRATEGY_D) * 4 * SABER_N)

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

typedef struct {
    sharemul_poly32 wide; /* an inbox, until that is unpacked */
    sharemul_poly16 narrow;
} sharemul_public;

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

SABER_INLINE void sharemul_public_from_source(sharemul_public *out, saber_source *source) {
    const uint8_t *packed = source_take(source, out->wide.inbox, SABER_N);
    sharemul_transform(out->wide.words, out->narrow.lanes, packed, source->bits);
}

#if SABER_SHAREMUL_STRATEGY == STRATEGY_A

typedef struct {
    struct {
        int32_t wide[SABER_N];
        int16_t narrow[SABER_N / 4 * 3]; /* in the short form */
    } share[SABER_SHARES];
} sharemul_secret;

typedef struct {
    sharemul_public operand;
} sharemul_work;

#else

typedef struct {
    saber_share share[SABER_SHARES];
} sharemul_secret;

typedef struct {
#if SABER_SHAREMUL_STRATEGY == STRATEGY_C
    sharemul_poly32 operand; /* the public one, for one modulus after the other */
    sharemul_poly32 share;
#else
    sharemul_public operand; /* a share's transform lies in the frame of sharemul_mac_public */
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
    sharemul_poly16 *narrow = &work->operand.narrow;
    for (size_t i = 0; i < SABER_SHARES; i++) {
        sharemul_transform(secret->share[i].wide, narrow->lanes, &in[i], SABER_EQ);
        saber_sharemul_shorten16(secret->share[i].narrow, narrow->lanes);
        saber_share_clear(narrow, sizeof *narrow);
    }
}

#endif

#if SABER_SHAREMUL_STRATEGY == STRATEGY_C

/* The halves of sharemul_mac_public, one for each modulus. */
void saber_sharemul_mac32(sharemul_acc *acc, int first, const int32_t *a,
                          const sharemul_secret *secret, sharemul_work *work);
void saber_sharemul_mac16(sharemul_acc *acc, int first, const int16_t *a,
                          const sharemul_secret *secret, sharemul_work *work);

SABER_INLINE void sharemul_mac_public(sharemul_acc *acc, int first, const sharemul_public *a,
                                      const sharemul_secret *secret, sharemul_work *work) {
    saber_sharemul_mac32(acc, first, a->wide.words, secret, work);
    saber_sharemul_mac16(acc, first, a->narrow.lanes, secret, work);
}

SABER_INLINE void sharemul_mac(sharemul_acc *acc, int first, saber_source *source,
                               const sharemul_secret *secret, sharemul_work *work) {
    /* Modulo 769, a share takes only the first half of its room. */
    const uint8_t *packed = source_take(source, (uint8_t *)&work->share.lanes[SABER_N], SABER_N);
    sharemul_transform16(work->operand.lanes, packed, source->bits);
    saber_sharemul_mac16(acc, first, work->operand.lanes, secret, work);
    sharemul_transform32(&work->operand, packed, source->bits);
    saber_sharemul_mac32(acc, first, work->operand.words, secret, work);
}

#else

#define sharemul_mac_public saber_sharemul_mac_public
void sharemul_mac_public(sharemul_acc *acc, int first, const sharemul_public *a,
                         const sharemul_secret *secret, sharemul_work *work);

SABER_INLINE void sharemul_mac(sharemul_acc *acc, int first, saber_source *source,
                               const sharemul_secret *secret, sharemul_work *work) {
    sharemul_public_from_source(&work->operand, source);
    sharemul_mac_public(acc, first, &work->operand, secret, work);
}

#endif

#endif
