/* The second interface: the steps around the arithmetic in which encryption and decryption touch
 * secrets. This is its plain form. A file that defines SABER_IN_SHARES and includes one of the two
 * loops gets them from masked_scheme.h instead, and the arithmetic too. */
#ifndef SABER_SCHEME_H
#define SABER_SCHEME_H

#ifdef SABER_IN_SHARES
#include "masked_scheme.h"
#else

#include "expanded.h"
#include "message.h"

#define scheme_encrypt indcpa_encrypt
#define scheme_decrypt indcpa_decrypt

typedef saber_sink scheme_sink;
typedef indcpa_plaintext scheme_plaintext;
typedef uint8_t scheme_message;
typedef uint8_t scheme_key;
typedef uint32_t scheme_status; /* nonzero once the key has proved corrupt */

typedef struct {
    uint8_t coins[SABER_COIN_BYTES];
    saber_small small;
} scheme_sampler;

#ifdef ARITH_HAS_INNER_PRODUCT
#define HELD SABER_RANK
#else
#define HELD 1
#endif

typedef struct {
    saber_small small;
    arith_secret held[HELD];
} scheme_key_reader;

/* Whether encryption must stop. Only a generator of masks can make it. */
SABER_INLINE int scheme_failed(const scheme_sink *ct) {
    (void)ct;
    return 0;
}

/* The sampler may use `sponge` until it has given its last polynomial. */
SABER_INLINE void scheme_start_sampler(scheme_sampler *sampler, saber_sponge *sponge,
                                       const scheme_plaintext *plain, scheme_sink *ct) {
    (void)sampler;
    (void)ct;
    saber_shake128_start(sponge, plain->seed, SABER_SEED_BYTES);
}

SABER_INLINE void scheme_sample(arith_secret *out, scheme_sampler *sampler, saber_sponge *sponge,
                                arith_work *work, scheme_sink *ct) {
    saber_small *small = arith_small_for(out, &sampler->small);
    (void)ct;
    saber_shake128_squeeze(sponge, sampler->coins, SABER_COIN_BYTES);
    small_from_coins(small, sampler->coins);
    (void)arith_prepare(out, small, work);
}

/* Rounds a finished sum into a row of b'. */
SABER_INLINE void scheme_put_row(scheme_sink *ct, size_t row, arith_acc *acc, arith_work *work) {
    sink_put(ct, row * SABER_POLY_P_BYTES, arith_finish_row(acc, work), SABER_POLY_P_BYTES);
}

/* Adds the message to the last sum, and rounds that into c. */
SABER_INLINE void scheme_put_message(scheme_sink *ct, const scheme_plaintext *plain, arith_acc *acc,
                                     arith_work *work) {
    uint16_t *v = arith_finish(acc, work);
    sink_put(ct, SABER_CT_C, message_encode(v, plain->message), SABER_POLY_T_BYTES);
}

SABER_INLINE void scheme_open_key(scheme_status *corrupt) {
    *corrupt = 0;
}

/* Polynomial j of the key, as an operand of arith_mac. */
SABER_INLINE const arith_secret *scheme_read_key(scheme_key_reader *reader, scheme_status *corrupt,
                                                 size_t j, const scheme_key *sk,
                                                 const indcpa_secret *expanded, arith_work *work) {
    arith_secret *room = &reader->held[j % HELD];
    if (expanded) {
#ifdef ARITH_HAS_PUBLIC
        return &expanded->s[j];
#else
        return arith_prepare(room, &expanded->s[j], work);
#endif
    }
    saber_small *small = arith_small_for(room, &reader->small);
    *corrupt |= small_from_key(small, sk + j * SABER_POLY_Q_BYTES);
    return arith_prepare(room, small, work);
}

SABER_INLINE void scheme_decode(scheme_message *message, scheme_status *status, const uint8_t *c,
                                arith_acc *acc, arith_work *work) {
    (void)status;
    message_decode(message, arith_finish(acc, work), c);
}

#endif

#endif
