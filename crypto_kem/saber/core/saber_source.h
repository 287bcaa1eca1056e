/* Where public polynomials come from: the sponge, just in time, or packed bytes in memory. */
#ifndef SABER_SOURCE_H
#define SABER_SOURCE_H

#include "saber_ahead.h"
#include "target.h"

typedef struct {
    saber_sponge *sponge;  /* null for packed bytes */
    const uint8_t *packed; /* the next of those */
    unsigned bits;         /* of a coefficient: 13 or 10 */
#ifdef SABER_AHEAD
    saber_ahead *ahead; /* in place of both, unless it is null */
#endif
} saber_source;

/* The matrix of `seed`, row by row. */
SABER_INLINE void source_open_matrix(saber_source *source, saber_sponge *sponge,
                                     const uint8_t seed[SABER_SEED_BYTES]) {
    saber_sponge_start(sponge, SPONGE_SHAKE128, seed, SABER_SEED_BYTES);
    source->sponge = sponge;
    source->packed = NULL;
    source->bits = SABER_EQ;
#ifdef SABER_AHEAD
    source->ahead = NULL;
#endif
}

SABER_INLINE void source_open_packed(saber_source *source, const uint8_t *packed, unsigned bits) {
    source->sponge = NULL;
    source->packed = packed;
    source->bits = bits;
#ifdef SABER_AHEAD
    source->ahead = NULL;
#endif
}

#ifdef SABER_AHEAD
/* The matrix that `ahead` has started, in whole polynomials. */
SABER_INLINE void source_open_ahead(saber_source *source, saber_ahead *ahead) {
    source_open_packed(source, NULL, SABER_EQ);
    source->ahead = ahead;
}
#endif

/* Returns the next `count` packed coefficients: in `inbox`, if they had to be squeezed, and else
 * where they lie, at any address and perhaps at the very end of a caller's buffer. `count` is a
 * multiple of 8; multiples of 64 are whole lanes of the sponge, and quickest. */
SABER_INLINE const uint8_t *source_take(saber_source *source, uint8_t *inbox, size_t count) {
    size_t size = count / 8 * source->bits;
#ifdef SABER_AHEAD
    if (source->ahead) {
        return ahead_take(source->ahead, inbox);
    }
#endif
    if (source->sponge) {
        saber_sponge_squeeze(source->sponge, inbox, size);
        return inbox;
    }
    source->packed += size;
    return source->packed - size;
}

#endif
