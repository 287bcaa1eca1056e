#include "mldsa_sums.h"

#include "mldsa_group.h"
#include "mldsa_uniform.h"

SABER_NOINLINE void mldsa_reduce(mldsa_poly out, const mldsa_poly in) {
    for (size_t n = 0; n < MLDSA_N; n++) {
        out[n] = (int32_t)canonical(centred(in[n]));
    }
}

#if !MLDSA_BY_ROWS
SABER_NOINLINE void mldsa_start_entry(saber_sponge *sponge, const uint8_t rho[MLDSA_RHO_BYTES],
                                      size_t row, size_t column) {
    start_entry(sponge, rho, row, column);
}

SABER_NOINLINE void mldsa_add_entry(uint8_t sums[MLDSA_SUM_BYTES], const mldsa_poly factor,
                                    mldsa_scratch *scratch) {
    add_entry(sums, factor, scratch->buffer.words, MLDSA_CANDIDATES, &scratch->sponge);
}
#endif

#define SUM_SIGN (1U << (MLDSA_SUM_BITS - 1))

SABER_NOINLINE void mldsa_unpack_sums(mldsa_poly out, const uint8_t in[MLDSA_SUM_BYTES]) {
    for (size_t g = 0; g < MLDSA_GROUPS; g++, out += MLDSA_GROUP, in += MLDSA_SUM_BITS) {
        mldsa_group group;
        group_load(&group, in, MLDSA_SUM_BITS);
        SABER_UNROLL
        for (unsigned n = 0; n < MLDSA_GROUP; n++) {
            out[n] = (int32_t)(group_field(&group, MLDSA_SUM_BITS, n) << 8) >> 8;
        }
    }
}

SABER_NOINLINE void mldsa_pack_sums(uint8_t out[MLDSA_SUM_BYTES], const mldsa_poly in) {
    for (size_t g = 0; g < MLDSA_GROUPS; g++, in += MLDSA_GROUP, out += MLDSA_SUM_BITS) {
        uint32_t pending = 0;
        SABER_UNROLL
        for (unsigned n = 0; n < MLDSA_GROUP; n++) {
            group_append(out, &pending, MLDSA_SUM_BITS, n, (uint32_t)in[n] & (2 * SUM_SIGN - 1));
        }
    }
}
