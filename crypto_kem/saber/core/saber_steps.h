/* The second interface: the steps around the arithmetic in which encryption and decryption touch
 * secrets. This is its plain form. A file that defines SABER_IN_SHARES and includes one of the
 * loops gets them from saber_masked_steps.h instead, and the arithmetic too. */
#ifndef SABER_STEPS_H
#define SABER_STEPS_H

#ifdef SABER_IN_SHARES
#include "saber_masked_steps.h"
#else

#include "saber_expanded.h"
#include "saber_message.h"

#define step_encrypt indcpa_encrypt
#define step_decrypt indcpa_decrypt
#define step_check indcpa_check
#define step_expand_public indcpa_expand_public

typedef saber_sink step_sink;
typedef indcpa_plaintext step_plaintext;
typedef indcpa_public step_public;
typedef uint8_t step_message;
typedef uint8_t step_key;
typedef uint32_t step_status; /* nonzero once the key has proved corrupt */

typedef struct {
#ifdef SABER_AHEAD
    uint8_t coins[SABER_RANK * SABER_COIN_BYTES];
    size_t used;
#else
    uint8_t coins[SABER_COIN_BYTES];
#endif
    saber_small small;
} step_sampler;

#ifdef ARITH_HAS_INNER_PRODUCT
#define HELD SABER_RANK
#else
#define HELD 1
#endif

typedef struct {
    saber_small small;
    arith_secret held[HELD];
} step_key_reader;

/* Whether encryption must stop. Only a generator of masks can make it. */
SABER_INLINE int step_failed(const step_sink *ct) {
    (void)ct;
    return 0;
}

/* The sampler may use `sponge` until it has given its last polynomial. */
SABER_INLINE void step_start_sampler(step_sampler *sampler, saber_sponge *sponge,
                                     const step_plaintext *plain, step_sink *ct) {
#ifdef SABER_AHEAD
    (void)sponge;
    ahead_hash(ct->ahead, SPONGE_SHAKE128, sampler->coins, sizeof sampler->coins, plain->seed,
               SABER_SEED_BYTES);
    sampler->used = 0;
#else
    (void)sampler;
    (void)ct;
    saber_sponge_start(sponge, SPONGE_SHAKE128, plain->seed, SABER_SEED_BYTES);
#endif
}

SABER_INLINE void step_sample(arith_secret *out, step_sampler *sampler, saber_sponge *sponge,
                              arith_work *work, step_sink *ct) {
    saber_small *small = arith_small_for(out, &sampler->small);
    (void)ct;
#ifdef SABER_AHEAD
    (void)sponge;
    small_from_coins(small, sampler->coins + sampler->used);
    sampler->used += SABER_COIN_BYTES;
#else
    saber_sponge_squeeze(sponge, sampler->coins, SABER_COIN_BYTES);
    small_from_coins(small, sampler->coins);
#endif
    (void)arith_prepare(out, small, work);
}

/* Rounds a finished sum into a row of b'. */
SABER_INLINE void step_put_row(step_sink *ct, size_t row, arith_acc *acc, arith_work *work) {
#ifdef ARITH_HAS_STORE_ROW
    if (ct->out) {
        arith_store_row(ct->out + row * SABER_POLY_P_BYTES, acc, work);
        return;
    }
#endif
    sink_put(ct, row * SABER_POLY_P_BYTES, arith_finish_row(acc, work), SABER_POLY_P_BYTES);
}

/* Adds the message to the last sum, and rounds that into c. */
SABER_INLINE void step_put_message(step_sink *ct, const step_plaintext *plain, arith_acc *acc,
                                   arith_work *work) {
    uint16_t *v = arith_finish(acc, work);
    sink_put(ct, SABER_CT_C, message_encode(v, plain->message), SABER_POLY_T_BYTES);
}

SABER_INLINE void step_open_key(step_status *corrupt) {
    *corrupt = 0;
}

/* Polynomial j of the key, as an operand of arith_mac. */
SABER_INLINE const arith_secret *step_read_key(step_key_reader *reader, step_status *corrupt,
                                               size_t j, const step_key *sk,
                                               const indcpa_secret *expanded, arith_work *work) {
    arith_secret *room = &reader->held[j % HELD];
    if (expanded) {
#ifdef ARITH_EXPANDS_SECRETS
        return &expanded->s[j];
#else
        return arith_prepare(room, &expanded->s[j], work);
#endif
    }
    saber_small *small = arith_small_for(room, &reader->small);
    *corrupt |= small_from_key(small, sk + j * SABER_POLY_Q_BYTES);
    return arith_prepare(room, small, work);
}

SABER_INLINE void step_decode(step_message *message, step_status *status, const uint8_t *c,
                              arith_acc *acc, arith_work *work) {
    (void)status;
    message_decode(message, arith_finish(acc, work), c);
}

#endif

#endif
