/* The steps of mlkem_seams.h, holding k + 1 polynomials and one sponge. */
#ifndef MLKEM_STEPS_H
#define MLKEM_STEPS_H

#include "mlkem_fractions.h"
#include "mlkem_sampler.h"

#define MLKEM_STEP_STACK_BYTES MLKEM_KERNEL_STACK_BYTES

/* The kernel whose name ends in a number of the parameter set. */
#define KERNEL_FOR(name, number) MLKEM_JOINED(mlkem_##name, number)

typedef mlkem_poly mlkem_sum;
typedef mlkem_poly mlkem_operand;
typedef mlkem_product mlkem_row_room;

typedef struct {
    const uint8_t *rho;
} mlkem_matrix;

SABER_INLINE void start_noise(mlkem_sampler *sampler, const uint8_t *seed) {
    sampler->seed = seed;
    sampler->mark = UINTPTR_MAX;
}

SABER_INLINE void start_keypair(mlkem_matrix *matrix, mlkem_sampler *sampler, const uint8_t *rho,
                                const uint8_t *sigma) {
    matrix->rho = rho;
    start_noise(sampler, sigma);
}

SABER_INLINE void start_encaps(mlkem_matrix *transpose, mlkem_sampler *sampler, uint8_t *pk_hash,
                               const uint8_t *pk) {
    transpose->rho = pk + MLKEM_PK_SEED;
    saber_sponge_start(&sampler->sponge, SPONGE_SHA3_256, pk, MLKEM_PK_BYTES);
    saber_sponge_squeeze(&sampler->sponge, pk_hash, MLKEM_SEED_BYTES);
}

SABER_INLINE void start_encaps_expanded(mlkem_sampler *sampler) {
    (void)sampler;
}

SABER_INLINE void start_decaps(mlkem_matrix *transpose, mlkem_sampler *sampler, uint8_t *pk_hash,
                               const uint8_t *sk, const uint8_t *ct) {
    (void)ct;
    if (transpose) {
        start_encaps(transpose, sampler, pk_hash, sk + MLKEM_SK_PK);
    }
}

SABER_INLINE void rejection_key(uint8_t *out, mlkem_sampler *sampler, const uint8_t *sk,
                                const uint8_t *ct) {
    saber_sponge_open(&sampler->sponge, SPONGE_SHAKE256);
    saber_sponge_absorb(&sampler->sponge, sk + MLKEM_SK_Z, MLKEM_SEED_BYTES);
    saber_sponge_absorb(&sampler->sponge, ct, MLKEM_CT_BYTES);
    saber_sponge_finish(&sampler->sponge);
    saber_sponge_squeeze(&sampler->sponge, out, MLKEM_SEED_BYTES);
}

SABER_INLINE void sample_transformed(mlkem_poly *out, mlkem_sampler *sampler, size_t number) {
    sampler_start_prf(sampler, number);
    saber_sponge_squeeze(&sampler->sponge, (uint8_t *)out, (size_t)64 * MLKEM_ETA1);
    KERNEL_FOR(transform_coins, MLKEM_ETA1)(out, sampler);
}

SABER_INLINE void sample_vector(mlkem_operand out[MLKEM_RANK], mlkem_sampler *sampler) {
    for (size_t j = 0; j < MLKEM_RANK; j++) {
        sample_transformed(&out[j], sampler, j);
    }
}

SABER_INLINE void put_secret_vector(uint8_t *out, mlkem_operand s[MLKEM_RANK]) {
    for (size_t j = 0; j < MLKEM_RANK; j++) {
        mlkem_encode12(out + j * MLKEM_POLY_BYTES, s[j].values);
#if MLKEM_PRODUCT_FACTOR != 1
        mlkem_unscale(s[j].values);
#endif
    }
}

SABER_INLINE void key_row(mlkem_sum *out, mlkem_sampler *sampler, mlkem_row_room *room,
                          const mlkem_matrix *matrix, size_t i, const mlkem_operand s[MLKEM_RANK]) {
    sample_transformed(out, sampler, MLKEM_RANK + i);
    room->sum = out->values;
    room->multiply = mlkem_multiply_add;
    for (size_t j = 0; j < MLKEM_RANK; j++) {
        room->s = s[j].values;
        sampler_multiply(room, sampler, matrix->rho, j, i);
    }
}

SABER_INLINE void put_t(uint8_t *out, mlkem_sum *sum) {
    mlkem_encode12(out, sum->values);
}

/* Row i of A, or of its transpose, times y. */
SABER_INLINE void row_product(mlkem_sum *out, mlkem_sampler *sampler, mlkem_row_room *room,
                              const uint8_t *rho, int transposed, size_t i,
                              const mlkem_operand y[MLKEM_RANK]) {
    room->sum = out->values;
    room->multiply = mlkem_multiply;
    for (size_t j = 0; j < MLKEM_RANK; j++) {
        room->s = y[j].values;
        sampler_multiply(room, sampler, rho, transposed ? i : j, transposed ? j : i);
        room->multiply = mlkem_multiply_add;
    }
}

SABER_INLINE void multiply_row(mlkem_sum *out, mlkem_sampler *sampler, mlkem_row_room *room,
                               const mlkem_matrix *transpose, size_t i,
                               const mlkem_operand y[MLKEM_RANK]) {
    row_product(out, sampler, room, transpose->rho, 1, i, y);
    mlkem_inverse(out->values);
}

SABER_INLINE void multiply_packed(mlkem_sum *out, const uint8_t *packed,
                                  const mlkem_operand y[MLKEM_RANK]) {
    KERNEL_FOR(dot, MLKEM_RANK)(out->values, packed, y);
    mlkem_inverse(out->values);
}

SABER_INLINE void put_noisy(uint8_t *out, const mlkem_sum *sum, mlkem_sampler *sampler, size_t i,
                            mlkem_compression *compress) {
    sampler_start_prf(sampler, MLKEM_RANK + i);
    saber_sponge_next_block(&sampler->sponge);
    mlkem_compress_noisy(out, sum, sampler, compress);
}

SABER_INLINE void put_u(uint8_t *out, mlkem_sum *sum, mlkem_sampler *sampler, size_t i) {
    put_noisy(out, sum, sampler, i, KERNEL_FOR(compress, MLKEM_DU));
}

SABER_INLINE void put_v(uint8_t *out, mlkem_sum *sum, mlkem_sampler *sampler,
                        const uint8_t *message) {
    mlkem_decompress_add1(sum->values, message);
    put_noisy(out, sum, sampler, MLKEM_RANK, KERNEL_FOR(compress, MLKEM_DV));
}

SABER_INLINE void get_u(mlkem_operand out[MLKEM_RANK], const uint8_t *ct) {
    for (size_t j = 0; j < MLKEM_RANK; j++) {
        KERNEL_FOR(decompress, MLKEM_DU)(out[j].values, ct + j * MLKEM_U_BYTES);
        mlkem_ntt(out[j].values);
    }
}

/* x and -x round to the same bit, as q is odd. */
SABER_INLINE void get_message(uint8_t *message, mlkem_sum *sum, const uint8_t *v) {
    KERNEL_FOR(decompress_subtract, MLKEM_DV)(sum->values, v);
    mlkem_compress1(message, sum->values);
}

SABER_INLINE void start_key_check(mlkem_matrix *matrix, mlkem_sampler *sampler,
                                  const uint8_t *rho) {
    start_keypair(matrix, sampler, rho, NULL);
}

SABER_INLINE void get_secret_vector(mlkem_operand s[MLKEM_RANK], const uint8_t *packed) {
    saber_wipe(s, MLKEM_RANK * sizeof *s);
    for (size_t j = 0; j < MLKEM_RANK; j++) {
        mlkem_add_packed(s[j].values, packed + j * MLKEM_POLY_BYTES, MLKEM_FRACTION(1), 1);
    }
}

SABER_INLINE void key_product(mlkem_sum *out, mlkem_sampler *sampler, mlkem_row_room *room,
                              const mlkem_matrix *matrix, size_t i,
                              const mlkem_operand s[MLKEM_RANK]) {
    row_product(out, sampler, room, matrix->rho, 0, i, s);
}

/* The inverse takes the products' factor off, so these two give it to what they unpack. */
SABER_INLINE void subtract_and_invert(mlkem_sum *sum, const uint8_t *packed) {
    mlkem_add_packed(sum->values, packed, 0 - MLKEM_FRACTION(MLKEM_PRODUCT_FACTOR), 1);
    mlkem_inverse(sum->values);
}

SABER_INLINE void get_sum(mlkem_sum *out, const uint8_t *packed) {
    add_up_packed(out->values, packed, MLKEM_RANK, MLKEM_FRACTION(MLKEM_PRODUCT_FACTOR), 1);
    mlkem_inverse(out->values);
}

SABER_INLINE uint32_t vector_beyond_q(const uint8_t *packed) {
    return mlkem_beyond_q(packed, MLKEM_VECTOR_BYTES);
}

SABER_INLINE saber_mark sampler_mark(const mlkem_sampler *sampler, saber_mark mark) {
    return saber_deeper(sampler->mark, mark);
}

#endif
