#include "mldsa_unpack.h"

#include "mldsa_group.h"

/* out = offset + step * field. The result's top bit is set unless all fields are in [least, most].
 */
SABER_INLINE uint32_t unpack(int32_t *out, const uint8_t *in, unsigned bits, int32_t offset,
                             int32_t step, uint32_t least, uint32_t most) {
    uint32_t outside = 0;
    for (const int32_t *end = out + MLDSA_N; out != end; out += MLDSA_GROUP, in += bits) {
        mldsa_group group;
        group_load(&group, in, bits);
        SABER_UNROLL
        for (unsigned n = 0; n < MLDSA_GROUP; n++) {
            const uint32_t field = group_field(&group, bits, n);
            out[n] = offset + step * (int32_t)field;
            outside |= (field - least) | (most - field);
        }
    }
    return outside;
}

SABER_INLINE void unpack_any(int32_t *out, const uint8_t *in, unsigned bits, int32_t offset,
                             int32_t step) {
    (void)unpack(out, in, bits, offset, step, 0, 0);
}

SABER_NOINLINE void mldsa_unpack_mask(mldsa_poly out, const uint8_t in[MLDSA_Z_BYTES]) {
    unpack_any(out, in, MLDSA_Z_BITS, MLDSA_GAMMA1, -1);
}

SABER_NOINLINE uint32_t mldsa_unpack_response(mldsa_poly out, const uint8_t in[MLDSA_Z_BYTES]) {
    return unpack(out, in, MLDSA_Z_BITS, MLDSA_GAMMA1, -1, MLDSA_BETA + 1,
                  2 * MLDSA_GAMMA1 - MLDSA_BETA - 1);
}

SABER_NOINLINE void mldsa_unpack_secret(mldsa_poly out, const uint8_t in[MLDSA_S_BYTES]) {
    unpack_any(out, in, MLDSA_S_BITS, MLDSA_ETA, -1);
}

SABER_NOINLINE void mldsa_unpack_t0(mldsa_poly out, const uint8_t in[MLDSA_T0_BYTES]) {
    unpack_any(out, in, MLDSA_D, 1 << (MLDSA_D - 1), -1);
}

SABER_NOINLINE void mldsa_unpack_minus_t1(mldsa_poly out, const uint8_t in[MLDSA_T1_BYTES]) {
    unpack_any(out, in, MLDSA_T1_BITS, 0, -(1 << MLDSA_D));
}

SABER_NOINLINE void mldsa_unpack_pair(mldsa_poly out, const uint8_t low[MLDSA_S_BYTES],
                                      const uint8_t high[MLDSA_S_BYTES]) {
    for (size_t g = 0; g < MLDSA_GROUPS; g++, out += MLDSA_GROUP) {
        mldsa_group lows, highs;
        group_load(&lows, low + g * MLDSA_S_BITS, MLDSA_S_BITS);
        group_load(&highs, high + g * MLDSA_S_BITS, MLDSA_S_BITS);
        SABER_UNROLL
        for (unsigned n = 0; n < MLDSA_GROUP; n++) {
            const uint32_t fields = group_field(&lows, MLDSA_S_BITS, n) +
                                    (group_field(&highs, MLDSA_S_BITS, n) << MLDSA_DIGIT_BITS);
            out[n] = MLDSA_ETA + (MLDSA_ETA << MLDSA_DIGIT_BITS) - (int32_t)fields;
        }
    }
}
