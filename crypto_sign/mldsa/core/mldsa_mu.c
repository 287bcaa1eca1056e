/* mu from a message in pieces. A step that fails leaves no sealed state behind. */
#include "mldsa_declassify.h"
#include "mldsa_key_check.h"
#include "mldsa_message.h"
#include "sealed_sponge.h"

SABER_STATIC_ASSERT(the_state_fits, sizeof(saber_sealed_sponge) == sizeof(mldsa_mu_state));

#define STATE_TAG SABER_TAG(0x6d7500 | MLDSA_LEVEL)

/* Leaves the state zero, unless it lies over an input. Then it is at least no started one. */
SABER_INLINE int check_start(saber_sealed_sponge *state, const mldsa_message *message,
                             const uint8_t *key, size_t key_size) {
    const int status =
        SABER_CHECK_BUFFERS({state, sizeof *state, BUFFER_OUT},
                            {message->ctx, message->ctxlen, BUFFER_IN}, {key, key_size, BUFFER_IN});
    if (status == CALL_OK || (state != NULL && state->tag == STATE_TAG)) {
        saber_wipe(state, sizeof *state);
    }
    return message->ctxlen > MLDSA_MAX_CONTEXTBYTES ? MLDSA_ERR_INPUT : status;
}

SABER_INLINE int start(saber_sealed_sponge *state, const mldsa_message *message,
                       const uint8_t *tr) {
    mldsa_open_message(&state->sponge, message, tr);
    saber_seal_sponge(state, STATE_TAG);
    return MLDSA_OK;
}

SABER_NOINLINE static int start_public(saber_sealed_sponge *state, const mldsa_message *message,
                                       const uint8_t *pk, saber_mark *mark) {
    saber_sponge sponge;
    uint8_t rho[MLDSA_RHO_BYTES], piece[MLDSA_T1_BYTES];

    *mark = MLDSA_MARK(&sponge);
    if (check_start(state, message, pk, MLDSA_PK_BYTES)) {
        return MLDSA_ERR_INPUT;
    }
    mldsa_read_rho(rho, pk, &sponge);
    for (size_t row = 0; row < MLDSA_K; row++) {
        if (mldsa_read_t1(piece, pk, row, rho, &sponge)) {
            return MLDSA_ERR_KEY;
        }
    }
    saber_sponge_squeeze(&sponge, piece, MLDSA_HASH_BYTES);
    return start(state, message, piece);
}

int MLDSA_NAME(mu_start)(mldsa_mu_state *state, const uint8_t *ctx, size_t ctxlen,
                         const uint8_t *pk) {
    SABER_ENTER();
    const mldsa_message message = {NULL, 0, ctx, ctxlen, FORM_PURE};
    saber_mark mark;
    int status = start_public((saber_sealed_sponge *)state, &message, pk, &mark);
    return saber_wipe_stack(status, mark);
}

/* The tr that is used is the one in the checked key only if nothing changed in between. */
SABER_NOINLINE static int start_secret(saber_sealed_sponge *state, const mldsa_message *message,
                                       const uint8_t *sk, saber_mark *mark) {
    uint8_t tr[MLDSA_HASH_BYTES];

    *mark = MLDSA_MARK(&tr);
    if (check_start(state, message, sk, MLDSA_SK_BYTES)) {
        return MLDSA_ERR_INPUT;
    }
    saber_copy(tr, sk + MLDSA_SK_TR, sizeof tr);
    if (mldsa_check_whole_key(sk, mark) != MLDSA_OK ||
        declassify_key_corrupt(saber_difference(tr, sk + MLDSA_SK_TR, sizeof tr))) {
        return MLDSA_ERR_KEY;
    }
    return start(state, message, tr);
}

int MLDSA_NAME(mu_start_from_secret_key)(mldsa_mu_state *state, const uint8_t *ctx, size_t ctxlen,
                                         const uint8_t *sk) {
    SABER_ENTER();
    const mldsa_message message = {NULL, 0, ctx, ctxlen, FORM_PURE};
    saber_mark mark;
    int status = start_secret((saber_sealed_sponge *)state, &message, sk, &mark);
    return saber_wipe_stack(status, mark);
}

SABER_NOINLINE static int update(saber_sealed_sponge *state, const uint8_t *piece, size_t size,
                                 saber_mark *mark) {
    *mark = MLDSA_MARK(&state);
    if (SABER_CHECK_BUFFERS({state, sizeof *state, BUFFER_UPDATED}, {piece, size, BUFFER_IN}) ||
        !saber_sponge_is_sealed(state, STATE_TAG)) {
        if (state != NULL) {
            saber_wipe(state, sizeof *state);
        }
        return MLDSA_ERR_INPUT;
    }
    saber_unseal(&state->tag);
    saber_sponge_absorb(&state->sponge, piece, size);
    saber_seal_sponge(state, STATE_TAG);
    return MLDSA_OK;
}

int MLDSA_NAME(mu_update)(mldsa_mu_state *state, const uint8_t *piece, size_t size) {
    SABER_ENTER();
    saber_mark mark;
    int status = update((saber_sealed_sponge *)state, piece, size, &mark);
    return saber_wipe_stack(status, mark);
}

SABER_NOINLINE static int finish(uint8_t *mu, saber_sealed_sponge *state, saber_mark *mark) {
    *mark = MLDSA_MARK(&state);
    int status = SABER_CHECK_BUFFERS({mu, MLDSA_HASH_BYTES, BUFFER_OUT},
                                     {state, sizeof *state, BUFFER_UPDATED});
    if (status == CALL_OK && saber_sponge_is_sealed(state, STATE_TAG)) {
        saber_sponge_finish(&state->sponge);
        saber_sponge_squeeze(&state->sponge, mu, MLDSA_HASH_BYTES);
    } else if (status == CALL_OK) {
        saber_wipe(mu, MLDSA_HASH_BYTES);
        status = MLDSA_ERR_INPUT;
    }
    if (state != NULL) {
        saber_wipe(state, sizeof *state);
    }
    return status;
}

int MLDSA_NAME(mu_finish)(uint8_t mu[64], mldsa_mu_state *state) {
    SABER_ENTER();
    saber_mark mark;
    int status = finish(mu, (saber_sealed_sponge *)state, &mark);
    return saber_wipe_stack(status, mark);
}
