/* The steps of mlkem_seams.h for Neon. All hashing that can be done together is done ahead, and the
 * matrix and the noise's coins are kept whole. */
#ifndef MLKEM_STEPS_H
#define MLKEM_STEPS_H

#include "mlkem_fractions.h"
#include "mlkem_neon_matrix.h"
#include "wipe.h"

#define MLKEM_STEP_STACK_BYTES SABER_STREAMS_STACK_BYTES

#define KERNEL_FOR(name, number) MLKEM_JOINED(mlkem_neon_##name, number)

/* A transform has 8 even values, and then their 8 odd ones. */
enum { MLKEM_MOST_NOISE = 2 * MLKEM_RANK + 1, MLKEM_SPLIT = 8 };

typedef mlkem_poly mlkem_sum;
typedef uint8_t mlkem_row_room;

typedef struct {
    mlkem_poly noise;
    uint8_t coins[MLKEM_MOST_NOISE][64 * MLKEM_ETA1];
    uint8_t rejection[MLKEM_SEED_BYTES];
    saber_stream streams[MLKEM_MOST_NOISE];
} mlkem_sampler;

/* Starts PRF(seed, number), for a sample with that eta. */
SABER_INLINE saber_stream *start_prf(mlkem_sampler *sampler, const uint8_t *seed, size_t number,
                                     size_t eta) {
    saber_stream *const stream = &sampler->streams[number];

    saber_stream_start_numbered(stream, SPONGE_SHAKE256, seed, MLKEM_SEED_BYTES, (uint32_t)number,
                                1);
    saber_stream_request(stream, sampler->coins[number], 64 * eta);
    return stream;
}

SABER_INLINE void start_keypair(mlkem_matrix *matrix, mlkem_sampler *sampler, const uint8_t *rho,
                                const uint8_t *sigma) {
    for (size_t number = 0; number < MLKEM_MOST_OTHERS; number++) {
        (void)start_prf(sampler, sigma, number, MLKEM_ETA1);
    }
    sample_matrix(matrix, rho, 0, sampler->streams, MLKEM_MOST_OTHERS);
}

SABER_INLINE void start_public_hash(saber_stream *stream, uint8_t *pk_hash, const uint8_t *pk) {
    saber_stream_start(stream, SPONGE_SHA3_256, NULL, 0, pk, MLKEM_PK_BYTES);
    saber_stream_request(stream, pk_hash, MLKEM_SEED_BYTES);
}

SABER_INLINE void start_encaps(mlkem_matrix *transpose, mlkem_sampler *sampler, uint8_t *pk_hash,
                               const uint8_t *pk) {
    start_public_hash(sampler->streams, pk_hash, pk);
    sample_matrix(transpose, pk + MLKEM_PK_SEED, 1, sampler->streams, 1);
}

SABER_INLINE void start_encaps_expanded(mlkem_sampler *sampler) {
    (void)sampler;
}

SABER_INLINE void start_decaps(mlkem_matrix *transpose, mlkem_sampler *sampler, uint8_t *pk_hash,
                               const uint8_t *sk, const uint8_t *ct) {
    saber_stream_start(sampler->streams, SPONGE_SHAKE256, sk + MLKEM_SK_Z, MLKEM_SEED_BYTES, ct,
                       MLKEM_CT_BYTES);
    saber_stream_request(sampler->streams, sampler->rejection, MLKEM_SEED_BYTES);
    if (transpose) {
        start_public_hash(&sampler->streams[1], pk_hash, sk + MLKEM_SK_PK);
        sample_matrix(transpose, sk + MLKEM_SK_PK + MLKEM_PK_SEED, 1, sampler->streams, 2);
    } else {
        saber_stream *const alone = sampler->streams;
        saber_streams_run(&alone, 1, 1);
    }
}

SABER_INLINE void rejection_key(uint8_t *out, mlkem_sampler *sampler, const uint8_t *sk,
                                const uint8_t *ct) {
    (void)sk;
    (void)ct;
    saber_copy(out, sampler->rejection, MLKEM_SEED_BYTES);
}

SABER_INLINE void start_noise(mlkem_sampler *sampler, const uint8_t *seed) {
    saber_stream *list[MLKEM_MOST_NOISE];

    for (size_t number = 0; number < MLKEM_RANK; number++) {
        list[number] = start_prf(sampler, seed, number, MLKEM_ETA1);
    }
    for (size_t number = MLKEM_RANK; number < MLKEM_MOST_NOISE; number++) {
        list[number] = start_prf(sampler, seed, number, MLKEM_ETA2);
    }
    saber_streams_run(list, MLKEM_MOST_NOISE, MLKEM_MOST_NOISE);
}

SABER_INLINE void transform_operand(mlkem_operand *operand) {
    mlkem_neon_ntt(&operand->poly);
    mlkem_neon_twist(operand->twisted, &operand->poly);
}

SABER_INLINE void sample_vector(mlkem_operand out[MLKEM_RANK], mlkem_sampler *sampler) {
    for (size_t j = 0; j < MLKEM_RANK; j++) {
        KERNEL_FOR(binomial, MLKEM_ETA1)(&out[j].poly, sampler->coins[j]);
        transform_operand(&out[j]);
    }
}

SABER_INLINE void put_secret_vector(uint8_t *out, mlkem_operand s[MLKEM_RANK]) {
    for (size_t j = 0; j < MLKEM_RANK; j++) {
        mlkem_neon_encode12(out + j * MLKEM_POLY_BYTES, &s[j].poly);
    }
}

SABER_INLINE void dot_row(mlkem_sum *out, const mlkem_matrix *matrix, size_t i,
                          const mlkem_operand s[MLKEM_RANK]) {
    KERNEL_FOR(dot, MLKEM_RANK)(out, matrix->values + i * MLKEM_RANK * MLKEM_N, s);
}

/* NOLINTBEGIN(readability-non-const-parameter): the core gives every variant its room. */

SABER_INLINE void key_row(mlkem_sum *out, mlkem_sampler *sampler, mlkem_row_room *room,
                          const mlkem_matrix *matrix, size_t i, const mlkem_operand s[MLKEM_RANK]) {
    (void)room;
    KERNEL_FOR(binomial, MLKEM_ETA1)(&sampler->noise, sampler->coins[MLKEM_RANK + i]);
    mlkem_neon_ntt(&sampler->noise);
    dot_row(out, matrix, i, s);
    mlkem_neon_add(out, &sampler->noise);
}

SABER_INLINE void multiply_row(mlkem_sum *out, mlkem_sampler *sampler, mlkem_row_room *room,
                               const mlkem_matrix *transpose, size_t i,
                               const mlkem_operand y[MLKEM_RANK]) {
    (void)sampler;
    (void)room;
    dot_row(out, transpose, i, y);
    mlkem_neon_inverse(out);
}

SABER_INLINE void key_product(mlkem_sum *out, mlkem_sampler *sampler, mlkem_row_room *room,
                              const mlkem_matrix *matrix, size_t i,
                              const mlkem_operand s[MLKEM_RANK]) {
    (void)sampler;
    (void)room;
    dot_row(out, matrix, i, s);
}

/* NOLINTEND(readability-non-const-parameter) */

SABER_INLINE void put_t(uint8_t *out, mlkem_sum *sum) {
    mlkem_neon_encode12(out, sum);
}

SABER_INLINE void multiply_packed(mlkem_sum *out, const uint8_t *packed,
                                  const mlkem_operand y[MLKEM_RANK]) {
    KERNEL_FOR(packed_dot, MLKEM_RANK)(out, packed, y);
    mlkem_neon_inverse(out);
}

SABER_INLINE void put_u(uint8_t *out, mlkem_sum *sum, mlkem_sampler *sampler, size_t i) {
    mlkem_neon_binomial2(&sampler->noise, sampler->coins[MLKEM_RANK + i]);
    KERNEL_FOR(compress, MLKEM_DU)(out, sum, &sampler->noise);
}

SABER_INLINE void put_v(uint8_t *out, mlkem_sum *sum, mlkem_sampler *sampler,
                        const uint8_t *message) {
    mlkem_neon_decompress_add1(sum, message);
    mlkem_neon_binomial2(&sampler->noise, sampler->coins[MLKEM_MOST_NOISE - 1]);
    KERNEL_FOR(compress, MLKEM_DV)(out, sum, &sampler->noise);
}

SABER_INLINE void get_u(mlkem_operand out[MLKEM_RANK], const uint8_t *ct) {
    for (size_t j = 0; j < MLKEM_RANK; j++) {
        KERNEL_FOR(decompress, MLKEM_DU)(&out[j].poly, ct + j * MLKEM_U_BYTES);
        transform_operand(&out[j]);
    }
}

/* x and -x round to the same bit, as q is odd. */
SABER_INLINE void get_message(uint8_t *message, mlkem_sum *sum, const uint8_t *v) {
    KERNEL_FOR(decompress_subtract, MLKEM_DV)(sum, v);
    mlkem_neon_compress1(message, sum);
}

/* The stream beside the matrix has no request. */
SABER_INLINE void start_key_check(mlkem_matrix *matrix, mlkem_sampler *sampler,
                                  const uint8_t *rho) {
    saber_stream_start(sampler->streams, SPONGE_SHAKE256, NULL, 0, NULL, 0);
    sample_matrix(matrix, rho, 0, sampler->streams, 1);
}

SABER_INLINE void get_secret_vector(mlkem_operand s[MLKEM_RANK], const uint8_t *packed) {
    for (size_t j = 0; j < MLKEM_RANK; j++, packed += MLKEM_POLY_BYTES) {
        add_up_packed(s[j].poly.values, packed, 1, MLKEM_FRACTION(1), MLKEM_SPLIT);
        mlkem_neon_twist(s[j].twisted, &s[j].poly);
    }
}

SABER_INLINE void subtract_and_invert(mlkem_sum *sum, const uint8_t *packed) {
    mlkem_add_packed(sum->values, packed, 0 - MLKEM_FRACTION(1), MLKEM_SPLIT);
    mlkem_neon_inverse(sum);
}

SABER_INLINE void get_sum(mlkem_sum *out, const uint8_t *packed) {
    add_up_packed(out->values, packed, MLKEM_RANK, MLKEM_FRACTION(1), MLKEM_SPLIT);
    mlkem_neon_inverse(out);
}

SABER_INLINE uint32_t vector_beyond_q(const uint8_t *packed) {
    return mlkem_neon_beyond_q(packed, MLKEM_VECTOR_BYTES);
}

/* No step has a buffer in a frame of its own. */
SABER_INLINE saber_mark sampler_mark(const mlkem_sampler *sampler, saber_mark mark) {
    (void)sampler;
    return mark;
}

#endif
