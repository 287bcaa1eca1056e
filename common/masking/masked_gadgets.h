/* The assembly routines, which alone touch shares: C passes pointers to them and nothing else.
 * Those named saber_share_ see one share, those named saber_masked_ both. Each file states its
 * contracts. Pointers are word-aligned unless it says otherwise. */
#ifndef SABER_MASKED_GADGETS_H
#define SABER_MASKED_GADGETS_H

#include "call.h"

#define SEED_WORDS 8
#define SEED_BYTES ((size_t)4 * SEED_WORDS)
#define PLANE_WORDS 8    /* a bit of each of 256 coefficients */
#define MASKED_PLANES 13 /* as in masking.inc */

/* 32 bytes in Boolean shares. */
typedef struct {
    uint32_t share[2][SEED_WORDS];
} masked_seed;

/* Bit i of plane b is bit b of coefficient i. */
typedef struct {
    uint32_t share[2][MASKED_PLANES][PLANE_WORDS];
} masked_planes;

/* Boolean shares of a word that is all ones as long as no difference has shown. */
typedef struct {
    uint32_t share[2];
} masked_verdict;

/* Where a re-encryption goes. One verdict gathers the whole ciphertext. */
typedef struct {
    saber_random masks;
    const uint8_t *expected;
    masked_verdict verdict;
} masked_sink;

typedef struct {
    uint32_t effects[20]; /* theta's */
    uint32_t share[2][50];
    uint32_t scratch[102]; /* a second copy, and the round counter */
    uint32_t guard;
} masked_keccak_state;

void saber_masked_keccak_permute(masked_keccak_state *state);
void saber_share_absorb(void *state, const void *in, size_t first, size_t count);
void saber_share_extract(const void *state, void *out, size_t first, size_t count);

void saber_share_clear(void *buffer, size_t size);
void saber_share_copy(void *to, const void *from, size_t words);
void saber_share_xor(void *to, const void *from, size_t words);
void saber_share_add_public(uint16_t *to, const uint16_t *from);

void saber_masked_checksum(uint32_t *sum, const void *from, size_t words);

void saber_share_slice13(void *planes, const uint16_t *coefficients);
void saber_share_slice10(void *planes, const uint16_t *coefficients);
void saber_masked_to_boolean(masked_planes *planes, const uint32_t *masks, size_t bits);
void saber_masked_full_add(uint32_t *a, uint32_t *b, const uint32_t *c, uint32_t *guard);

void saber_masked_require_zero(masked_verdict *verdict, const void *share0, size_t words,
                               const uint32_t *guard);
void saber_masked_conclude(masked_verdict *verdict, const uint32_t masks[10]);
void saber_masked_select(const masked_verdict *verdict, masked_seed *key,
                         const masked_seed *otherwise);

/* A fresh sharing of all ones, unless the masks fail. */
SABER_INLINE void open_verdict(masked_verdict *verdict, saber_random *masks) {
    if (saber_draw(masks, &verdict->share[0], sizeof verdict->share[0])) {
        verdict->share[1] = ~0U;
        saber_share_xor(&verdict->share[1], &verdict->share[0], 1);
    }
}

#endif
