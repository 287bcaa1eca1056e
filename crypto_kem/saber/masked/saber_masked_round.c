/* x rounds to y exactly if the kept bits of x + h - (y << dropped bits) are all zero. The public
 * terms go into share 0, and an adder turns the two shares into Boolean shares of those bits. */
#include "saber_masked_round.h"

#include "saber_pack.h"

#define TOP_PLANE (SABER_EP - 1)

SABER_INLINE void offsets_of_width(uint16_t *out, const uint8_t *in, unsigned width, unsigned bits,
                                   uint32_t constant) {
    for (const uint16_t *end = out + SABER_N; out != end; out += 8, in += width) {
        uint32_t block[4];
        load_block(block, in, width);
        SABER_UNROLL
        for (unsigned k = 0; k < 8; k++) {
            out[k] = (uint16_t)(constant - (block_field(block, width, k) << (bits - width)));
        }
    }
}

/* constant - (received << dropped bits), for a row of b' if `bits` is EQ, and else for c. */
SABER_NOINLINE static void public_offsets(uint16_t *out, const uint8_t *received, unsigned bits,
                                          uint32_t constant) {
    if (bits == SABER_EQ) {
        offsets_of_width(out, received, SABER_EP, SABER_EQ, constant);
    } else {
        offsets_of_width(out, received, SABER_ET, SABER_EP, constant);
    }
}

/* The planes of x + offsets modulo 2^bits, in Boolean shares. Returns zero if the masks fail. */
SABER_INLINE int to_planes(masked_round_scratch *scratch, uint16_t *x0, const uint16_t *x1,
                           unsigned bits, saber_random *masks) {
    if (!saber_draw(masks, scratch->masks, sizeof scratch->masks)) {
        return 0;
    }
    saber_share_add_public(x0, scratch->offsets);
    /* Left here, the ciphertext would show in the leakage of whatever overwrites it. */
    saber_share_clear(scratch->offsets, sizeof scratch->offsets);
    (bits == SABER_EQ ? saber_share_slice13 : saber_share_slice10)(scratch->planes.share[0], x0);
    (bits == SABER_EQ ? saber_share_slice13 : saber_share_slice10)(scratch->planes.share[1], x1);
    saber_masked_to_boolean(&scratch->planes, scratch->masks, bits);
    return 1;
}

SABER_INLINE void require_zero(masked_sink *sink, masked_round_scratch *scratch, size_t bits,
                               size_t kept) {
    saber_masked_require_zero(&sink->verdict, scratch->planes.share[0][bits - kept],
                              kept * PLANE_WORDS, &scratch->masks[3 * PLANE_WORDS]);
}

void masked_decode(masked_seed *message, uint16_t *v0, const uint16_t *v1, const uint8_t *c,
                   masked_round_scratch *scratch, saber_random *masks) {
    public_offsets(scratch->offsets, c, SABER_EP, SABER_H2);
    if (to_planes(scratch, v0, v1, SABER_EP, masks)) {
        saber_share_copy(message->share[0], scratch->planes.share[0][TOP_PLANE], SEED_WORDS);
        saber_share_copy(message->share[1], scratch->planes.share[1][TOP_PLANE], SEED_WORDS);
    }
}

void masked_compare_row(masked_sink *sink, size_t row, uint16_t *u0, const uint16_t *u1,
                        masked_round_scratch *scratch) {
    public_offsets(scratch->offsets, sink->expected + row * SABER_POLY_P_BYTES, SABER_EQ, SABER_H1);
    if (to_planes(scratch, u0, u1, SABER_EQ, &sink->masks)) {
        require_zero(sink, scratch, SABER_EQ, SABER_EP);
    }
}

void masked_compare_message(masked_sink *sink, const masked_seed *message, uint16_t *v0,
                            const uint16_t *v1, masked_round_scratch *scratch) {
    public_offsets(scratch->offsets, sink->expected + SABER_CT_C, SABER_EP, SABER_H1);
    if (to_planes(scratch, v0, v1, SABER_EP, &sink->masks)) {
        /* Modulo p, subtracting p/2 flips the top bit. */
        saber_share_xor(scratch->planes.share[0][TOP_PLANE], message->share[0], SEED_WORDS);
        saber_share_xor(scratch->planes.share[1][TOP_PLANE], message->share[1], SEED_WORDS);
        require_zero(sink, scratch, SABER_EP, SABER_ET);
    }
}
