/* SHA-3 and SHAKE in two shares, for inputs that start with a secret of 32 bytes. */
#ifndef SABER_MASKED_SPONGE_H
#define SABER_MASKED_SPONGE_H

#include "masked_gadgets.h"

/* Each is its rate in lanes. */
typedef enum { MASKED_SHA3_512 = 9, MASKED_SHA3_256 = 17, MASKED_SHAKE128 = 21 } masked_hash;

typedef struct {
    masked_keccak_state state;
    size_t rate, next; /* in lanes */
} masked_sponge;

/* Absorbs `secret`, and then the 32 bytes of `suffix` unless that is null.
 * Returns zero if the masks fail. */
int saber_masked_sponge_start(masked_sponge *sponge, masked_hash hash, const masked_seed *secret,
                              const uint8_t *suffix, saber_random *masks);

/* The same for SHAKE256, and a public suffix of any size. */
int saber_masked_shake256(masked_sponge *sponge, const masked_seed *secret, const uint8_t *suffix,
                          size_t size, saber_random *masks);

/* The next `words` of each share, an even number. Share 1 follows share 0 in `out`. */
void saber_masked_sponge_squeeze(masked_sponge *sponge, void *out, size_t words);

#endif
