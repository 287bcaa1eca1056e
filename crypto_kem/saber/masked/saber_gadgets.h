/* The gadgets that know Saber's moduli and formats. masked_gadgets.h has the rules for all. */
#ifndef SABER_GADGETS_H
#define SABER_GADGETS_H

#include "masked_gadgets.h"
#include "saber_sharemul.h"

#if SABER_SHARES != 2 || SABER_EQ != MASKED_PLANES || SABER_SEED_BYTES != 4 * SEED_WORDS
#error "the gadgets are for two shares, of 13 planes or of 32 bytes"
#endif

/* A polynomial modulo q in arithmetic shares. */
typedef struct {
    saber_share share[2];
} masked_poly;

void saber_share_add_mask(saber_share *to, const saber_share *from);
void saber_share_subtract_mask(saber_share *to, const saber_share *from);
void saber_share_pack(saber_share *to, const uint32_t *pairs);

void SABER_NAME(share_slice_coins)(void *planes, const void *coins);
void saber_share_nibbles(uint32_t *nibbles, const void *planes);
void saber_masked_to_arithmetic(uint32_t *out, const void *nibbles, const uint32_t *masks,
                                uint32_t offset);

#endif
