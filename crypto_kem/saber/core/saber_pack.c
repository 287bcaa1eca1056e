#include "saber_pack.h"

SABER_INLINE void unpack_width(uint16_t *out, const uint8_t *in, unsigned bits, size_t count) {
    for (const uint16_t *end = out + count; out != end; out += 8, in += bits) {
        uint32_t block[4];
        load_block(block, in, bits);
        SABER_UNROLL
        for (unsigned k = 0; k < 8; k++) {
            out[k] = (uint16_t)block_field(block, bits, k);
        }
    }
}

void saber_unpack(uint16_t *out, const uint8_t *in, unsigned bits, size_t count) {
    if (bits == SABER_EQ) {
        unpack_width(out, in, SABER_EQ, count);
    } else {
        unpack_width(out, in, SABER_EP, count);
    }
}

const uint8_t *saber_round_and_pack(uint16_t poly[SABER_N]) {
    uint8_t *out = (uint8_t *)poly;
    for (const uint16_t *in = poly; in != poly + SABER_N; in += 8, out += SABER_EP) {
        uint32_t block[4] = {0};
        SABER_UNROLL
        for (unsigned k = 0; k < 8; k++) {
            block_put(block, SABER_EP, k, ((uint32_t)in[k] + SABER_H1) >> (SABER_EQ - SABER_EP));
        }
        store_block(out, block, SABER_EP);
    }
    return (const uint8_t *)poly;
}
