/* The stream of one entry of A (FIPS 204, algorithm 30). */
#ifndef MLDSA_UNIFORM_H
#define MLDSA_UNIFORM_H

#include "mldsa_arith.h"
#include "sponge.h"

SABER_INLINE void start_entry(saber_sponge *sponge, const uint8_t *rho, size_t row, size_t column) {
    saber_sponge_start_numbered(sponge, SPONGE_SHAKE128, rho, (uint32_t)(row << 8 | column), 2);
}

/* Parses `count` candidates in place, and says how many it kept. */
SABER_INLINE size_t squeeze_uniform(int32_t *out, size_t count, saber_sponge *sponge) {
    uint8_t *const candidates = (uint8_t *)out + count;
    saber_sponge_squeeze(sponge, candidates, 3 * count);
    return mldsa_parse_uniform(out, candidates, count);
}

/* Gives up to `missing` more coefficients, and says how many. `room` is a multiple of 8. So many
 * candidates are three lanes, and the sponge never stops inside one. */
SABER_INLINE size_t next_coefficients(int32_t *out, size_t room, size_t missing,
                                      saber_sponge *sponge) {
    const size_t kept = squeeze_uniform(out, missing < room ? (missing + 7) / 8 * 8 : room, sponge);
    return kept < missing ? kept : missing;
}

/* Adds the entry, times a transform, to three-byte sums, `room` coefficients at a time. */
SABER_INLINE void add_entry(uint8_t *sums, const mldsa_poly factor, int32_t *buffer, size_t room,
                            saber_sponge *sponge) {
    for (size_t missing = MLDSA_N; missing != 0;) {
        const size_t count = next_coefficients(buffer, room, missing, sponge);
        mldsa_multiply_add24(sums, buffer, factor, count);
        sums += 3 * count;
        factor += count;
        missing -= count;
    }
}

#endif
