/* SHA3-256, SHA3-512 and SHAKE128 in two shares, for the one-block inputs of decapsulation. */
#ifndef SABER_MASKED_SPONGE_H
#define SABER_MASKED_SPONGE_H

#include "gadgets.h"
#include "mask_source.h"

#define masked_sponge_start SABER_NAME(masked_sponge_start)
#define masked_sponge_squeeze SABER_NAME(masked_sponge_squeeze)

/* Each is its rate in lanes. */
typedef enum { MASKED_SHA3_512 = 9, MASKED_SHA3_256 = 17, MASKED_SHAKE128 = 21 } masked_hash;

typedef struct {
    masked_keccak_state state;
    size_t rate, next; /* in lanes */
} masked_sponge;

/* Absorbs `secret`, and then the 32 bytes of `suffix` unless that is null.
 * Returns zero if the masks fail. */
int masked_sponge_start(masked_sponge *sponge, masked_hash hash, const masked_seed *secret,
                        const uint8_t *suffix, mask_source *masks);

/* The next `words` of each share, an even number. Share 1 follows share 0 in `out`. */
void masked_sponge_squeeze(masked_sponge *sponge, void *out, size_t words);

#endif
