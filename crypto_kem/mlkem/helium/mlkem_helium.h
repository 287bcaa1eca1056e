/* The Helium kernels. Each one's source states its contract. */
#ifndef MLKEM_HELIUM_H
#define MLKEM_HELIUM_H

#include <stdint.h>

#include "mlkem_params.h"

typedef struct {
    int16_t values[MLKEM_N] __attribute__((aligned(4)));
} mlkem_poly;

void mlkem_helium_ntt(mlkem_poly *poly);
void mlkem_helium_inverse(mlkem_poly *poly);

void mlkem_helium_dot2(mlkem_poly *out, const mlkem_poly *row, const mlkem_poly *s);
void mlkem_helium_dot3(mlkem_poly *out, const mlkem_poly *row, const mlkem_poly *s);
void mlkem_helium_dot4(mlkem_poly *out, const mlkem_poly *row, const mlkem_poly *s);
void mlkem_helium_packed_dot2(mlkem_poly *out, const uint8_t *packed, const mlkem_poly *s);
void mlkem_helium_packed_dot3(mlkem_poly *out, const uint8_t *packed, const mlkem_poly *s);
void mlkem_helium_packed_dot4(mlkem_poly *out, const uint8_t *packed, const mlkem_poly *s);
void mlkem_helium_packed_sum(mlkem_poly *out, const uint8_t *packed, size_t count);
void mlkem_helium_add(mlkem_poly *sum, const mlkem_poly *poly);

void mlkem_helium_binomial2(mlkem_poly *out, const uint8_t *coins);
void mlkem_helium_binomial3(mlkem_poly *out, const uint8_t *coins);
size_t mlkem_helium_keep_below_q(mlkem_poly *entry, const uint8_t *block, size_t kept);
uint32_t mlkem_helium_beyond_q(const uint8_t *in, size_t size);

typedef void mlkem_compression(uint8_t *out, const mlkem_poly *poly, const mlkem_poly *noise);
mlkem_compression mlkem_helium_compress4, mlkem_helium_compress5;
mlkem_compression mlkem_helium_compress10, mlkem_helium_compress11;
void mlkem_helium_compress1(uint8_t *out, const mlkem_poly *poly);
void mlkem_helium_encode12(uint8_t *out, const mlkem_poly *poly);

void mlkem_helium_decompress10(mlkem_poly *poly, const uint8_t *in);
void mlkem_helium_decompress11(mlkem_poly *poly, const uint8_t *in);
void mlkem_helium_decompress_add1(mlkem_poly *poly, const uint8_t *in);
void mlkem_helium_decompress_subtract4(mlkem_poly *poly, const uint8_t *in);
void mlkem_helium_decompress_subtract5(mlkem_poly *poly, const uint8_t *in);

#endif
