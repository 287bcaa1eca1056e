/* The Neon kernels. Each one's source states its contract. */
#ifndef MLKEM_NEON_H
#define MLKEM_NEON_H

#include <stdint.h>

#include "mlkem_params.h"

typedef struct {
    int16_t values[MLKEM_N] __attribute__((aligned(16)));
} mlkem_poly;

/* A transform, and its odd values times their gammas. */
typedef struct {
    mlkem_poly poly;
    int16_t twisted[MLKEM_N / 2];
} mlkem_operand;

void mlkem_neon_ntt(mlkem_poly *poly);
void mlkem_neon_twist(int16_t *out, const mlkem_poly *poly);
void mlkem_neon_inverse(mlkem_poly *poly);

void mlkem_neon_dot2(mlkem_poly *out, const int16_t *row, const mlkem_operand *s);
void mlkem_neon_dot3(mlkem_poly *out, const int16_t *row, const mlkem_operand *s);
void mlkem_neon_dot4(mlkem_poly *out, const int16_t *row, const mlkem_operand *s);
void mlkem_neon_packed_dot2(mlkem_poly *out, const uint8_t *packed, const mlkem_operand *s);
void mlkem_neon_packed_dot3(mlkem_poly *out, const uint8_t *packed, const mlkem_operand *s);
void mlkem_neon_packed_dot4(mlkem_poly *out, const uint8_t *packed, const mlkem_operand *s);
void mlkem_neon_add(mlkem_poly *sum, const mlkem_poly *poly);

void mlkem_neon_binomial2(mlkem_poly *out, const uint8_t *coins);
void mlkem_neon_binomial3(mlkem_poly *out, const uint8_t *coins);
size_t mlkem_neon_keep_below_q(int16_t *out, const uint8_t *in, size_t size);
uint32_t mlkem_neon_beyond_q(const uint8_t *in, size_t size);

void mlkem_neon_encode12(uint8_t *out, const mlkem_poly *poly);
void mlkem_neon_compress1(uint8_t *out, const mlkem_poly *poly);
void mlkem_neon_compress4(uint8_t *out, const mlkem_poly *poly, const mlkem_poly *noise);
void mlkem_neon_compress5(uint8_t *out, const mlkem_poly *poly, const mlkem_poly *noise);
void mlkem_neon_compress10(uint8_t *out, const mlkem_poly *poly, const mlkem_poly *noise);
void mlkem_neon_compress11(uint8_t *out, const mlkem_poly *poly, const mlkem_poly *noise);

void mlkem_neon_decompress10(mlkem_poly *poly, const uint8_t *in);
void mlkem_neon_decompress11(mlkem_poly *poly, const uint8_t *in);
void mlkem_neon_decompress_add1(mlkem_poly *poly, const uint8_t *in);
void mlkem_neon_decompress_subtract4(mlkem_poly *poly, const uint8_t *in);
void mlkem_neon_decompress_subtract5(mlkem_poly *poly, const uint8_t *in);

#endif
