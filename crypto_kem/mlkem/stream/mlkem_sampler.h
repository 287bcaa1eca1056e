/* Samples the matrix and the noise through one sponge, and uses each piece at once.
 *
 * No buffer is live during a permutation. Each lies in the frame of a function that runs between
 * two of them, so the two share the same stack. Those functions record their marks. */
#ifndef MLKEM_SAMPLER_H
#define MLKEM_SAMPLER_H

#include "mlkem_kernels.h"
#include "sponge.h"
#include "wipe.h"

typedef struct {
    saber_sponge sponge;
    const uint8_t *seed; /* of the noise */
    saber_mark mark;
} mlkem_sampler;

/* Records the mark of a function that holds `local`, and calls kernels or reads lanes. */
SABER_INLINE void sampler_reached(mlkem_sampler *sampler, const void *local) {
    const size_t below = SABER_MAX(MLKEM_KERNEL_STACK_BYTES, SABER_SPONGE_READ_STACK_BYTES);
    sampler->mark = saber_deeper(sampler->mark, saber_mark_below(local, below));
}

/* The values of an entry of the matrix that wait for a multiple of 8. */
typedef union {
    int16_t values[8];
    uint64_t words[2];
} mlkem_waiting;

typedef void mlkem_multiplication(int16_t *sum, const int16_t *a, const int16_t *s, size_t count,
                                  size_t first);

/* The product of an entry of the matrix with s, under way. */
typedef struct {
    mlkem_waiting waiting;
    mlkem_multiplication *multiply; /* replaces the sum, or adds to it */
    int16_t *sum;
    const int16_t *s;
    uint16_t done; /* values of the product */
    uint8_t held;  /* values that wait */
} mlkem_product;

/* Multiplies by what the sponge's current block gives of the entry (algorithm 7). */
void mlkem_multiply_block(mlkem_product *product, mlkem_sampler *sampler);

/* Runs a product whose kernel and operands are set, with the entry that rho || column || row seeds.
 */
SABER_INLINE void sampler_multiply(mlkem_product *product, mlkem_sampler *sampler,
                                   const uint8_t *rho, size_t column, size_t row) {
    product->waiting.words[0] = product->waiting.words[1] = 0;
    product->done = 0;
    product->held = 0;
    saber_sponge_start_numbered(&sampler->sponge, SPONGE_SHAKE128, rho,
                                (uint32_t)(column | row << 8), 2);
    do {
        saber_sponge_next_block(&sampler->sponge);
        mlkem_multiply_block(product, sampler);
    } while (product->done != MLKEM_N);
}

/* Starts PRF(seed, number). */
SABER_INLINE void sampler_start_prf(mlkem_sampler *sampler, size_t number) {
    saber_sponge_start_numbered(&sampler->sponge, SPONGE_SHAKE256, sampler->seed, (uint32_t)number,
                                1);
}

/* Replaces the 128 or 192 bytes of coins at the start of `poly` with the transform of their
 * binomial sample (algorithm 8). */
void mlkem_transform_coins2(mlkem_poly *poly, mlkem_sampler *sampler);
void mlkem_transform_coins3(mlkem_poly *poly, mlkem_sampler *sampler);

typedef void mlkem_compression(uint8_t *out, const int16_t *poly, const uint8_t *small);

/* Compresses the sum of `poly` and the binomial sample of the sponge's current block. */
void mlkem_compress_noisy(uint8_t *out, const mlkem_poly *poly, mlkem_sampler *sampler,
                          mlkem_compression *compress);

#endif
