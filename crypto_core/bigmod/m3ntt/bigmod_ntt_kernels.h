/* The kernels of the NTT multiplier. Their contracts stand above them, in the assembly. */
#ifndef BIGMOD_NTT_KERNELS_H
#define BIGMOD_NTT_KERNELS_H

#include "bigmod_limbs.h"

#define NTT_PART_WORDS 192

/* A polynomial in one part, modulo 12289 and modulo 65537. */
typedef struct {
    int32_t prime[NTT_PART_WORDS], fermat[NTT_PART_WORDS];
} ntt_piece;

void bigmod_ntt_widen(ntt_piece *piece, const bigmod_limb *a);
void bigmod_ntt_split_cyclic(ntt_piece *pieces, const bigmod_limb *a);
void bigmod_ntt_split_negacyclic(ntt_piece *pieces, const bigmod_limb *a);

void bigmod_ntt_forward(int32_t *a, size_t part);
void bigmod_fnt_forward(int32_t *a, size_t part);
void bigmod_ntt_fix(int32_t *fixed, const int32_t *prime, const int32_t *fermat);

void bigmod_ntt_multiply(int32_t *a, const int32_t *fixed, size_t part);
void bigmod_fnt_multiply(int32_t *a, const int32_t *fixed, size_t part);
void bigmod_ntt_square(int32_t *a, size_t part);
void bigmod_fnt_square(int32_t *a, size_t part);

void bigmod_ntt_inverse(int32_t *a);
void bigmod_fnt_inverse(int32_t *a, size_t part);

void bigmod_ntt_crt(int32_t *c, const ntt_piece *piece, size_t part);
void bigmod_ntt_crt_cyclic(int32_t *c, const ntt_piece *pieces);
void bigmod_ntt_crt_negacyclic(int32_t *c, const ntt_piece *pieces);

void bigmod_ntt_carry_low(bigmod_limb *r, const int32_t *x, const int32_t *y, size_t count);
void bigmod_ntt_carry_round(bigmod_limb *r, const int32_t *x, const int32_t *y, size_t count);

#endif
