/* Complete NTTs modulo Q = 80^4 + 1. The assembly files state each kernel's bounds. */
#ifndef SABER_M3_32BIT_H
#define SABER_M3_32BIT_H

#include <stdint.h>

#include "saber_small.h"

typedef struct {
    int32_t residues[SABER_N];
} saber_ntt32;

void saber_m3_32_split13(saber_ntt32 *out, const uint8_t in[SABER_POLY_Q_BYTES]);
void saber_m3_32_split10(saber_ntt32 *out, const uint8_t in[SABER_POLY_P_BYTES]);
void saber_m3_32_split_small(saber_ntt32 *out, const saber_small *in);
void saber_m3_32_ntt_leak(saber_ntt32 *poly);
void saber_m3_32_ntt(saber_ntt32 *poly);
void saber_m3_32_basemul(saber_ntt32 *out, const saber_ntt32 *a, const saber_ntt32 *s);
void saber_m3_32_basemul_add(saber_ntt32 *out, const saber_ntt32 *a, const saber_ntt32 *s);
void saber_m3_32_intt(uint16_t out[SABER_N], saber_ntt32 *poly);

/* Its time depends on `in`, which must be public. */
SABER_INLINE void ntt32_from_public(saber_ntt32 *out, const uint8_t *in, unsigned bits) {
    (bits == SABER_EQ ? saber_m3_32_split13 : saber_m3_32_split10)(out, in);
    saber_m3_32_ntt_leak(out);
}

SABER_INLINE void ntt32_from_small(saber_ntt32 *out, const saber_small *in) {
    saber_m3_32_split_small(out, in);
    saber_m3_32_ntt(out);
}

SABER_INLINE void ntt32_mac(saber_ntt32 *sum, int first, const saber_ntt32 *a,
                            const saber_ntt32 *s) {
    (first ? saber_m3_32_basemul : saber_m3_32_basemul_add)(sum, a, s);
}

#endif
