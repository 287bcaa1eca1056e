/* The assembly routines, which alone touch shares: C passes pointers to them and nothing else.
 * Those named saber_share_ see one share, those named saber_masked_ both. Each file states its
 * contracts. Pointers are word-aligned unless it says otherwise. */
#ifndef SABER_GADGETS_H
#define SABER_GADGETS_H

#include "sharemul.h"

#if SABER_SHARES != 2
#error "the gadgets are for two shares"
#endif

#define SEED_WORDS (SABER_SEED_BYTES / 4)
#define PLANE_WORDS (SABER_N / 32)

/* 32 bytes in Boolean shares. */
typedef struct {
    uint32_t share[2][SEED_WORDS];
} masked_seed;

/* A polynomial modulo q in arithmetic shares. */
typedef struct {
    saber_share share[2];
} masked_poly;

/* Bit i of plane b is bit b of coefficient i. */
typedef struct {
    uint32_t share[2][SABER_EQ][PLANE_WORDS];
} masked_planes;

/* Boolean shares of a word that is all ones as long as no difference has shown. */
typedef struct {
    uint32_t share[2];
} masked_verdict;

typedef struct {
    uint32_t effects[20]; /* theta's */
    uint32_t share[2][50];
    uint32_t scratch[102]; /* a second copy, and the round counter */
    uint32_t guard;
} masked_keccak_state;

void saber_masked_keccak_permute(masked_keccak_state *state);
void saber_share_absorb(void *state, const void *in, size_t first, size_t count);
void saber_share_extract(const void *state, void *out, size_t first, size_t count);

void saber_share_copy(void *to, const void *from, size_t words);
void saber_share_xor(void *to, const void *from, size_t words);
void saber_share_add_public(uint16_t *to, const uint16_t *from);

void saber_share_add_mask(saber_share *to, const saber_share *from);
void saber_share_subtract_mask(saber_share *to, const saber_share *from);
void saber_share_pack(saber_share *to, const uint32_t *pairs);

void saber_masked_checksum(uint32_t *sum, const void *from, size_t words);

void saber_share_slice_q(void *planes, const uint16_t *coefficients);
void saber_share_slice_p(void *planes, const uint16_t *coefficients);
void saber_masked_to_boolean(masked_planes *planes, const uint32_t *masks, size_t bits);

void saber_masked_require_zero(masked_verdict *verdict, const void *share0, size_t words,
                               const uint32_t *guard);
void saber_masked_conclude(masked_verdict *verdict, const uint32_t masks[10]);
void saber_masked_select(const masked_verdict *verdict, masked_seed *key,
                         const masked_seed *otherwise);

void SABER_NAME(share_slice_coins)(void *planes, const void *coins);
void saber_masked_full_add(uint32_t *a, uint32_t *b, const uint32_t *c, uint32_t *guard);
void saber_share_nibbles(uint32_t *nibbles, const void *planes);
void saber_masked_to_arithmetic(uint32_t *out, const void *nibbles, const uint32_t *masks,
                                uint32_t offset);

#endif
