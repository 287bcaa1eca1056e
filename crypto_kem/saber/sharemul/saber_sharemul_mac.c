/* The product of a transformed public polynomial with each share, for each strategy. */
#include "saber_sharemul.h"

SABER_INLINE void product32(int32_t *total, int first, const int32_t *a, const int32_t *s) {
    (first ? saber_sharemul_multiply32 : saber_sharemul_multiply_add32)(total, a, s, 0, SABER_N);
}

#if SABER_SHAREMUL_STRATEGY == STRATEGY_A

SABER_NOINLINE void sharemul_mac_public(sharemul_acc *acc, int first, const sharemul_public *a,
                                        const sharemul_secret *secret, sharemul_work *work) {
    (void)work;
    for (size_t i = 0; i < SABER_SHARES; i++) {
        product32(acc->share[i].wide, first, a->wide.words, secret->share[i].wide);
        (first ? saber_sharemul_multiply16_short : saber_sharemul_multiply_add16_short)(
            acc->share[i].narrow.lanes, a->narrow.lanes, secret->share[i].narrow);
    }
}

#elif SABER_SHAREMUL_STRATEGY == STRATEGY_C

SABER_NOINLINE void saber_sharemul_mac32(sharemul_acc *acc, int first, const int32_t *a,
                                         const sharemul_secret *secret, sharemul_work *work) {
    for (size_t i = 0; i < SABER_SHARES; i++) {
        sharemul_transform32(&work->share, &secret->share[i], SABER_EQ);
        product32(acc->share[i].wide, first, a, work->share.words);
        saber_share_clear(&work->share, sizeof work->share);
    }
}

SABER_NOINLINE void saber_sharemul_mac16(sharemul_acc *acc, int first, const int16_t *a,
                                         const sharemul_secret *secret, sharemul_work *work) {
    for (size_t i = 0; i < SABER_SHARES; i++) {
        sharemul_transform16(work->share.lanes, &secret->share[i], SABER_EQ);
        (first ? saber_sharemul_multiply16
               : saber_sharemul_multiply_add16)(acc->share[i].narrow.lanes, a, work->share.lanes);
        saber_share_clear(&work->share, sizeof(sharemul_poly16));
    }
}

#else

SABER_NOINLINE void sharemul_mac_public(sharemul_acc *acc, int first, const sharemul_public *a,
                                        const sharemul_secret *secret, sharemul_work *work) {
    sharemul_poly32 share; /* here, so that the sponge's frames use the same memory between calls */
    int32_t *wide = share.words;
    int16_t *narrow = share.lanes + SABER_N; /* behind the fractions that `wide` leaves */
    (void)work;
    if (first) {
        saber_share_clear(acc, sizeof *acc);
    }
    for (size_t i = 0; i < SABER_SHARES; i++) {
        sharemul_transform32(&share, &secret->share[i], SABER_EQ);
        product32(wide, 1, a->wide.words, wide);
        saber_sharemul_intt32(wide);
        saber_sharemul_crt_add32(acc->share[i].coefficients, wide);

        sharemul_transform16(narrow, &secret->share[i], SABER_EQ);
        saber_sharemul_multiply16(narrow, a->narrow.lanes, narrow);
        saber_sharemul_intt16(narrow);
        saber_sharemul_crt_add16(acc->share[i].coefficients, share.lanes);
        saber_share_clear(&share, sizeof share);
    }
}

#endif
