/* Incomplete NTTs modulo 3329 and 7681. The assembly files state each kernel's bounds. */
#ifndef SABER_NTT16_H
#define SABER_NTT16_H

#include <stdint.h>

#include "saber_small.h"

#define NTT16_LIMBS 4
#define NTT16_LIMB_SIZE (SABER_N / 2)

/* How many bytes of a packed 13-bit polynomial may lie in the end of its own transform. */
#define NTT16_INBOX_OVERLAP 160

/* Limb 2p + h is the residue modulo prime p and, for h = 0 or 1, x^128 - i or x^128 + i. */
typedef union {
    int16_t limbs[NTT16_LIMBS][NTT16_LIMB_SIZE];
    uint16_t coefficients[SABER_N]; /* after saber_m3_crt in place */
    uint32_t word_aligned;
} saber_ntt16;

void saber_m3_split13(saber_ntt16 *out, const uint8_t in[SABER_POLY_Q_BYTES]);
void saber_m3_split10(saber_ntt16 *out, const uint8_t in[SABER_POLY_P_BYTES]);
void saber_m3_split_small(int16_t *out, const saber_small *in, unsigned number);
void saber_m3_ntt16(int16_t *limb, unsigned number);
void saber_m3_basemul16(int16_t *out, const int16_t *a, const int16_t *s, unsigned number);
void saber_m3_basemul16_add(int16_t *out, const int16_t *a, const int16_t *s, unsigned number);
void saber_m3_intt16(int16_t *limb, unsigned number);
void saber_m3_crt(uint16_t out[SABER_N], const saber_ntt16 *in);
void saber_m3_crt_add(uint16_t out[SABER_N], const saber_ntt16 *in);

SABER_INLINE void ntt16_from_packed(saber_ntt16 *out, const uint8_t *in, unsigned bits) {
    (bits == SABER_EQ ? saber_m3_split13 : saber_m3_split10)(out, in);
    for (unsigned k = 0; k < NTT16_LIMBS; k++) {
        saber_m3_ntt16(out->limbs[k], k);
    }
}

SABER_INLINE void ntt16_limb_from_small(int16_t *out, const saber_small *in, unsigned number) {
    saber_m3_split_small(out, in, number);
    saber_m3_ntt16(out, number);
}

SABER_INLINE void ntt16_from_small(saber_ntt16 *out, const saber_small *in) {
    for (unsigned k = 0; k < NTT16_LIMBS; k++) {
        ntt16_limb_from_small(out->limbs[k], in, k);
    }
}

SABER_INLINE void ntt16_limb_mac(int16_t *sum, int first, const int16_t *a, const int16_t *s,
                                 unsigned number) {
    (first ? saber_m3_basemul16 : saber_m3_basemul16_add)(sum, a, s, number);
}

SABER_INLINE void ntt16_mac(saber_ntt16 *sum, int first, const saber_ntt16 *a,
                            const saber_ntt16 *s) {
    for (unsigned k = 0; k < NTT16_LIMBS; k++) {
        ntt16_limb_mac(sum->limbs[k], first, a->limbs[k], s->limbs[k], k);
    }
}

/* All of the inverse but what saber_m3_crt does. */
SABER_INLINE void ntt16_invert(saber_ntt16 *poly) {
    for (unsigned k = 0; k < NTT16_LIMBS; k++) {
        saber_m3_intt16(poly->limbs[k], k);
    }
}

#endif
