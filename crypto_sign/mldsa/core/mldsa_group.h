/* Packed polynomials, eight coefficients at a time: fields of n bits make a group of n bytes. */
#ifndef MLDSA_GROUP_H
#define MLDSA_GROUP_H

#include "bytes.h"
#include "mldsa_params.h"

#define MLDSA_GROUP 8
#define MLDSA_GROUPS (MLDSA_N / MLDSA_GROUP)

/* Up to 24 bits a field. With constant widths it lives in registers. */
typedef struct {
    uint32_t words[6];
} mldsa_group;

SABER_INLINE void group_load(mldsa_group *group, const uint8_t *in, unsigned bits) {
    SABER_UNROLL
    for (unsigned at = 0; at + 4 <= bits; at += 4) {
        group->words[at / 4] = load32(in + at);
    }
    if (bits % 4 != 0) {
        const uint8_t *const rest = in + bits / 4 * 4;
        group->words[bits / 4] = rest[0] | (bits % 4 > 1 ? (uint32_t)rest[1] << 8 : 0) |
                                 (bits % 4 > 2 ? (uint32_t)rest[2] << 16 : 0);
    }
}

SABER_INLINE uint32_t group_field(const mldsa_group *group, unsigned bits, unsigned index) {
    const unsigned word = index * bits / 32, shift = index * bits % 32;
    uint32_t field = group->words[word] >> shift;
    if (shift + bits > 32) {
        field |= group->words[word + 1] << (32 - shift);
    }
    return field & ((1U << bits) - 1);
}

/* Appends field `index`, which must fit its width, to the group at `out`. `pending` holds the bits
 * that do not fill a word yet; the last field flushes them. */
SABER_INLINE void group_append(uint8_t *out, uint32_t *pending, unsigned bits, unsigned index,
                               uint32_t field) {
    const unsigned word = index * bits / 32, shift = index * bits % 32;
    *pending = shift == 0 ? field : *pending | field << shift;
    if (shift + bits >= 32) {
        store32(out + 4 * word, *pending);
        *pending = field >> (32 - shift);
    }
    if (index == MLDSA_GROUP - 1) {
        SABER_UNROLL
        for (unsigned at = 0; at < bits % 4; at++) {
            out[bits / 4 * 4 + at] = (uint8_t)(*pending >> 8 * at);
        }
    }
}

#endif
