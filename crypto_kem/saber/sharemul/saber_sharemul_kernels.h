/* The kernels of the masked multiplier. Each one's contract stands above its assembly. */
#ifndef SABER_SHAREMUL_KERNELS_H
#define SABER_SHAREMUL_KERNELS_H

#include <stddef.h>
#include <stdint.h>

#include "masked_gadgets.h"

void saber_sharemul_unpack13(int16_t *out, const uint8_t *in, size_t gap);
void saber_sharemul_unpack10(int16_t *out, const uint8_t *in, size_t gap);

void saber_sharemul_ntt32(int32_t *out, const int16_t *in);
void saber_sharemul_ntt32_in_place(int32_t *poly);
void saber_sharemul_multiply32(int32_t *total, const int32_t *a, const int32_t *s, size_t first,
                               size_t count);
void saber_sharemul_multiply_add32(int32_t *total, const int32_t *a, const int32_t *s, size_t first,
                                   size_t count);
void saber_sharemul_intt32(int32_t *poly);

void saber_sharemul_ntt16(int16_t *poly);
void saber_sharemul_shorten16(int16_t *out, const int16_t *in);
void saber_sharemul_multiply16(int16_t *total, const int16_t *a, const int16_t *s);
void saber_sharemul_multiply_add16(int16_t *total, const int16_t *a, const int16_t *s);
void saber_sharemul_multiply16_short(int16_t *total, const int16_t *a, const int16_t *s);
void saber_sharemul_multiply_add16_short(int16_t *total, const int16_t *a, const int16_t *s);
void saber_sharemul_intt16(int16_t *poly);

void saber_sharemul_crt(int16_t *v, const int32_t *u);
void saber_sharemul_crt_add32(uint16_t *sum, int32_t *u);
void saber_sharemul_crt_add16(uint16_t *sum, const int16_t *fractions_then_v);

#endif
