/* The inner loop of ACVP's Monte Carlo tests for SHA-3 and SHAKE, which is too long for the line.
 */
#ifndef HARNESS_HASH_CHAIN_H
#define HARNESS_HASH_CHAIN_H

#include "saber_sha3.h"

typedef struct {
    uint32_t steps;
    uint32_t message_size; /* each digest is cut or padded with zeros to this, and hashed next */
    uint32_t first_size;   /* of the first digest */
    uint32_t least_size;   /* each later one has this size, */
    uint32_t size_range;   /* plus the last two bytes of the one before, modulo this */
} hash_chain_shape;

/* Hashes `seed` and then each digest, with copies of `started`. Leaves the last digest in `digest`,
 * which has room for any digest and any message, and its size in `size`. */
int hash_chain(uint8_t *digest, uint32_t *size, const uint8_t *seed, size_t seed_size,
               const hash_chain_shape *shape, const saber_hash *started);

#endif
