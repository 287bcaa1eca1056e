/* Multiplication modulo Q = 3329 * 7681, in 1,536 bytes. Assembly may include this file.
 * A transform is 64 blocks of four coefficients, modulo x^4 - zeta each. */
#ifndef SABER_HYBRID_H
#define SABER_HYBRID_H

#include "saber_params.h"

/* The public operand's transform, the registers of saber_hybrid_mac, and those of one kernel. */
#define HYBRID_STACK_BYTES (4 * SABER_N + 16 + 40)

#ifndef __ASSEMBLER__

#include "saber_small.h"

typedef union {
    uint16_t coefficients[SABER_N];
    uint32_t word_aligned;
} saber_hybrid_sum;

typedef union {
    struct { /* on entry to saber_hybrid_mac */
        uint32_t bits, first;
        uint8_t inbox[SABER_POLY_Q_BYTES];
    } request;
    int16_t secret[SABER_N]; /* then its transform modulo 3329, and then modulo 7681 */
} saber_hybrid_work;

void saber_hybrid_mac(saber_hybrid_sum *sum, const uint8_t *packed, const saber_small *secret,
                      saber_hybrid_work *work);

/* Its steps, in order. Every buffer but `packed` is word-aligned. */
void saber_hybrid_ntt32(int32_t out[SABER_N], const uint8_t *packed, unsigned bits);
void saber_hybrid_ntt_3329(int16_t out[SABER_N], const saber_small *in);
void saber_hybrid_basemul_3329(int32_t poly[SABER_N], const int16_t secret[SABER_N]);
void saber_hybrid_ntt_7681(int16_t out[SABER_N], const saber_small *in);
void saber_hybrid_basemul_7681_crt(int32_t poly[SABER_N], const int16_t secret[SABER_N]);
void saber_hybrid_inverse_begin(int32_t poly[SABER_N]);
void saber_hybrid_inverse_store(const int32_t poly[SABER_N], saber_hybrid_sum *sum);
void saber_hybrid_inverse_add(const int32_t poly[SABER_N], saber_hybrid_sum *sum);

#endif

#endif
