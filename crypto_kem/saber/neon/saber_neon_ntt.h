/* The kernels of the Neon NTT. Their contracts stand above them, in the assembly files. */
#ifndef SABER_NEON_NTT_H
#define SABER_NEON_NTT_H

#include <stdint.h>

#include "saber_small.h"

void saber_neon_ntt_packed13(int32_t out[SABER_N], const uint8_t in[SABER_POLY_Q_BYTES]);
void saber_neon_ntt_packed10(int32_t out[SABER_N], const uint8_t in[SABER_POLY_P_BYTES]);
void saber_neon_ntt_small(int32_t out[SABER_N], const saber_small *in);

void saber_neon_twist(int32_t out[2 * SABER_N], const int32_t a[SABER_N]);
void saber_neon_multiply(int64_t out[SABER_N], const int32_t a[SABER_N],
                         const int32_t s[2 * SABER_N]);
void saber_neon_multiply_add(int64_t out[SABER_N], const int32_t a[SABER_N],
                             const int32_t s[2 * SABER_N]);
void saber_neon_reduce(int32_t out[SABER_N], const int64_t a[SABER_N]);

void saber_neon_inverse(uint16_t out[SABER_N], int32_t poly[SABER_N]);
void saber_neon_round_row(uint8_t out[SABER_POLY_P_BYTES], const uint16_t poly[SABER_N]);

#endif
