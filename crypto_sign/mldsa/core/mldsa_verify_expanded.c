/* Makes an expanded public key, and verifies under it. */
#define MATRIX_HELD 1

#include "mldsa_verify_steps.h"

#include "mldsa_expanded.h"
#include "mldsa_sums.h"

SABER_NOINLINE static int expand(expanded_public *out, const uint8_t *pk, saber_mark *mark) {
    mldsa_scratch scratch;
    uint8_t rho[MLDSA_RHO_BYTES], t1[MLDSA_T1_BYTES];

    *mark = MLDSA_MARK(&scratch);
    if (SABER_CHECK_BUFFERS({out, sizeof *out, BUFFER_OUT}, {pk, MLDSA_PK_BYTES, BUFFER_IN})) {
        return MLDSA_ERR_INPUT;
    }
    saber_unseal(&out->tag);
    mldsa_read_rho(rho, pk, &scratch.sponge);
    for (size_t row = 0; row < MLDSA_K; row++) {
        int32_t *const last_entry = out->rows[row * MATRIX_TERMS + MLDSA_L];
        if (mldsa_read_t1(t1, pk, row, rho, &scratch.sponge)) {
            saber_wipe(out, sizeof *out);
            return MLDSA_ERR_KEY;
        }
        mldsa_unpack_minus_t1(last_entry, t1);
        mldsa_ntt(last_entry);
        mldsa_reduce(last_entry, last_entry);
    }
    saber_sponge_squeeze(&scratch.sponge, out->tr, sizeof out->tr);
    mldsa_expand_rows(out->rows, MATRIX_TERMS, rho, 0, MLDSA_K, &scratch);
    saber_seal(&out->tag, &out->end, PUBLIC_TAG, load32(out->tr));
    return MLDSA_OK;
}

int MLDSA_NAME(expand_public)(MLDSA_NAME(expanded_public) * out, const uint8_t *pk) {
    SABER_ENTER();
    saber_mark mark;
    int status = expand((expanded_public *)out, pk, &mark);
    return saber_wipe_stack(status, mark);
}

MLDSA_PHASE int verify(verify_workspace *work, const verify_request *request,
                       const expanded_public *key) {
    mldsa_matrix *const matrix = &work->matrix;

    if (request->siglen != MLDSA_SIG_BYTES) {
        return MLDSA_ERR_SIGNATURE;
    }
    matrix_hold(matrix, (const int32_t *)key->rows);
    matrix_from_zero(matrix);
    read_challenge(work, request->sig);
    matrix_take(matrix, MLDSA_L);
    size_t hints = response_is_short(matrix, request->sig) ? 0 : MLDSA_BAD_HINT;
    for (size_t row = 0; row < MLDSA_K && hints != MLDSA_BAD_HINT; row++) {
        hints = recover_highs(matrix, request->sig, row, hints);
    }
    return hints == MLDSA_BAD_HINT ? MLDSA_ERR_SIGNATURE
                                   : verdict(work, &request->message, key->tr);
}

/* The seal must last: anyone can sign for an object that is wiped in mid-call. */
SABER_NOINLINE int mldsa_verify_with_object(verify_request *request) {
    verify_workspace work;
    const expanded_public *const key = request->key;

    request->mark = MATRIX_MARK(&work);
    if (!mldsa_accept_request(work.mu, request)) {
        return MLDSA_ERR_INPUT;
    }
    const uint32_t identity = load32(key->tr);
    if (!saber_is_sealed(&key->tag, &key->end, PUBLIC_TAG, identity)) {
        return MLDSA_ERR_KEY;
    }
    const int status = verify(&work, request, key);
    return saber_is_sealed(&key->tag, &key->end, PUBLIC_TAG, identity) ? status : MLDSA_ERR_KEY;
}
