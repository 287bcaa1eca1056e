/* The steps of mlkem_seams.h for Helium, holding one row of the matrix. */
#ifndef MLKEM_STEPS_H
#define MLKEM_STEPS_H

#include "mlkem_fractions.h"
#include "mlkem_helium_sampler.h"
#include "wipe.h"

/* finish_round has the place of saber_streams_run, and a smaller frame. */
#define MLKEM_STEP_STACK_BYTES (SABER_STREAMS_STACK_BYTES - 32)

#define KERNEL_FOR(name, number) MLKEM_JOINED(mlkem_helium_##name, number)

typedef mlkem_poly mlkem_sum;
typedef mlkem_poly mlkem_operand;

/* The sampler has all that these would hold. */
typedef uint8_t mlkem_matrix;
typedef uint8_t mlkem_row_room;

/* Adds jobs to the rounds from `first` on. */
SABER_INLINE void order_jobs(mlkem_sampler *sampler, size_t first, uint8_t jobs) {
    for (size_t round = first; round < MLKEM_ROUNDS; round++) {
        sampler->ordered[round] |= jobs;
    }
}

SABER_INLINE void start_public_hash(saber_stream *stream, uint8_t *pk_hash, const uint8_t *pk) {
    saber_stream_start(stream, SPONGE_SHA3_256, NULL, 0, pk, MLKEM_PK_BYTES);
    saber_stream_request(stream, pk_hash, MLKEM_SEED_BYTES);
}

/* NOLINTBEGIN(readability-non-const-parameter): the core gives every variant a matrix and room. */

SABER_INLINE void start_key_check(mlkem_matrix *matrix, mlkem_sampler *sampler,
                                  const uint8_t *rho) {
    (void)matrix;
    reset_sampler(sampler, rho, 0);
    order_jobs(sampler, 1, MLKEM_VECTOR_JOBS);
}

SABER_INLINE void start_keypair(mlkem_matrix *matrix, mlkem_sampler *sampler, const uint8_t *rho,
                                const uint8_t *sigma) {
    start_key_check(matrix, sampler, rho);
    sampler->seed = sigma;
    sampler->error_eta = MLKEM_ETA1;
    sampler->ordered[0] = MLKEM_VECTOR_JOBS;
    order_jobs(sampler, 1, MLKEM_ERROR_JOB);
}

/* H(pk) has as many blocks as a row, so the first is sampled beside it, and kept. */
SABER_INLINE void start_encaps(mlkem_matrix *transpose, mlkem_sampler *sampler, uint8_t *pk_hash,
                               const uint8_t *pk) {
    (void)transpose;
    reset_sampler(sampler, pk + MLKEM_PK_SEED, 1);
    start_public_hash(&sampler->slots->stream, pk_hash, pk);
    hold_for_hash(sampler->slots);
    sampler->ordered[1] = MLKEM_VECTOR_JOBS;
    finish_round(sampler, 1, NULL);
    finish_round(sampler, MLKEM_HASHES, NULL);
    order_jobs(sampler, 2, MLKEM_VECTOR_JOBS);
}

SABER_INLINE void start_encaps_expanded(mlkem_sampler *sampler) {
    reset_sampler(sampler, NULL, 1);
}

/* J has as many blocks as H(pk). With an expanded key, it runs beside the noise. */
SABER_INLINE void start_decaps(mlkem_matrix *transpose, mlkem_sampler *sampler, uint8_t *pk_hash,
                               const uint8_t *sk, const uint8_t *ct) {
    saber_stream *const both[2] = {&sampler->slots[0].stream, &sampler->slots[1].stream};

    reset_sampler(sampler, sk + MLKEM_SK_PK + MLKEM_PK_SEED, 1);
    saber_stream_start(both[0], SPONGE_SHAKE256, sk + MLKEM_SK_Z, MLKEM_SEED_BYTES, ct,
                       MLKEM_CT_BYTES);
    saber_stream_request(both[0], sampler->rejection, MLKEM_SEED_BYTES);
    if (transpose) {
        start_public_hash(both[1], pk_hash, sk + MLKEM_SK_PK);
        while (both[1]->steps != 0) {
            saber_streams_step(both, 2);
        }
        order_jobs(sampler, 1, MLKEM_VECTOR_JOBS);
    }
    hold_for_hash(sampler->slots);
}

SABER_INLINE void key_product(mlkem_sum *out, mlkem_sampler *sampler, mlkem_row_room *room,
                              const mlkem_matrix *matrix, size_t i,
                              const mlkem_operand s[MLKEM_RANK]) {
    (void)room;
    (void)matrix;
    finish_round(sampler, 1 + i, NULL);
    KERNEL_FOR(dot, MLKEM_RANK)(out, sampler->row, s);
}

/* NOLINTEND(readability-non-const-parameter) */

SABER_INLINE void rejection_key(uint8_t *out, mlkem_sampler *sampler, const uint8_t *sk,
                                const uint8_t *ct) {
    (void)sk;
    (void)ct;
    finish_round(sampler, MLKEM_HASHES, NULL);
    saber_copy(out, sampler->rejection, MLKEM_SEED_BYTES);
}

SABER_INLINE void start_noise(mlkem_sampler *sampler, const uint8_t *seed) {
    sampler->seed = seed;
    sampler->error_eta = MLKEM_ETA2;
    sampler->ordered[0] = MLKEM_VECTOR_JOBS;
    order_jobs(sampler, 0, MLKEM_ERROR_JOB);
}

SABER_INLINE void sample_transformed(mlkem_poly *out, const uint8_t *coins) {
    KERNEL_FOR(binomial, MLKEM_ETA1)(out, coins);
    mlkem_helium_ntt(out);
}

SABER_INLINE void sample_vector(mlkem_operand out[MLKEM_RANK], mlkem_sampler *sampler) {
    finish_round(sampler, 0, out);
    for (size_t j = 0; j < MLKEM_RANK; j++) {
        sample_transformed(&out[j], coins_of(&out[j]));
    }
}

SABER_INLINE void put_secret_vector(uint8_t *out, mlkem_operand s[MLKEM_RANK]) {
    for (size_t j = 0; j < MLKEM_RANK; j++) {
        mlkem_helium_encode12(out + j * MLKEM_POLY_BYTES, &s[j]);
    }
}

SABER_INLINE void key_row(mlkem_sum *out, mlkem_sampler *sampler, mlkem_row_room *room,
                          const mlkem_matrix *matrix, size_t i, const mlkem_operand s[MLKEM_RANK]) {
    mlkem_poly *const error = sampler->row; /* once the row has served */

    key_product(out, sampler, room, matrix, i, s);
    sample_transformed(error, sampler->coins);
    mlkem_helium_add(out, error);
}

SABER_INLINE void put_t(uint8_t *out, mlkem_sum *sum) {
    mlkem_helium_encode12(out, sum);
}

SABER_INLINE void multiply_row(mlkem_sum *out, mlkem_sampler *sampler, mlkem_row_room *room,
                               const mlkem_matrix *transpose, size_t i,
                               const mlkem_operand y[MLKEM_RANK]) {
    key_product(out, sampler, room, transpose, i, y);
    mlkem_helium_inverse(out);
}

SABER_INLINE void multiply_packed(mlkem_sum *out, const uint8_t *packed,
                                  const mlkem_operand y[MLKEM_RANK]) {
    KERNEL_FOR(packed_dot, MLKEM_RANK)(out, packed, y);
    mlkem_helium_inverse(out);
}

/* With an expanded key, no product has finished the round. */
SABER_INLINE void put_u(uint8_t *out, mlkem_sum *sum, mlkem_sampler *sampler, size_t i) {
    finish_round(sampler, 1 + i, NULL);
    compress_noisy(out, sum, sampler, KERNEL_FOR(compress, MLKEM_DU));
}

SABER_INLINE void put_v(uint8_t *out, mlkem_sum *sum, mlkem_sampler *sampler,
                        const uint8_t *message) {
    mlkem_helium_decompress_add1(sum, message);
    compress_noisy(out, sum, sampler, KERNEL_FOR(compress, MLKEM_DV));
}

SABER_INLINE void get_u(mlkem_operand out[MLKEM_RANK], const uint8_t *ct) {
    for (size_t j = 0; j < MLKEM_RANK; j++) {
        KERNEL_FOR(decompress, MLKEM_DU)(&out[j], ct + j * MLKEM_U_BYTES);
        mlkem_helium_ntt(&out[j]);
    }
}

/* x and -x round to the same bit, as q is odd. */
SABER_INLINE void get_message(uint8_t *message, mlkem_sum *sum, const uint8_t *v) {
    KERNEL_FOR(decompress_subtract, MLKEM_DV)(sum, v);
    mlkem_helium_compress1(message, sum);
}

SABER_INLINE void get_secret_vector(mlkem_operand s[MLKEM_RANK], const uint8_t *packed) {
    for (size_t j = 0; j < MLKEM_RANK; j++) {
        mlkem_helium_packed_sum(&s[j], packed + j * MLKEM_POLY_BYTES, 1);
    }
}

SABER_INLINE void subtract_and_invert(mlkem_sum *sum, const uint8_t *packed) {
    mlkem_add_packed(sum->values, packed, 0 - MLKEM_FRACTION(1), 1);
    mlkem_helium_inverse(sum);
}

SABER_INLINE void get_sum(mlkem_sum *out, const uint8_t *packed) {
    mlkem_helium_packed_sum(out, packed, MLKEM_RANK);
    mlkem_helium_inverse(out);
}

SABER_INLINE uint32_t vector_beyond_q(const uint8_t *packed) {
    return mlkem_helium_beyond_q(packed, MLKEM_VECTOR_BYTES);
}

/* No step reaches deeper than a permutation. */
SABER_INLINE saber_mark sampler_mark(const mlkem_sampler *sampler, saber_mark mark) {
    (void)sampler;
    return mark;
}

#endif
