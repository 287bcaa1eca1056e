/* Hashing a message, whole or in pieces. A message may be confidential, so these calls wipe too. */
#include "mldsa_mu.h"

#include "mldsa.h"
#include "mldsa_declassify.h"
#include "mldsa_key_check.h"

typedef struct MLDSA_OPAQUE {
    saber_sponge sponge;
    uint32_t tag;
} open_message;

SABER_STATIC_ASSERT(the_state_fits, sizeof(open_message) <= sizeof(mldsa_mu_state));

#define OPEN_TAG (0x6d750000U + MLDSA_LEVEL)

SABER_NOINLINE void mldsa_hash_public_key(uint8_t tr[MLDSA_HASH_BYTES], const uint8_t *pk,
                                          saber_sponge *sponge) {
    saber_sponge_start(sponge, SPONGE_SHAKE256, pk, MLDSA_PK_BYTES);
    saber_sponge_squeeze(sponge, tr, MLDSA_HASH_BYTES);
}

SABER_NOINLINE int mldsa_message_is_refused(const mldsa_message *message) {
    if (!message->is_mu) {
        return message->ctxlen > MLDSA_MAX_CONTEXTBYTES;
    }
    const uint32_t blank = mldsa_blank_stretches(message->bytes, MLDSA_HASH_BYTES);
    return !declassify_mu_written(blank ^ MLDSA_HASH_BYTES / MLDSA_STRETCH_BYTES);
}

SABER_INLINE void absorb_prefix(saber_sponge *sponge, const uint8_t *tr, const uint8_t *ctx,
                                size_t ctxlen) {
    const uint8_t domain[2] = {0, (uint8_t)ctxlen};
    saber_sponge_open(sponge, SPONGE_SHAKE256);
    saber_sponge_absorb(sponge, tr, MLDSA_HASH_BYTES);
    saber_sponge_absorb(sponge, domain, sizeof domain);
    saber_sponge_absorb(sponge, ctx, ctxlen);
}

SABER_NOINLINE void mldsa_hash_message(uint8_t mu[MLDSA_HASH_BYTES], const mldsa_message *message,
                                       const uint8_t tr[MLDSA_HASH_BYTES], saber_sponge *sponge) {
    if (message->is_mu) {
        saber_copy(mu, message->bytes, MLDSA_HASH_BYTES);
        return;
    }
    absorb_prefix(sponge, tr, message->ctx, message->ctxlen);
    saber_sponge_absorb(sponge, message->bytes, message->size);
    saber_sponge_finish(sponge);
    saber_sponge_squeeze(sponge, mu, MLDSA_HASH_BYTES);
}

/* `tr` is null for a damaged key. */
SABER_INLINE int start(mldsa_mu_state *state, const uint8_t *ctx, size_t ctxlen,
                       const uint8_t *tr) {
    open_message *const open = (open_message *)state;
    saber_wipe(state, sizeof *state);
    if (tr == NULL || ctxlen > MLDSA_MAX_CONTEXTBYTES) {
        return tr == NULL ? MLDSA_ERR_KEY : MLDSA_ERR_INPUT;
    }
    absorb_prefix(&open->sponge, tr, ctx, ctxlen);
    open->tag = OPEN_TAG;
    return MLDSA_OK;
}

SABER_NOINLINE static int start_public(mldsa_mu_state *state, const uint8_t *ctx, size_t ctxlen,
                                       const uint8_t *pk, saber_mark *mark) {
    uint8_t tr[MLDSA_HASH_BYTES];
    *mark = MLDSA_MARK(&tr);
    mldsa_hash_public_key(tr, pk, &((open_message *)state)->sponge);
    return start(state, ctx, ctxlen, mldsa_public_key_is_damaged(pk) ? NULL : tr);
}

int MLDSA_NAME(mu_start)(mldsa_mu_state *state, const uint8_t *ctx, size_t ctxlen,
                         const uint8_t *pk) {
    saber_mark mark;
    int status = start_public(state, ctx, ctxlen, pk, &mark);
    return saber_wipe_stack(status, mark);
}

SABER_NOINLINE static int start_secret(mldsa_mu_state *state, const uint8_t *ctx, size_t ctxlen,
                                       const uint8_t *sk, saber_mark *mark) {
    const uint8_t *tr = mldsa_secret_key_is_damaged(sk) ? NULL : sk + MLDSA_SK_TR;
    *mark = MLDSA_MARK(&tr);
    return start(state, ctx, ctxlen, tr);
}

int MLDSA_NAME(mu_start_from_secret_key)(mldsa_mu_state *state, const uint8_t *ctx, size_t ctxlen,
                                         const uint8_t *sk) {
    saber_mark mark;
    int status = start_secret(state, ctx, ctxlen, sk, &mark);
    return saber_wipe_stack(status, mark);
}

/* Absorbs a piece, and then finishes unless `mu` is null. */
SABER_NOINLINE static int advance(uint8_t *mu, mldsa_mu_state *state, const uint8_t *piece,
                                  size_t size, saber_mark *mark) {
    open_message *open = (open_message *)state;
    *mark = MLDSA_MARK(&open);
    if (open->tag != OPEN_TAG) {
        return MLDSA_ERR_INPUT;
    }
    saber_sponge_absorb(&open->sponge, piece, size);
    if (mu != NULL) {
        saber_sponge_finish(&open->sponge);
        saber_sponge_squeeze(&open->sponge, mu, MLDSA_HASH_BYTES);
    }
    return MLDSA_OK;
}

int MLDSA_NAME(mu_update)(mldsa_mu_state *state, const uint8_t *piece, size_t size) {
    saber_mark mark;
    int status = advance(NULL, state, piece, size, &mark);
    return saber_wipe_stack(status, mark);
}

int MLDSA_NAME(mu_finish)(uint8_t mu[64], mldsa_mu_state *state) {
    saber_mark mark;
    saber_wipe(mu, MLDSA_HASH_BYTES);
    int status = advance(mu, state, NULL, 0, &mark);
    saber_wipe(state, sizeof *state);
    return saber_wipe_stack(status, mark);
}
