/* Bit packing, lowest bit first. A block is eight coefficients: `bits` bytes, held in up to four
 * words. With constant arguments, the inline functions below fold into a few shifts. */
#ifndef SABER_PACK_H
#define SABER_PACK_H

#include "bytes.h"
#include "saber_params.h"

SABER_INLINE void load_block(uint32_t block[4], const uint8_t *in, unsigned bits) {
    SABER_UNROLL
    for (size_t word = 0; word < 4; word++) {
        block[word] = word < bits / 4 ? load32(in + 4 * word) : 0;
    }
    SABER_UNROLL
    for (unsigned at = bits / 4 * 4; at < bits; at++) {
        block[at / 4] |= (uint32_t)in[at] << (8 * (at % 4));
    }
}

SABER_INLINE void store_block(uint8_t *out, const uint32_t block[4], unsigned bits) {
    SABER_UNROLL
    for (size_t word = 0; word < bits / 4; word++) {
        store32(out + 4 * word, block[word]);
    }
    SABER_UNROLL
    for (unsigned at = bits / 4 * 4; at < bits; at++) {
        out[at] = (uint8_t)(block[at / 4] >> (8 * (at % 4)));
    }
}

SABER_INLINE uint32_t block_field(const uint32_t block[4], unsigned bits, unsigned index) {
    unsigned word = bits * index / 32, shift = bits * index % 32;
    uint32_t field = block[word] >> shift;
    if (shift + bits > 32) {
        field |= block[word + 1] << (32 - shift);
    }
    return field & ((1U << bits) - 1);
}

/* Sets a field that is zero so far to the low bits of `value`. */
SABER_INLINE void block_put(uint32_t block[4], unsigned bits, unsigned index, uint32_t value) {
    unsigned word = bits * index / 32, shift = bits * index % 32;
    value &= (1U << bits) - 1;
    block[word] |= value << shift;
    if (shift + bits > 32) {
        block[word + 1] |= value >> (32 - shift);
    }
}

/* Unpacks `count` coefficients, a multiple of 8, into [0, 2^bits); `bits` is 13 or 10.
 * The input may be the end of the output's own memory. */
void saber_unpack(uint16_t *out, const uint8_t *in, unsigned bits, size_t count);

/* Rounds from q to p and packs, in place. Returns `poly` as its SABER_POLY_P_BYTES bytes. */
const uint8_t *saber_round_and_pack(uint16_t poly[SABER_N]);

#endif
