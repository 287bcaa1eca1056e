/* Where public polynomials come from: the sponge, just in time, or packed bytes in memory. */
#ifndef SABER_SOURCE_H
#define SABER_SOURCE_H

#include "params.h"
#include "sponge.h"
#include "target.h"

typedef struct {
    saber_sponge *sponge;  /* null for packed bytes */
    const uint8_t *packed; /* the next of those */
    unsigned bits;         /* of a coefficient: 13 or 10 */
} saber_source;

/* The matrix of `seed`, row by row. */
SABER_INLINE void source_open_matrix(saber_source *source, saber_sponge *sponge,
                                     const uint8_t seed[SABER_SEED_BYTES]) {
    saber_sponge_start(sponge, SPONGE_SHAKE128, seed, SABER_SEED_BYTES);
    source->sponge = sponge;
    source->packed = NULL;
    source->bits = SABER_EQ;
}

SABER_INLINE void source_open_packed(saber_source *source, const uint8_t *packed, unsigned bits) {
    source->sponge = NULL;
    source->packed = packed;
    source->bits = bits;
}

/* Returns the next `count` packed coefficients: in `inbox`, if they had to be squeezed, and else
 * where they lie, at any address and perhaps at the very end of a caller's buffer. `count` is a
 * multiple of 8; multiples of 64 are whole lanes of the sponge, and quickest. */
SABER_INLINE const uint8_t *source_take(saber_source *source, uint8_t *inbox, size_t count) {
    size_t size = count / 8 * source->bits;
    if (source->sponge) {
        saber_sponge_squeeze(source->sponge, inbox, size);
        return inbox;
    }
    source->packed += size;
    return source->packed - size;
}

#endif
