/* The centred binomial distribution, from coins in Boolean shares to arithmetic shares. */
#ifndef SABER_MASKED_SAMPLER_H
#define SABER_MASKED_SAMPLER_H

#include "call.h"
#include "saber_gadgets.h"

#define masked_sample SABER_NAME(masked_sample)

typedef union {
    struct {
        uint32_t coins[2][SABER_COIN_BYTES / 4]; /* the input */
        masked_planes planes;
        uint32_t guard;
    } counting;
    struct {
        uint32_t nibbles[2][SABER_N / 8]; /* over the coins, clear of the planes */
        uint32_t masks[SABER_N / 2 + 1];  /* this and the next once the planes are done with */
        uint32_t rest[SABER_N / 2];
    } converting;
    uint8_t whole[1536];
} masked_sampler_scratch;

/* Takes `scratch->counting.coins`, whose masks are uniform, and leaves all of `scratch` zero. */
void masked_sample(masked_poly *out, masked_sampler_scratch *scratch, saber_random *masks);

#endif
