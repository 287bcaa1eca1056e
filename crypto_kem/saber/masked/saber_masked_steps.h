/* What saber_steps.h and saber_arith_api.h give the loops of encryption and decryption, for two
 * shares. */
#ifndef SABER_MASKED_STEPS_H
#define SABER_MASKED_STEPS_H

#include "masked_sponge.h"
#include "saber_masked_indcpa.h"
#include "saber_masked_sampler.h"

#define SECRET_TRANSFORMED (SABER_SHAREMUL_STRATEGY == STRATEGY_A)

#define step_encrypt masked_encrypt
#define step_decrypt masked_decrypt
#define step_check masked_check
#define step_expand_public masked_expand_public
#define ARITH_HAS_PUBLIC
#define ARITH_MARK MASKED_MARK

typedef sharemul_secret arith_secret;
typedef sharemul_acc arith_acc;

/* Each member lives for one call. */
typedef union {
    sharemul_work multiplier;
    masked_sampler_scratch sampler;
    masked_round_scratch round;
} arith_work;

typedef masked_sink step_sink;
typedef masked_plaintext step_plaintext;
typedef masked_public step_public;
typedef masked_seed step_message;
typedef masked_poly step_key;
typedef saber_random step_status;

typedef struct {
    masked_sponge sponge;
#if SECRET_TRANSFORMED
    union {
        masked_poly poly;
        uint8_t whole[896]; /* rounded up for saber_share_clear */
    } packed;
#endif
} step_sampler;

#if SECRET_TRANSFORMED
typedef sharemul_secret step_key_reader;
#else
typedef char step_key_reader; /* the key's own shares are the operand */
#endif

SABER_INLINE void arith_mac(arith_acc *acc, int first, saber_source *source,
                            const arith_secret *secret, arith_work *work) {
    sharemul_mac(acc, first, source, secret, &work->multiplier);
}

#include "saber_inner_product.h"

SABER_INLINE void arith_public_from_source(sharemul_public *out, saber_source *source,
                                           arith_work *work) {
    (void)work;
    sharemul_public_from_source(out, source);
}

SABER_INLINE void arith_dot(arith_acc *acc, const sharemul_public row[SABER_RANK], unsigned bits,
                            const arith_secret secrets[SABER_RANK], arith_work *work) {
    (void)bits;
    for (size_t j = 0; j < SABER_RANK; j++) {
        sharemul_mac_public(acc, j == 0, &row[j], &secrets[j], &work->multiplier);
    }
}

SABER_INLINE uint16_t *finish_share(arith_acc *acc, size_t share, arith_work *work) {
    return sharemul_finish(acc, share, &work->multiplier);
}

SABER_INLINE int step_failed(const step_sink *ct) {
    return saber_draw_failed(&ct->masks);
}

SABER_INLINE void step_start_sampler(step_sampler *sampler, saber_sponge *sponge,
                                     const step_plaintext *plain, step_sink *ct) {
    masked_sponge *hash = &sampler->sponge;
    void *seed = sponge; /* which the matrix does not need yet */

    if (saber_masked_sponge_start(hash, MASKED_SHA3_512, &plain->message, plain->pk_hash,
                                  &ct->masks)) {
        saber_masked_sponge_squeeze(hash, plain->pre_key, SEED_WORDS);
        saber_masked_sponge_squeeze(hash, seed, SEED_WORDS);
        (void)saber_masked_sponge_start(hash, MASKED_SHAKE128, seed, NULL, &ct->masks);
    }
}

SABER_INLINE void step_sample(arith_secret *out, step_sampler *sampler, saber_sponge *sponge,
                              arith_work *work, step_sink *ct) {
    (void)sponge;
    saber_masked_sponge_squeeze(&sampler->sponge, work->sampler.counting.coins,
                                SABER_COIN_BYTES / 4);
#if SECRET_TRANSFORMED
    masked_sample(&sampler->packed.poly, &work->sampler, &ct->masks);
    if (!step_failed(ct)) {
        sharemul_prepare(out, sampler->packed.poly.share, &work->multiplier);
    }
    saber_share_clear(&sampler->packed, sizeof sampler->packed); /* a sum goes there next */
#else
    masked_sample((masked_poly *)out, &work->sampler, &ct->masks);
#endif
}

SABER_INLINE void step_put_row(step_sink *ct, size_t row, arith_acc *acc, arith_work *work) {
    uint16_t *first = finish_share(acc, 0, work);
    masked_compare_row(ct, row, first, finish_share(acc, 1, work), &work->round);
}

SABER_INLINE void step_put_message(step_sink *ct, const step_plaintext *plain, arith_acc *acc,
                                   arith_work *work) {
    uint16_t *first = finish_share(acc, 0, work);
    masked_compare_message(ct, &plain->message, first, finish_share(acc, 1, work), &work->round);
}

/* masked_import has checked the key. */
SABER_INLINE void step_open_key(step_status *status) {
    (void)status;
}

SABER_INLINE const arith_secret *step_read_key(step_key_reader *reader, step_status *status,
                                               size_t j, const step_key *sk,
                                               const indcpa_secret *expanded, arith_work *work) {
    (void)status;
    (void)expanded;
#if SECRET_TRANSFORMED
    sharemul_prepare(reader, sk[j].share, &work->multiplier);
    return reader;
#else
    (void)reader;
    (void)work;
    return (const arith_secret *)&sk[j];
#endif
}

SABER_INLINE void step_decode(step_message *message, step_status *masks, const uint8_t *c,
                              arith_acc *acc, arith_work *work) {
    uint16_t *first = finish_share(acc, 0, work);
    masked_decode(message, first, finish_share(acc, 1, work), c, &work->round, masks);
#if SABER_SHAREMUL_STRATEGY == STRATEGY_D
    /* The transform of b' would otherwise lie under encryption's scratch, and show in its leakage.
     */
    saber_share_clear(work, sizeof *work);
#endif
}

#endif
