/* t = A s1 + s2 from a secret key: for key generation, and again for the full check of a key. The
 * matrix has been started. */
#ifndef MLDSA_DERIVE_H
#define MLDSA_DERIVE_H

#include "mldsa_declassify.h"
#include "mldsa_matrix.h"

SABER_INLINE void multiply_by_s1(mldsa_matrix *matrix, const uint8_t *sk) {
    matrix_from_zero(matrix);
    for (size_t j = 0; j < MLDSA_L; j++) {
        mldsa_unpack_secret(matrix_operand(matrix, j), sk + MLDSA_SK_S1 + j * MLDSA_S_BYTES);
        matrix_take(matrix, j);
    }
}

/* Gives row i of t1. The result is secret, and zero if the key has that row of t0. */
SABER_INLINE uint32_t derive_row(uint8_t *t1, mldsa_matrix *matrix, const uint8_t *sk, size_t i) {
    int32_t *const row = matrix_row(matrix, i);
    uint8_t *const t0 = (uint8_t *)row;
    mldsa_power2round(t1, t0, row, sk + MLDSA_SK_S2 + i * MLDSA_S_BYTES);
    return saber_difference(t0, sk + MLDSA_SK_T0 + i * MLDSA_T0_BYTES, MLDSA_T0_BYTES);
}

/* Whether t gives the key's t0, and with rho its tr. That leaves only K unchecked. Row i of t1 goes
 * to t1 + i * stride once the matrix has given that row, and is secret unless the key is whole. */
MLDSA_PHASE int secret_key_is_whole(mldsa_matrix *matrix, const uint8_t *sk, const uint8_t *rho,
                                    uint8_t *t1, size_t stride) {
    mldsa_scratch *const scratch = MATRIX_SCRATCH(matrix);
    uint32_t difference = 0;

    multiply_by_s1(matrix, sk);
    saber_sponge_open(&scratch->sponge, SPONGE_SHAKE256);
    saber_sponge_absorb(&scratch->sponge, rho, MLDSA_RHO_BYTES);
    for (size_t i = 0; i < MLDSA_K; i++, t1 += stride) {
        difference |= derive_row(t1, matrix, sk, i);
        saber_sponge_absorb(&scratch->sponge, t1, MLDSA_T1_BYTES);
    }
    saber_sponge_finish(&scratch->sponge);
    saber_sponge_squeeze(&scratch->sponge, scratch->buffer.bytes, MLDSA_HASH_BYTES);
    difference |= saber_difference(scratch->buffer.bytes, sk + MLDSA_SK_TR, MLDSA_HASH_BYTES);
    return !declassify_key_corrupt(difference);
}

#endif
