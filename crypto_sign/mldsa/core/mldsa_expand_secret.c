/* Makes and wipes an expanded secret key. mldsa_sign.c uses it. */
#define MATRIX_HELD 1

#include "mldsa_derive.h"
#include "mldsa_expanded.h"
#include "mldsa_key_check.h"
#include "mldsa_sums.h"

SABER_STATIC_ASSERT(a_key_fits_the_place_of_t0, MLDSA_SK_BYTES <= MLDSA_K * sizeof(mldsa_poly));

/* The key is read once, into the end of the room for t0. Each row of t0 then covers only what has
 * been used. */
SABER_INLINE int fill(expanded_secret *out, const uint8_t *given, mldsa_matrix *matrix) {
    uint8_t *const sk = (uint8_t *)out->t0 + sizeof out->t0 - MLDSA_SK_BYTES;

    saber_copy(sk, given, MLDSA_SK_BYTES);
    if (mldsa_secret_key_is_malformed(sk)) {
        return 0;
    }
    declassify_matrix_seed(sk, MLDSA_RHO_BYTES);
    mldsa_expand_rows(out->entries, MLDSA_L, sk, 0, MLDSA_K, MATRIX_SCRATCH(matrix));
    matrix_hold(matrix, (const int32_t *)out->entries);
    if (!secret_key_is_whole(matrix, sk, sk, (uint8_t *)out->pairs, 0)) {
        return 0;
    }
    saber_copy(out->key, sk + MLDSA_SK_KEY, sizeof out->key);
    saber_copy(out->tr, sk + MLDSA_SK_TR, sizeof out->tr);
    for (size_t pair = 0; pair < PAIRS; pair++) {
        transform_pair(matrix->poly, sk, pair);
        mldsa_reduce(out->pairs[pair], matrix->poly);
    }
    for (size_t i = 0; i < MLDSA_K; i++) {
        mldsa_unpack_t0(matrix->poly, sk + MLDSA_SK_T0 + i * MLDSA_T0_BYTES);
        mldsa_ntt(matrix->poly);
        mldsa_reduce(out->t0[i], matrix->poly);
    }
    return 1;
}

SABER_NOINLINE static int expand(expanded_secret *out, const uint8_t *sk, saber_mark *mark) {
    mldsa_matrix matrix;

    *mark = MLDSA_MARK(&matrix);
    if (SABER_CHECK_BUFFERS({out, sizeof *out, BUFFER_OUT}, {sk, MLDSA_SK_BYTES, BUFFER_IN})) {
        return MLDSA_ERR_INPUT;
    }
    saber_unseal(&out->tag);
    if (!fill(out, sk, &matrix)) {
        saber_wipe(out, sizeof *out);
        return MLDSA_ERR_KEY;
    }
    saber_seal(&out->tag, &out->end, SECRET_TAG, load32(out->tr));
    return MLDSA_OK;
}

int MLDSA_NAME(expand_secret)(MLDSA_NAME(expanded_secret) * out, const uint8_t *sk) {
    SABER_ENTER();
    saber_mark mark;
    int status = expand((expanded_secret *)out, sk, &mark);
    return saber_wipe_stack(status, mark);
}

void MLDSA_NAME(wipe_expanded_secret)(MLDSA_NAME(expanded_secret) * key) {
    if (key != NULL) {
        saber_unseal(&((expanded_secret *)key)->tag);
        saber_wipe(key, sizeof *key);
    }
}
