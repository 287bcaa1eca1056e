/* The kernels of the Helium NTT. Their contracts stand above them, in the assembly files. */
#ifndef SABER_HELIUM_NTT_H
#define SABER_HELIUM_NTT_H

#include <stdint.h>

#include "saber_small.h"

void saber_helium_ntt_packed13(int32_t out[SABER_N], const uint8_t in[SABER_POLY_Q_BYTES]);
void saber_helium_ntt_packed10(int32_t out[SABER_N], const uint8_t in[SABER_POLY_P_BYTES]);
void saber_helium_ntt_small(int32_t out[SABER_N], const saber_small *in);

void saber_helium_multiply(int32_t out[SABER_N], const int32_t a[SABER_N],
                           const int32_t s[SABER_N]);
void saber_helium_multiply_add(int32_t out[SABER_N], const int32_t a[SABER_N],
                               const int32_t s[SABER_N]);

void saber_helium_inverse(uint16_t out[SABER_N], int32_t poly[SABER_N]);
void saber_helium_round_row(uint8_t out[SABER_POLY_P_BYTES], const uint16_t poly[SABER_N]);

#endif
