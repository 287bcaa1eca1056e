/* The kernels of the 32-bit NTT. Their contracts stand above them, in the assembly files. */
#ifndef SABER_M4FSPEED_NTT_H
#define SABER_M4FSPEED_NTT_H

#include <stddef.h>
#include <stdint.h>

#include "saber_small.h"

typedef union {
    int32_t words[SABER_N];
    uint16_t halfwords[SABER_N]; /* these two when the room is reused for a finished sum */
    uint8_t row[SABER_POLY_P_BYTES];
} m4fspeed_transform;

/* How far the input of a 13-bit transform may reach back into the end of its output. */
#define M4FSPEED_OVERLAP_BYTES (SABER_POLY_Q_BYTES / 4)

void saber_m4fspeed_ntt_packed13(int32_t out[SABER_N], const uint8_t in[SABER_POLY_Q_BYTES]);
void saber_m4fspeed_ntt_packed10(int32_t out[SABER_N], const uint8_t in[SABER_POLY_P_BYTES]);
void saber_m4fspeed_ntt_small(int32_t out[SABER_N], const saber_small *in);
void saber_m4fspeed_ntt_small_half(int32_t out[SABER_N / 2], const saber_small *in, unsigned half);

void saber_m4fspeed_multiply(int32_t *total, const int32_t *a, const int32_t *s, size_t first,
                             size_t count);
void saber_m4fspeed_multiply_add(int32_t *total, const int32_t *a, const int32_t *s, size_t first,
                                 size_t count);

void saber_m4fspeed_dot2(int32_t out[SABER_N], const m4fspeed_transform *a,
                         const m4fspeed_transform *s);
void saber_m4fspeed_dot3(int32_t out[SABER_N], const m4fspeed_transform *a,
                         const m4fspeed_transform *s);
void saber_m4fspeed_dot4(int32_t out[SABER_N], const m4fspeed_transform *a,
                         const m4fspeed_transform *s);

void saber_m4fspeed_inverse_begin(int32_t poly[SABER_N]);
void saber_m4fspeed_inverse_store(uint16_t out[SABER_N], const int32_t in[SABER_N]);
void saber_m4fspeed_inverse_add(uint16_t out[SABER_N], const int32_t in[SABER_N]);
void saber_m4fspeed_inverse_row(uint8_t out[SABER_POLY_P_BYTES], const int32_t in[SABER_N]);

#endif
