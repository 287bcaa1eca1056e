/* Secret polynomials to and from the 13-bit packing of a secret key. */
#include "pack.h"
#include "small.h"

#define HALF_BYTES (SABER_POLY_Q_BYTES / 2)
#define EACH_HALF(value) (0x00010001U * (value))

uint32_t small_from_key(saber_small *out, const uint8_t in[SABER_POLY_Q_BYTES]) {
    uint32_t excess = 0;
    for (size_t i = 0; i < SABER_N / 2; i += 8, in += SABER_EQ) {
        uint32_t low[4], high[4];
        load_block(low, in, SABER_EQ);
        load_block(high, in + HALF_BYTES, SABER_EQ);
        SABER_UNROLL
        for (unsigned k = 0; k < 8; k++) {
            uint32_t pair = block_field(low, SABER_EQ, k) | block_field(high, SABER_EQ, k) << 16;
            /* In range means (c + mu/2) mod q <= mu; anything above carries into bit 13. */
            uint32_t shifted = (pair + EACH_HALF(SABER_MU / 2)) & EACH_HALF(0x1fff);
            excess |= shifted + EACH_HALF(0x1fff - SABER_MU);
            out->bytes[i + k] = (uint8_t)((pair & 15) | (pair >> 16) << 4);
        }
    }
    return excess & EACH_HALF(0x2000);
}

void small_to_key(uint8_t out[SABER_POLY_Q_BYTES], const saber_small *in) {
    for (unsigned nibble = 0; nibble < 8; nibble += 4) {
        for (size_t i = 0; i < SABER_N / 2; i += 8, out += SABER_EQ) {
            uint32_t words[2] = {load32(in->bytes + i) >> nibble,
                                 load32(in->bytes + i + 4) >> nibble};
            uint32_t block[4] = {0};
            SABER_UNROLL
            for (unsigned k = 0; k < 8; k++) {
                block_put(block, SABER_EQ, k, small_coefficient(words[k / 4] >> (8 * (k % 4))));
            }
            store_block(out, block, SABER_EQ);
        }
    }
}
