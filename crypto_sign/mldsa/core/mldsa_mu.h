/* mu = H(tr || 0 || |ctx| || ctx || M), the hash that is signed (FIPS 204, algorithms 2 and 7). */
#ifndef MLDSA_MU_H
#define MLDSA_MU_H

#include "mldsa_expand.h"

#define mldsa_hash_public_key MLDSA_NAME(hash_public_key)
#define mldsa_message_is_refused MLDSA_NAME(message_is_refused)
#define mldsa_hash_message MLDSA_NAME(hash_message)

/* What a caller gave: a message with its context, or else mu itself in `bytes`. */
typedef struct {
    const uint8_t *bytes, *ctx;
    size_t size, ctxlen;
    int is_mu;
} mldsa_message;

/* tr */
void mldsa_hash_public_key(uint8_t tr[MLDSA_HASH_BYTES], const uint8_t *pk, saber_sponge *sponge);

/* Whether the context is too long, or mu is the zeros that a failed call leaves. */
int mldsa_message_is_refused(const mldsa_message *message);

/* `tr` may be `mu`, and is not read if mu is given. */
void mldsa_hash_message(uint8_t mu[MLDSA_HASH_BYTES], const mldsa_message *message,
                        const uint8_t tr[MLDSA_HASH_BYTES], saber_sponge *sponge);

#endif
