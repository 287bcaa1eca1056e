/* Both directions first cut v down to its top ET bits, and then work on those, packed, in groups
 * that fill three or four bytes. The message meets the top bit of each field. */
#include "saber_message.h"

#include "saber_pack.h"

#ifndef SABER_OWN_CODING /* as helium has */

#define FIELDS (SABER_ET == 6 ? 4U : 8U) /* of a group */
#define GROUP_BITS (FIELDS * SABER_ET)
#define GROUP_BYTES (GROUP_BITS / 8)
#define GROUPS (8 / FIELDS) /* for a byte of the message */

/* A mask of `run` adjacent bits for each `run` fields, where the first of those starts. */
#define RUNS(run)                                                                                  \
    ((uint32_t)(((1ULL << GROUP_BITS) - 1) / ((1ULL << (run)*SABER_ET) - 1) * ((1U << (run)) - 1)))
#define TOP_BITS (RUNS(1) << (SABER_ET - 1))

/* The packed fields (v + constant mod p) >> (EP - ET). */
SABER_INLINE uint32_t compress(const uint16_t *v, uint32_t constant) {
    const uint32_t last_field = ((1U << SABER_ET) - 1) << (32 - SABER_ET);
    /* The barriers keep the compiler to three instructions a field. */
    const uint32_t addend = value_barrier(constant << (32 - SABER_EP));
    uint32_t group = 0;
    SABER_UNROLL
    for (size_t k = 0; k < FIELDS; k++) {
        uint32_t sum = ((uint32_t)v[k] << (32 - SABER_EP)) + addend;
        group = value_barrier(group >> SABER_ET | (sum & last_field));
    }
    return group >> (32 - GROUP_BITS);
}

/* Moves bit k to the top of field k. */
SABER_INLINE uint32_t spread(uint32_t bits) {
    bits &= (1U << FIELDS) - 1;
    if (FIELDS == 8) {
        bits = (bits | bits << 4 * (SABER_ET - 1)) & RUNS(4);
    }
    bits = (bits | bits << 2 * (SABER_ET - 1)) & RUNS(2);
    return ((bits | bits << (SABER_ET - 1)) & RUNS(1)) << (SABER_ET - 1);
}

/* Moves the top of field k to bit k. */
SABER_INLINE uint32_t gather(uint32_t group) {
    uint32_t bits = group >> (SABER_ET - 1) & RUNS(1);
    bits = (bits | bits >> (SABER_ET - 1)) & RUNS(2);
    bits |= bits >> 2 * (SABER_ET - 1);
    if (FIELDS == 8) {
        bits &= RUNS(4);
        bits |= bits >> 4 * (SABER_ET - 1);
    }
    return bits & ((1U << FIELDS) - 1);
}

/* Group `g` of those for one byte of the message. The bits above it may be its neighbour's. */
SABER_INLINE uint32_t load_group(const uint8_t *c, unsigned g) {
    uint32_t block[4];
    load_block(block, c - g, GROUPS == 2 ? 4 : GROUP_BYTES);
    return block[0] >> 8 * g;
}

const uint8_t *message_encode(uint16_t v[SABER_N], const uint8_t message[SABER_SEED_BYTES]) {
    uint8_t *out = (uint8_t *)v;
    for (const uint16_t *in = v; in != v + SABER_N; message++) {
        SABER_UNROLL
        for (unsigned g = 0; g < GROUPS; g++, in += FIELDS, out += GROUP_BYTES) {
            /* Subtracting p/2 flips a top bit. A fourth byte falls on coefficients already read. */
            store32(out, compress(in, SABER_H1) ^ spread((uint32_t)*message >> FIELDS * g));
        }
    }
    return (const uint8_t *)v;
}

void message_decode(uint8_t message[SABER_SEED_BYTES], const uint16_t v[SABER_N],
                    const uint8_t c[SABER_POLY_T_BYTES]) {
    for (size_t i = 0; i < SABER_SEED_BYTES; i++) {
        uint32_t bits = 0;
        SABER_UNROLL
        for (unsigned g = 0; g < GROUPS; g++, v += FIELDS, c += GROUP_BYTES) {
            /* With the top bits set aside, no field borrows from the next. */
            uint32_t ours = compress(v, SABER_H2), theirs = load_group(c, g);
            uint32_t rest = (ours | TOP_BITS) - (theirs & ~TOP_BITS);
            bits |= gather(~(rest ^ ours ^ theirs)) << FIELDS * g;
        }
        message[i] = (uint8_t)bits;
    }
}

#endif
