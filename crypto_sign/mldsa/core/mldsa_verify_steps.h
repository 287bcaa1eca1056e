/* The steps of verifying (FIPS 204, algorithm 8) that do not depend on the form of the key.
 *
 * A signature may change while it is read, and two readings that differ can make a forgery. So each
 * byte is read once: c~ is copied, z is tested as it is unpacked, and the hint as it is copied. */
#ifndef MLDSA_VERIFY_STEPS_H
#define MLDSA_VERIFY_STEPS_H

#define MATRIX_FOR_VERIFYING 1

#include "mldsa_hint.h"
#include "mldsa_matrix.h"
#include "mldsa_verify.h"

typedef struct {
    uint8_t commitment[MLDSA_COMMITMENT_BYTES], mu[MLDSA_HASH_BYTES];
    mldsa_matrix matrix;
} verify_workspace;

/* Leaves c as the operand of the last term. */
SABER_INLINE void read_challenge(verify_workspace *work, const uint8_t *sig) {
    saber_copy(work->commitment, sig, sizeof work->commitment);
    mldsa_sample_challenge(matrix_operand(&work->matrix, MLDSA_L), work->commitment,
                           MATRIX_SCRATCH(&work->matrix));
}

SABER_INLINE int response_is_short(mldsa_matrix *matrix, const uint8_t *sig) {
    for (size_t j = 0; j < MLDSA_L; j++) {
        const uint8_t *const z = sig + MLDSA_SIG_Z + j * MLDSA_Z_BYTES;
        if (mldsa_unpack_response(matrix_operand(matrix, j), z) >> 31) {
            return 0;
        }
        matrix_take(matrix, j);
    }
    return 1;
}

/* Makes a row of w1. `start` and the result are those of mldsa_read_hint. */
SABER_INLINE size_t recover_highs(mldsa_matrix *matrix, const uint8_t *sig, size_t row,
                                  size_t start) {
    uint8_t *const positions = MATRIX_SCRATCH(matrix)->buffer.bytes;
    const size_t end = mldsa_read_hint(positions, sig + MLDSA_SIG_HINT, row, start);

    if (end != MLDSA_BAD_HINT) {
        mldsa_use_hint(MATRIX_HIGHS(matrix) + row * MLDSA_W1_BYTES, matrix_row(matrix, row),
                       positions, end - start);
    }
    return end;
}

/* Once all of w1 is made. `tr` is that of mldsa_hash_message. */
MLDSA_PHASE int verdict(verify_workspace *work, const mldsa_message *message, const uint8_t *tr) {
    mldsa_scratch *const scratch = MATRIX_SCRATCH(&work->matrix);

    mldsa_hash_message(work->mu, message, tr, &scratch->sponge);
    saber_sponge_open(&scratch->sponge, SPONGE_SHAKE256);
    saber_sponge_absorb(&scratch->sponge, work->mu, sizeof work->mu);
    saber_sponge_absorb(&scratch->sponge, MATRIX_HIGHS(&work->matrix), MLDSA_K * MLDSA_W1_BYTES);
    saber_sponge_finish(&scratch->sponge);
    saber_sponge_squeeze(&scratch->sponge, scratch->buffer.bytes, MLDSA_COMMITMENT_BYTES);
    return saber_difference(scratch->buffer.bytes, work->commitment, MLDSA_COMMITMENT_BYTES)
               ? MLDSA_ERR_SIGNATURE
               : MLDSA_OK;
}

#endif
